//! Generators of tables on which the answer hangs on a detail.
//!
//! The answer is a maximum, so a detail counts only on the best track. Most shapes lay one track
//! on purpose and keep the rest of the table quiet.

use banrye_core::pinball::{MAX_SIZE, Table};
use banrye_harness::{Rules, Scale, Shape, Shapes, Suite, shape};
use banrye_reference::Grid;
use banrye_reference::spec::pinball::{BLACK_HOLE, SQUARE, WORMHOLES};
use banrye_search::Dice;

use super::carver::{Carver, UNUSED, any_cell};
use super::oracles::turned;
use super::patterns::{outline, square_waves, weave, winding};
use super::{build, enumerations, patterns};
use crate::Pinball;

impl Shapes for Pinball {
    const SHAPES: &'static [Shape<Pinball>] = &[
        Shape { name: "uniform", weight: 1, generate: uniform },
        Shape { name: "scatter", weight: 6, generate: scatter },
        Shape { name: "open", weight: 3, generate: open },
        Shape { name: "crowded", weight: 4, generate: crowded },
        Shape { name: "track", weight: 6, generate: |dice, scale| track(dice, scale, 0) },
        Shape { name: "wormholes", weight: 5, generate: |dice, scale| track(dice, scale, 30) },
        Shape { name: "rivals", weight: 3, generate: rivals },
        Shape { name: "snake", weight: 2, generate: snake },
        Shape { name: "zigzag", weight: 1, generate: zigzag },
        Shape { name: "loop", weight: 3, generate: closed_loop },
        Shape { name: "crossing", weight: 3, generate: crossing },
        Shape { name: "corner", weight: 3, generate: corner },
        Shape { name: "undersized", weight: 1, generate: undersized },
    ];

    const WORKLOADS: &'static [Shape<Pinball>] = &[
        Shape { name: "pinball-typical", weight: 0, generate: |dice, _| Self::typical(dice) },
        Shape { name: "pinball-sparse", weight: 0, generate: |dice, _| workload(dice, 100, 2) },
        Shape { name: "pinball-snake", weight: 0, generate: snake_workload },
    ];

    fn typical(dice: &mut Dice<'_>) -> Table {
        workload(dice, 100, 20)
    }

    fn ordinary(dice: &mut Dice<'_>, share: f64) -> Table {
        workload(dice, shape::at_share(5..=100, share), 20)
    }

    fn enlarged(dice: &mut Dice<'_>, table: &Table) -> Option<Table> {
        let (inner, size) = (Pinball::grid(table), table.size() as i32);
        let kept = |cell| inner.get(cell).filter(|&value| value != BLACK_HOLE);
        let mut grid = Grid::from_fn(size + 1, size + 1, |cell| {
            kept(cell).unwrap_or_else(|| dice.within(0..=5) as i8)
        });
        for _ in 0..MOST_BLACK_HOLES {
            let along = dice.edgy(0..=size - 1);
            grid[dice.pick(&[(size, along), (along, size)])] = BLACK_HOLE;
        }
        Pinball::assemble(1, &grid)
    }

    fn enumerations() -> Vec<Suite<Self>> {
        enumerations::enumerations()
    }

    fn exhaustive() -> Suite<Self> {
        enumerations::exhaustive()
    }

    fn records() -> Vec<Table> {
        let designs = [patterns::winding, patterns::weave, patterns::lattice];
        designs.map(|design| build(&design(MAX_SIZE as i32))).into()
    }
}

const MOST_BLACK_HOLES: usize = 5;

fn size(dice: &mut Dice<'_>, scale: Scale) -> i32 {
    match scale {
        Scale::Small => dice.edgy(5..=7),
        Scale::Large => dice.within(6..=16),
        Scale::Heavy => dice.edgy(17..=100),
        Scale::Full => 100,
    }
}

pub fn blocks(dice: &mut Dice<'_>, size: i32, density: usize, kinds: i32) -> Grid {
    Grid::from_fn(
        size,
        size,
        |_| if dice.chance(density) { dice.within(1..=kinds) as i8 } else { 0 },
    )
}

