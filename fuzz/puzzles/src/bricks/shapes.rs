//! Generators of boards on which the answer hangs on a detail.
//!
//! Uniformly random powers nearly always clear the board, so most shapes are mainly 1s.

use banrye_core::bricks::Board;
use banrye_harness::{CHEAP_WORK, Rules, Scale, Shape, Shapes, Suite, mirrored, shape};
use banrye_reference::spec::bricks::top_brick;
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::{build, enumerations, settled};
use crate::Bricks;

impl Shapes for Bricks {
    const SHAPES: &'static [Shape<Bricks>] = &[
        Shape { name: "uniform", weight: 1, generate: uniform },
        Shape { name: "weak", weight: 8, generate: weak },
        Shape { name: "chain", weight: 3, generate: chain },
        Shape { name: "fuse", weight: 1, generate: fuse },
        Shape { name: "one-giant", weight: 4, generate: one_giant },
        Shape { name: "few", weight: 2, generate: few },
        Shape { name: "floating", weight: 4, generate: floating },
        Shape { name: "order-matters", weight: 5, generate: order_matters },
        Shape { name: "greedy-trap", weight: 3, generate: greedy_trap },
        Shape { name: "far-blast", weight: 5, generate: far_blast },
        Shape { name: "uncover", weight: 4, generate: uncover },
        Shape { name: "tiny", weight: 12, generate: tiny },
        Shape { name: "near-twins", weight: 2, generate: near_twins },
        Shape { name: "corner", weight: 3, generate: corner },
        Shape { name: "undersized", weight: 1, generate: undersized },
    ];

    const WORKLOADS: &'static [Shape<Bricks>] = &[
        Shape { name: "bricks-uniform", weight: 0, generate: |dice, _| workload(dice, &[1; 9], 1) },
        Shape { name: "bricks-typical", weight: 0, generate: |dice, _| Self::typical(dice) },
        Shape {
            name: "bricks-hard",
            weight: 0,
            generate: |dice, _| workload(dice, &[60, 35, 5], 13),
        },
    ];

    fn typical(dice: &mut Dice<'_>) -> Board {
        workload(dice, &TYPICAL_POWERS, 6)
    }

    fn ordinary(dice: &mut Dice<'_>, share: f64) -> Board {
        let at = |range| shape::at_share(range, share);
        let frame = Frame { shots: at(1..=4) as usize, width: at(2..=12), height: at(2..=15) };
        frame.weighted(dice, &TYPICAL_POWERS, (frame.height * 2 / 5).max(1))
    }

    fn enlarged(dice: &mut Dice<'_>, board: &Board) -> Option<Board> {
        let (grid, power) = (Bricks::grid(board), dice.pick(&[1, 2, 9]));
        // One shot keeps it as cheap as the board itself.
        Bricks::assemble(
            1,
            &Grid::from_fn(grid.height() + 1, grid.width() + 1, |cell| {
                grid.get(cell).unwrap_or(power)
            }),
        )
    }

    fn enumerations() -> Vec<Suite<Self>> {
        enumerations::enumerations()
    }

    fn exhaustive() -> Suite<Self> {
        enumerations::exhaustive()
    }
}

/// How common each power is on an ordinary board.
const TYPICAL_POWERS: [usize; 9] = [70, 12, 7, 4, 2, 2, 1, 1, 1];

/// A case's header.
#[derive(Clone, Copy)]
struct Frame {
    shots: usize,
    width: i32,
    height: i32,
}

impl Frame {
    fn new(dice: &mut Dice<'_>, scale: Scale) -> Self {
        let (width, height) = match scale {
            Scale::Small => (dice.within(2..=5), dice.within(2..=6)),
            Scale::Large => (dice.edgy(2..=12), dice.edgy(2..=15)),
            Scale::Heavy => (dice.edgy(6..=12), dice.edgy(4..=15)),
            Scale::Full => (12, 15),
        };
        let is_cheap = |&shots: &i32| width.pow(shots as u32) * width * height <= CHEAP_WORK;
        let shots = match scale {
            Scale::Full => 4..=4,
            Scale::Heavy => 3..=4,
            _ => 1..=(1..=4).rfind(is_cheap).unwrap_or(1),
        };
        Self { shots: dice.edgy(shots) as usize, width, height }
    }

