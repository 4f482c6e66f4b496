//! Large tables for guided search to start from, each put together from several ideas.

use banrye_core::pinball::{MAX_SIZE, Table};
use banrye_harness::shape;
use banrye_reference::Grid;
use banrye_reference::orbits::orbits;
use banrye_reference::spec::pinball::{BLACK_HOLE, SQUARE, WORMHOLES};
use banrye_search::Dice;

use super::carver::{UNUSED, any_cell};
use super::layer::{Layer, Style};
use super::oracles::turned;
use super::patterns::{square_waves, weave, winding};
use super::shapes::{add_holes, blocks, finished};
use crate::Pinball;

const SIZE: i32 = MAX_SIZE as i32;

pub fn composed(dice: &mut Dice<'_>) -> Table {
    let grid = match dice.below(32) {
        0 => return shape::full::<Pinball>(dice),
        1..=3 => tracks(dice, SIZE),
        4..=6 => {
            let size = dice.within(14..=60);
            let small = tracks(dice, size);
            spread(dice, &small)
        }
        7 => tiled(dice),
        8 | 9 => pattern(dice),
        10 => pocket(dice),
        11 => star(dice),
        12..=25 => close_finish(dice, SIZE),
        // Arithmetic on the size may hold at 100 alone, and a table's edge need not
        // be its contents'.
        _ => {
            let size = dice.within(30..=SIZE - 1);
            let small = close_finish(dice, size);
            if dice.chance(50) {
                small
            } else {
                Grid::from_fn(SIZE, SIZE, |cell| small.get(cell).unwrap_or(SQUARE))
            }
        }
    };
    finished(turned(grid, dice))
}

/// A long track with a single start, alone on a solid table.
fn star(dice: &mut Dice<'_>) -> Grid {
    let (mut layer, legs) = (Layer::new(filled(SIZE, SQUARE)), dice.pick(&[3, 12, 40, 100]));
    layer.band = Some(10..=SIZE - 10);
    layer.lay_star(dice, legs);
    layer.grid
}

/// The other extreme: empty cells that score nothing, with holes all round, and perhaps
/// one that scores.
fn pocket(dice: &mut Dice<'_>) -> Grid {
    let mut grid = filled(SIZE, SQUARE);
    let (height, width) = (dice.within(1..=4), dice.within(1..=3));
    let (top, left) = (dice.edgy(1..=SIZE - height - 1), dice.edgy(1..=SIZE - width - 1));
    let rows = (top..top + height).map(|row| [(row, left - 1), (row, left + width)]);
    let columns = (left..left + width).map(|column| [(top - 1, column), (top + height, column)]);
    for (pair, hole) in rows.chain(columns).zip(WORMHOLES.chain(std::iter::repeat(BLACK_HOLE))) {
        pair.into_iter().for_each(|cell| grid[cell] = hole);
    }
    (top..top + height)
        .for_each(|row| (left..left + width).for_each(|column| grid[(row, column)] = 0));
    grid[any_cell(dice, SIZE)] = dice.pick(&[0, 0, 0, SQUARE]);
    grid
}

fn filled(size: i32, value: i8) -> Grid {
    Grid::new(size as usize, vec![value; (size * size) as usize])
}

/// Solid, empty, or scattered with blocks.
pub fn background(dice: &mut Dice<'_>, size: i32) -> Grid {
    match dice.pick(&[100, 100, 100, 0, 2, 10, 30, 60, 90]) {
        100 => filled(size, SQUARE),
        0 => filled(size, 0),
        density => {
            let kinds = dice.pick(&[4, 4, 5]);
            blocks(dice, size, density, kinds)
        }
    }
}

/// Tracks of about one length on a background.
fn tracks(dice: &mut Dice<'_>, size: i32) -> Grid {
    let mut grid = background(dice, size);
    if dice.chance(30) {
        add_holes(dice, &mut grid);
    }
    let legs =
        if dice.chance(75) { dice.within(1..=20) as usize } else { dice.pick(&[40, 150, 1000]) };
    let (mut layer, mut style) = (Layer::new(grid), Style::new(dice));
    for _ in 0..dice.pick(&[1, 3, 10, 30, 150]).min(1 + 900 / legs) {
        if dice.chance(10) {
            style = Style::new(dice);
        }
        let legs = legs.saturating_sub(dice.below(3));
        layer.lay_track(dice, style, legs);
    }
    layer.grid
}

/// One track on a solid table, and a crowd of longer ones that score just less.
fn close_finish(dice: &mut Dice<'_>, size: i32) -> Grid {
    let mut layer = Layer::new(filled(size, SQUARE));
    let style = if dice.chance(35) { Style::ROAMING } else { Style::new(dice) };
    let (legs, top) = (dice.within(1..=18) as usize, dice.within(0..=size * 2 / 3));
    // Rows with nothing in them invite a solver to skip them.
    layer.band = dice.chance(50).then_some(top..=top + size / 4);
    layer.lay_track(dice, style, legs);
    let score = orbits(&layer.grid).iter().map(|orbit| orbit.score).max().unwrap_or(0);
    for _ in 0..dice.pick(&[2, 12, 40, 80]) {
        layer.lay_decoy(dice, (score / 2).saturating_sub(1));
    }
    layer.grid
}

/// Pulls a small table apart to full size at a few lines each way. Its tracks stay, with long runs.
fn spread(dice: &mut Dice<'_>, small: &Grid) -> Grid {
    let [rows, columns] = [(); 2].map(|()| {
        let mut sources: Vec<Option<i32>> = (0..small.width()).map(Some).collect();
        let gaps = dice.pick(&[1, 1, 1, 2, 6]);
        for gap in (1..=gaps).rev() {
            let at = dice.below(sources.len() + 1);
            sources.splice(at..at, vec![None; (MAX_SIZE - sources.len()) / gap]);
        }
        sources
    });
    Grid::from_fn(SIZE, SIZE, |(row, column)| {
        rows[row as usize].zip(columns[column as usize]).map_or(0, |cell| small[cell])
    })
}

/// Many copies of one walled patch, and one patch of another kind: a crowd of equal rivals.
fn tiled(dice: &mut Dice<'_>) -> Grid {
    let side = dice.within(4..=20);
    let (common, odd) = (tracks(dice, side - 1), tracks(dice, side - 1));
    let place = (dice.edgy(0..=SIZE / side - 1), dice.edgy(0..=SIZE / side - 1));
    Grid::from_fn(SIZE, SIZE, |(row, column)| {
        let patch = if (row / side, column / side) == place { &odd } else { &common };
        patch.get((row % side, column % side)).unwrap_or(SQUARE)
    })
}

/// One of the longest tracks, at any size, with room to grow and perhaps a run between its turns.
fn pattern(dice: &mut Dice<'_>) -> Grid {
    let step = dice.pick(&[1, 1, 2]);
    let pattern =
        dice.pick(&[winding, weave, square_waves, square_waves])(dice.edgy(10..=SIZE / step));
    let rest = background(dice, SIZE);
    let value = |row: i32, column: i32| {
        pattern.get((row / step, column / step)).filter(|&value| value != UNUSED)
    };
    Grid::from_fn(SIZE, SIZE, |(row, column)| match value(row, column) {
        Some(value) if row % step == 0 && column % step == 0 => value,
        Some(_) => 0,
        None => rest[(row, column)],
    })
}