/// Drops a few wormhole pairs and black holes on the grid, often on its border.
pub fn add_holes(dice: &mut Dice<'_>, grid: &mut Grid) {
    let (size, share) = (grid.height(), dice.pick(&[0, 20, 50, 100]));
    for _ in 0..dice.pick(&[0, 0, 1, 2, 5, 5]) {
        grid[any_cell(dice, size)] = BLACK_HOLE;
    }
    for number in WORMHOLES {
        if dice.chance(share) {
            grid[any_cell(dice, size)] = number;
            grid[any_cell(dice, size)] = number;
        }
    }
}

/// The table with no more black holes than the judge allows. The rest become squares.
pub fn finished(grid: Grid) -> Table {
    let (mut values, mut holes) = (grid.values().to_vec(), 0);
    if values.iter().filter(|&&value| value == BLACK_HOLE).count() > MOST_BLACK_HOLES {
        for value in values.iter_mut().filter(|value| **value == BLACK_HOLE) {
            holes += 1;
            *value = if holes > MOST_BLACK_HOLES { SQUARE } else { BLACK_HOLE };
        }
    }
    build(&Grid::new(grid.width() as usize, values))
}

/// Turns a pattern any way up, and sets it at an edge, a corner or anywhere in a table.
/// What it leaves `UNUSED` becomes solid, empty or scattered with blocks.
fn place(dice: &mut Dice<'_>, pattern: Grid, size: i32, cluttered: &[usize]) -> Table {
    let pattern = turned(pattern, dice);
    let size = size.max(pattern.height()).max(pattern.width());
    let (top, left) =
        (dice.edgy(0..=size - pattern.height()), dice.edgy(0..=size - pattern.width()));
    let density = dice.pick(cluttered);
    // Black holes off the track bring the count up to the limit.
    let on_track = pattern.values().iter().filter(|&&value| value == BLACK_HOLE).count();
    let spare = if dice.chance(40) { MOST_BLACK_HOLES.saturating_sub(on_track) } else { 0 };
    let black_holes: Vec<_> = (0..spare).map(|_| any_cell(dice, size)).collect();
    build(&Grid::from_fn(size, size, |(row, column)| {
        match pattern.get((row - top, column - left)) {
            Some(value) if value != UNUSED => value,
            _ if black_holes.contains(&(row, column)) => BLACK_HOLE,
            _ if density == 100 => SQUARE,
            _ if density > 0 && dice.chance(density) => dice.within(1..=5) as i8,
            _ => 0,
        }
    }))
}

const ANY_BACKGROUND: &[usize] = &[100, 100, 0, 30];

fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let mut grid = Grid::from_fn(size, size, |_| dice.within(0..=5) as i8);
    add_holes(dice, &mut grid);
    build(&grid)
}

fn scattered(dice: &mut Dice<'_>, size: i32) -> Grid {
    let (density, kinds) = (dice.pick(&[5, 15, 30, 50, 70]), dice.pick(&[4, 5]));
    let mut grid = blocks(dice, size, density, kinds);
    add_holes(dice, &mut grid);
    grid
}

fn scatter(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    build(&scattered(dice, size))
}

/// Up to three blocks, so that walls and holes decide.
fn open(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let mut grid = Grid::from_fn(size, size, |_| 0);
    for _ in 0..dice.below(4) {
        grid[any_cell(dice, size)] = dice.within(1..=5) as i8;
    }
    add_holes(dice, &mut grid);
    build(&grid)
}

/// Up to three empty cells, some hemmed in by black holes, so that one launch decides.
fn crowded(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let mut grid = blocks(dice, size, 100, 5);
    let hemmed_in = dice.chance(30);
    if !hemmed_in {
        add_holes(dice, &mut grid);
    }
    for _ in 0..if hemmed_in { 1 } else { dice.pick(&[1, 1, 1, 2, 3, 0]) } {
        let (row, column) = any_cell(dice, size);
        grid[(row, column)] = 0;
        for neighbour in
            [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        {
            if hemmed_in && grid.contains(neighbour) && dice.chance(85) {
                grid[neighbour] = BLACK_HOLE;
            }
        }
    }
    build(&grid)
}

fn carved(dice: &mut Dice<'_>, size: i32, jumps: usize) -> Grid {
    let carver = Carver {
        turns: dice.pick(&[10, 40, 80, 100]),
        jumps,
        length: dice.pick(&[4, 12, 40, 400]),
    };
    carver.carve(dice, size)
}

fn track(dice: &mut Dice<'_>, scale: Scale, jumps: usize) -> Table {
    let size = size(dice, scale);
    let pattern = carved(dice, size, jumps);
    place(dice, pattern, size, ANY_BACKGROUND)
}

/// A track through wormholes among many others of nearly its length. A solver that prunes tracks
/// and loses this one still finds a plausible best.
fn rivals(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale).max(dice.within(14..=20));
    let pattern =
        Carver { turns: 60, jumps: 25, length: dice.within(10..=24) as usize }.carve(dice, size);
    place(dice, pattern, size, &[30, 60])
}