    /// Settled columns, each at least `lowest` high.
    fn stack(
        self,
        dice: &mut Dice<'_>,
        lowest: i32,
        mut power: impl FnMut(&mut Dice<'_>) -> i8,
    ) -> Grid {
        let tops: Vec<i32> = (0..self.width)
            .map(|_| self.height - dice.within(lowest.clamp(0, self.height)..=self.height))
            .collect();
        Grid::from_fn(self.height, self.width, |(row, column)| {
            if row < tops[column as usize] { 0 } else { power(dice) }
        })
    }

    /// The same, with each power as common as its weight.
    fn weighted(self, dice: &mut Dice<'_>, weights: &[usize], lowest: i32) -> Board {
        let power = |dice: &mut Dice<'_>| dice.weighted(weights.iter().copied()) as i8 + 1;
        build(self.shots, &self.stack(dice, lowest, power))
    }

    /// Settled columns: full, nearly level, or ragged with gaps.
    fn skyline(self, dice: &mut Dice<'_>, power: impl FnMut(&mut Dice<'_>) -> i8) -> Grid {
        let lowest = dice.pick(&[0, 1, self.height / 2, self.height - 2, self.height]);
        self.stack(dice, lowest, power)
    }

    /// 1s with a share of stronger bricks, up to a strength chosen per board.
    fn weak(self, dice: &mut Dice<'_>) -> Grid {
        let (share, strongest) =
            dice.pick(&[(40, 2), (25, 3), (40, 3), (20, 4), (12, 6), (5, 9), (15, 9)]);
        self.skyline(
            dice,
            |dice| if dice.chance(share) { dice.within(2..=strongest) as i8 } else { 1 },
        )
    }

    fn cell(self, dice: &mut Dice<'_>) -> Cell {
        (dice.edgy(0..=self.height - 1), dice.edgy(0..=self.width - 1))
    }
}

fn workload(dice: &mut Dice<'_>, weights: &[usize], lowest: i32) -> Board {
    Frame::new(dice, Scale::Full).weighted(dice, weights, lowest)
}

fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    build(frame.shots, &frame.stack(dice, 1, |dice| dice.within(1..=9) as i8))
}

fn weak(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    build(frame.shots, &frame.weak(dice))
}

/// Nearly all one power: the longest chains and the fullest queues.
fn chain(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let (power, share) = (dice.pick(&[2, 2, 2, 3, 9]), dice.pick(&[100, 90, 70, 55]));
    let shots = dice.pick(&[1, frame.shots]);
    build(shots, &frame.skyline(dice, |dice| if dice.chance(share) { power } else { 1 }))
}

/// One winding line of 2s that can be lit only at its end: the deepest chains.
fn fuse(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let link = |row: i32| if row % 4 == 0 { 0 } else { frame.width - 1 };
    let grid = Grid::from_fn(frame.height, frame.width, |(row, column)| {
        1 + i8::from(row % 2 == 1 || column == link(row))
    });
    build(1, &either_way(dice, grid))
}

/// One very strong brick buried among weak ones, where the exact height that it falls to decides.
fn one_giant(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let mut grid = frame.stack(dice, frame.height - 2, |dice| dice.pick(&[1, 1, 1, 2]));
    bury(&mut grid, frame.cell(dice).1, dice.within(1..=3), dice.edgy(7..=9) as i8);
    build(frame.shots, &grid)
}

/// About as many bricks as shots, or none.
fn few(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let mut grid = Grid::from_fn(frame.height, frame.width, |_| 0);
    for _ in 0..dice.within(0..=7) {
        grid[frame.cell(dice)] = dice.pick(&[1, 1, 1, 1, 2, 3, 9]);
    }
    build(frame.shots, &settled(grid))
}

/// Holes anywhere, and often an empty column, where a shot only makes the bricks fall.
fn floating(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let (solid, holes, empty) =
        (frame.weak(dice), dice.pick(&[10, 30, 60]), dice.within(-frame.width..=frame.width - 1));
    let grid = Grid::from_fn(frame.height, frame.width, |cell| {
        if cell.1 == empty || dice.chance(holes) { 0 } else { solid[cell] }
    });
    build(frame.shots, &grid)
}

/// Strong bricks near the surface, where each blast moves the others into or out of line.
fn order_matters(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let mut grid = frame.stack(dice, frame.height - 3, |_| 1);
    let strongest = dice.pick(&[3, 4, 6]);
    for _ in 0..dice.within(2..=frame.width + 2) {
        let (column, depth) = (dice.within(0..=frame.width - 1), dice.within(0..=3));
        bury(&mut grid, column, depth, dice.within(2..=strongest) as i8);
    }
    build(frame.shots.max(2), &grid)
}

/// A 2 on top as bait, and a stronger brick that takes every shot to dig out.
fn greedy_trap(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let shots = frame.shots.max(2);
    let mut grid = frame.stack(dice, frame.height - 1, |_| 1);
    bury(&mut grid, frame.cell(dice).1, 0, 2);
    bury(&mut grid, frame.cell(dice).1, shots as i32 - 1, dice.edgy(3..=9) as i8);
    build(shots, &grid)
}

/// A relay of strong bricks in a field of 1s, each at the tip of the last one's reach
/// or just past it.
fn far_blast(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let mut grid = frame.skyline(dice, |_| 1);
    let mut cell = frame.cell(dice);
    (0..cell.0).for_each(|row| grid[(row, cell.1)] = 0);
    for _ in 0..dice.within(2..=6) {
        let power = dice.edgy(2..=frame.width.max(frame.height).min(9));
        grid[cell] = power as i8;
        (cell.0..frame.height).for_each(|row| grid[(row, cell.1)] = grid[(row, cell.1)].max(1));
        let reach = power - 1 + i32::from(dice.chance(20));
        let tips = [(0, reach), (0, -reach), (reach, 0), (-reach, 0)]
            .map(|(down, right)| (cell.0 + down, cell.1 + right));
        let tips: Vec<Cell> =
            tips.into_iter().filter(|&tip| grid.get(tip).is_some_and(|power| power < 2)).collect();
        if tips.is_empty() {
            break;
        }
        cell = dice.pick(&tips);
    }
    build(dice.pick(&[1, frame.shots]), &grid)
}

/// A relay that sweeps a row from one side, and so uncovers or drops the next shot's
/// target on the other.
fn uncover(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let mut grid = frame.stack(dice, frame.height, |_| 1);
    let (row, last) = (dice.within(0..=1), frame.width - 1);
    grid[(0, 0)] = 0;
    // The second is too weak to reach back, so the relay runs one way only.
    let reach = dice.within((last / 2 + 1).min(last)..=last.min(8));
    grid[(row, reach)] = (last - reach + 1) as i8;
    grid[(row, 0)] = (reach + 1) as i8;
    grid[(dice.pick(&[1 - row, frame.height.min(3) - 1]), last)] = dice.within(2..=5) as i8;
    build(if scale >= Scale::Heavy { frame.shots } else { 2 }, &either_way(dice, grid))
}

/// Two shots at a handful of cells, with gaps, one kind of strong brick and often two equal
/// columns. So cheap that rare coincidences between positions come up.
fn tiny(dice: &mut Dice<'_>, scale: Scale) -> Board {
    if scale == Scale::Full {
        return floating(dice, scale);
    }
    let (height, width) = dice.pick(&[(2, 3), (2, 3), (2, 4), (3, 3)]);
    let strong = dice.pick(&[2, 2, 3, 8, 8, 9]);
    let mut grid = Grid::from_fn(height, width, |_| dice.pick(&[0, 0, 0, 1, 1, 1, strong]));
    if strong < 4 {
        let twin = dice.within(1..=width - 1);
        (0..height).for_each(|row| grid[(row, twin)] = grid[(row, twin - 1)]);
    }
    build(2, &grid)
}

/// Mirrored or repeated columns with one difference, which an unsound symmetry overlooks.
fn near_twins(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let (source, period) = (frame.weak(dice), dice.within(0..=2));
    let original = |column: i32| {
        if period == 0 { column.min(frame.width - 1 - column) } else { column % period }
    };
    let mut grid =
        Grid::from_fn(frame.height, frame.width, |(row, column)| source[(row, original(column))]);
    bury(
        &mut grid,
        frame.cell(dice).1,
        dice.within(0..=frame.height - 1),
        dice.within(1..=4) as i8,
    );
    build(frame.shots, &grid)
}

/// A small hard pattern at an edge or corner of a large board that is otherwise 1s or empty.
fn corner(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let (frame, pattern) =
        (Frame::new(dice, scale.max(Scale::Large)), Frame::new(dice, Scale::Small).weak(dice));
    let top = dice.edgy(0..=(frame.height - pattern.height()).max(0));
    let (left, quiet) =
        (dice.pick(&[0, 0, (frame.width - pattern.width()).max(0) / 2]), dice.pick(&[0, 1, 1]));
    let grid = Grid::from_fn(frame.height, frame.width, |(row, column)| {
        let over_pattern = (left..left + pattern.width()).contains(&column);
        pattern.get((row - top, column - left)).unwrap_or(if over_pattern {
            i8::from(row > top)
        } else {
            quiet
        })
    });
    build(frame.shots, &either_way(dice, grid))
}

/// One row or one column: below the judge's minimum.
fn undersized(dice: &mut Dice<'_>, scale: Scale) -> Board {
    let frame = Frame::new(dice, scale);
    let frame =
        if dice.chance(50) { Frame { width: 1, ..frame } } else { Frame { height: 1, ..frame } };
    build(frame.shots, &frame.weak(dice))
}

pub fn either_way(dice: &mut Dice<'_>, grid: Grid) -> Grid {
    if dice.chance(50) { mirrored(&grid, |power| power) } else { grid }
}

/// Sets the brick `depth` below the top of a column, or its lowest one.
pub fn bury(grid: &mut Grid, column: i32, depth: i32, power: i8) {
    let floor = grid.height() - 1;
    let row = top_brick(grid, column).map_or(floor, |(top, _)| floor.min(top + depth));
    grid[(row, column)] = power;
}