/// The longest paths. Brute force is quadratic in a track's empty cells, so only at full scale
/// does it fill a large table.
fn snake(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let side = if scale == Scale::Full { size } else { size.min(32) };
    let pattern = if dice.chance(50) { winding(side) } else { weave(side) };
    place(dice, pattern, size, &[100, 0])
}

/// The highest scores. With one empty cell, it is cheap at any size.
fn zigzag(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, if scale == Scale::Large { Scale::Heavy } else { scale });
    let mut pattern = square_waves(size);
    if dice.chance(30) {
        let end = (pattern.height() - 1, dice.within(0..=pattern.width() - 1));
        pattern[end] = BLACK_HOLE;
    }
    place(dice, pattern, size, &[100])
}

/// A rectangle or a figure of eight, sometimes with a stretch bridged by a wormhole.
fn closed_loop(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let (bottom, right) = (dice.edgy(1..=size - 1), dice.edgy(2..=size - 1));
    let mut grid = Grid::from_fn(bottom + 1, right + 1, |_| UNUSED);
    if bottom > 1 && dice.chance(50) {
        let middle = (dice.within(1..=bottom - 1), dice.within(1..=right - 1));
        outline(&mut grid, (0, 0), middle);
        outline(&mut grid, middle, (bottom, right));
        grid[middle] = 0;
    } else {
        outline(&mut grid, (0, 0), (bottom, right));
        if right > 3 && dice.chance(50) {
            let number = dice.within(6..=10) as i8;
            (grid[(0, 1)], grid[(0, right - 1)]) = (number, number);
        }
    }
    place(dice, grid, size, &[100, 100, 100, 0])
}

/// A track that comes back through its only good start from the side, which ends the game early.
fn crossing(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let size = size(dice, scale);
    let far = (dice.pick(&[2, size - 1]), dice.pick(&[2, 2, size - 1]));
    let mut grid = Grid::from_fn(far.0 + 1, far.1 + 1, |_| UNUSED);
    outline(&mut grid, (1, 1), far);
    grid[(1, 1)] = 0;
    for arm in [(0, 1), (1, 0)] {
        grid[arm] = dice.pick(&[SQUARE, BLACK_HOLE, BLACK_HOLE, 1, 2, 3, 4]);
    }
    place(dice, grid, size, &[100, 100, 100, 30])
}

/// A small hard pattern in a large quiet table. A solid one is cheap to search at any size.
fn corner(dice: &mut Dice<'_>, scale: Scale) -> Table {
    let pattern = if dice.chance(50) { scattered(dice, 5) } else { carved(dice, 6, 15) };
    match scale {
        Scale::Small => place(dice, pattern, 10, &[100, 0]),
        _ => {
            let size = size(dice, scale.max(Scale::Heavy));
            place(dice, pattern, size, if scale == Scale::Large { &[100] } else { &[100, 0] })
        }
    }
}

/// Below the judge's 5 × 5.
fn undersized(dice: &mut Dice<'_>, _: Scale) -> Table {
    let size = dice.within(1..=4);
    build(&scattered(dice, size))
}

/// From 20 × 20 on, it has five wormhole pairs and five black holes.
fn workload(dice: &mut Dice<'_>, size: i32, density: usize) -> Table {
    let mut grid = blocks(dice, size, density, 5);
    let mut free: Vec<_> = grid.cells().collect();
    let pairs = WORMHOLES.take(size as usize / 4);
    for hole in pairs.clone().chain(pairs.clone()).chain(pairs.map(|_| BLACK_HOLE)) {
        grid[free.swap_remove(dice.below(free.len()))] = hole;
    }
    build(&grid)
}

fn snake_workload(dice: &mut Dice<'_>, _: Scale) -> Table {
    let mut grid = winding(100);
    grid[(99, dice.within(0..=98))] = BLACK_HOLE;
    build(&grid)
}
