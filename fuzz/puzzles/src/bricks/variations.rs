//! How guided search changes boards.

use banrye_core::bricks::{Board, MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_harness::{Breeding, GuidedBudget, Rules, mirrored};
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::blast::Hit;
use super::draft::Draft;
use super::palette::{Palette, any_power, bomb};
use super::shapes::bury;
use super::{compositions, settled};
use crate::Bricks;

const WIDTH: i32 = MAX_WIDTH as i32;
const HEIGHT: i32 = MAX_HEIGHT as i32;

/// `None` where it does not apply.
type Variation = fn(&mut Draft<'_>, &mut Dice<'_>) -> Option<()>;

/// Each with its weight.
const VARIATIONS: [(usize, Variation); 18] = [
    (10, change_any_brick),
    (12, change_a_destroyed_brick),
    (8, spoil_the_play),
    (8, extend_a_chain),
    (8, set_a_prize),
    (12, add_alternatives),
    (10, remove_alternatives),
    (8, pull_out_or_push_in),
    (3, fill_up),
    (2, bury_a_field),
    (6, add_a_twin),
    (4, remove_survivors),
    (2, make_nearly_symmetric),
    (4, repaint_a_region),
    (6, move_columns),
    (3, change_the_shots),
    (1, punch_holes),
    (1, resize),
];

impl Breeding for Bricks {
    const GUIDED: GuidedBudget = GuidedBudget { cases: 109_000, batch: 32, fresh_percent: 10 };

    fn varied(dice: &mut Dice<'_>, board: &Board, play: &[i32]) -> Option<Board> {
        let mut draft = Draft { grid: Bricks::grid(board), shots: board.shots(), play };
        // The judge's hardest boards have four shots, so the others tend back to that.
        if dice.chance(55) {
            draft.shots = MAX_SHOTS;
        }
        for _ in 0..dice.pick(&[1, 1, 2, 3]) {
            VARIATIONS[dice.weighted(VARIATIONS.iter().map(|&(weight, _)| weight))].1(
                &mut draft, dice,
            );
        }
        Bricks::assemble(draft.shots, &draft.grid)
    }

    /// The left part of one board and the right part of the other.
    fn crossed(dice: &mut Dice<'_>, left: &Board, right: &Board) -> Option<Board> {
        let (ours, theirs) = (Bricks::grid(left), Bricks::grid(right));
        let (seam, lift) = (dice.within(0..=ours.width() - 1), theirs.height() - ours.height());
        let power = |(row, column): Cell| {
            if column <= seam {
                ours[(row, column)]
            } else {
                theirs.get((row + lift, column)).unwrap_or(0)
            }
        };
        Bricks::with_grid(left, &Grid::from_fn(ours.height(), ours.width(), power))
    }

    fn composed(dice: &mut Dice<'_>) -> Board {
        compositions::composed(dice)
    }
}

fn change_any_brick(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let cell = draft.any_brick(dice)?;
    draft.grid[cell] = any_power(dice);
    Some(())
}

fn change_a_destroyed_brick(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let moment = draft.any_moment(dice)?;
    let hit = dice.one_of(&moment.hits())?;
    draft.grid[moment.origin(hit.cell)] =
        if dice.chance(50) { (hit.power + 1).min(9) } else { any_power(dice) };
    Some(())
}

/// Weakens a bomb that the play sets off, so that its lead shrinks or the runner-up decides.
fn spoil_the_play(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let moment = draft.any_moment(dice)?;
    let bombs: Vec<Hit> = moment.hits().into_iter().filter(|hit| hit.power > 1).collect();
    let bomb = dice.one_of(&bombs)?;
    draft.grid[moment.origin(bomb.cell)] = dice.pick(&[1, bomb.power - 1]);
    Some(())
}

/// Again and again, makes a bomb of a 1 that a blast reaches last.
fn extend_a_chain(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let mut moment = draft.any_moment(dice)?;
    let powers = dice.pick(&[&[2][..], &[3], &[3], &[2, 3], &[3, 4, 5], &[2, 9]]);
    for _ in 0..dice.pick(&[1, 1, 2, 3, 6, 16]) {
        let mut ones = moment.hits();
        ones.retain(|hit| hit.power == 1);
        let last = ones.chunk_by(|a, b| a.wave == b.wave).next_back()?;
        let (cell, power) = (dice.pick(last).cell, dice.pick(powers));
        (moment.grid[cell], draft.grid[moment.origin(cell)]) = (power, power);
    }
    Some(())
}

/// Puts a strong bomb where the earlier shots bring it within reach, which makes
/// those worth firing.
fn set_a_prize(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let moment = draft.any_moment(dice)?;
    let near_the_top = |column: i32| spec::top_brick(&moment.grid, column);
    let uncovered =
        |&cell: &Cell| spec::top_brick(&draft.grid, cell.1) != Some(moment.origin(cell));
    let tops: Vec<Cell> =
        (0..moment.grid.width()).filter_map(near_the_top).filter(uncovered).collect();
    draft.grid[moment.origin(dice.one_of(&tops)?)] = dice.within(3..=9) as i8;
    Some(())
}

/// Puts bombs at or just under the top of some columns.
fn add_alternatives(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (everywhere, deepest) = (dice.chance(20), dice.pick(&[0, 0, 1, 3]));
    let only = draft.any_column(dice);
    for column in (0..draft.grid.width()).filter(|&column| everywhere || column == only) {
        let power = if everywhere { 2 } else { bomb(dice) };
        bury(&mut draft.grid, column, dice.within(0..=deepest), power);
    }
    Some(())
}

/// Gives a column that the play shoots at, and the one beside it, a bomb in the same row. Each sets
/// off the other, so the two choices differ in next to nothing.
fn add_a_twin(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (top, column) = spec::top_brick(
        &draft.grid,
        dice.one_of(draft.play).filter(|&column| column < draft.grid.width())?,
    )?;
    let (row, beside) = (top + dice.pick(&[0, 1, 1, 2]), column + dice.pick(&[-1, 1]));
    draft.grid.get((row, beside))?;
    for column in [column, beside] {
        (row..draft.grid.height())
            .for_each(|below| draft.grid[(below, column)] = draft.grid[(below, column)].max(1));
        (0..row).for_each(|above| draft.grid[(above, column)] = i8::from(above >= top));
        draft.grid[(row, column)] = draft.grid[(row, column)].max(dice.pick(&[2, 2, 3]));
    }
    Some(())
}

/// Packs the lower rows with bombs under a layer of 1s, so that the largest blast comes last.
fn bury_a_field(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let grid = &mut draft.grid;
    let surface = (0..grid.width()).filter_map(|column| spec::top_brick(grid, column)).max()?.0;
    let (depth, power) = (dice.within(2..=6), dice.pick(&[2, 2, 3]));
    for cell in grid.cells().filter(|cell| cell.0 > surface + (depth - 3).max(0)) {
        grid[cell] = grid[cell].min(1)
            * if cell.0 >= surface + depth && dice.chance(90) { power } else { 1 };
    }
    Some(())
}

/// Defuses the top of columns that the play does not shoot at. The board is then quicker to check.
fn remove_alternatives(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let share = dice.pick(&[20, 50, 100]);
    for column in
        (0..draft.grid.width()).filter(|column| !draft.play.contains(column) && dice.chance(share))
    {
        let top = spec::top_brick(&draft.grid, column).map_or(HEIGHT, |(top, _)| top);
        for row in top..draft.grid.height().min(top + MAX_SHOTS as i32) {
            draft.grid[(row, column)] = draft.grid[(row, column)].min(1);
        }
    }
    Some(())
}

/// Moves the upper part of a column down or up by one.
fn pull_out_or_push_in(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (at, column) = draft.any_brick(dice)?;
    let grid = &mut draft.grid;
    if grid[(0, column)] != 0 || dice.chance(35) {
        grid[(at, column)] = 0;
        spec::fall(grid);
    } else {
        (0..at).for_each(|row| grid[(row, column)] = grid[(row + 1, column)]);
        grid[(at, column)] = any_power(dice);
    }
    Some(())
}

/// Lifts every brick as far as the board, or its own column, has room, with 1s below.
fn fill_up(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let grid = &draft.grid;
    let room = |column: i32| spec::top_brick(grid, column).map_or(grid.height(), |(top, _)| top);
    let mut lifts: Vec<i32> = (0..grid.width()).map(room).collect();
    if dice.chance(50) {
        lifts = vec![*lifts.iter().min()?; lifts.len()];
    }
    draft.grid = Grid::from_fn(grid.height(), grid.width(), |(row, column)| {
        grid.get((row + lifts[column as usize], column)).unwrap_or(1)
    });
    Some(())
}

/// Takes away bricks that the play leaves, which brings the answer close to any bound.
fn remove_survivors(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let end = draft.moment(draft.play.len())?;
    let share = dice.pick(&[30, 80, 100]);
    for cell in end.grid.cells().filter(|&cell| end.grid[cell] != 0 && dice.chance(share)) {
        draft.grid[end.origin(cell)] = 0;
    }
    spec::fall(&mut draft.grid);
    Some(())
}

/// Makes one half the mirror image of the other, or a copy of it, but for the power of one bomb.
fn make_nearly_symmetric(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (grid, width, mirrors) = (draft.grid.clone(), draft.grid.width(), dice.chance(75));
    let twin =
        |column: i32| if mirrors { width - 1 - column } else { (column + width / 2) % width };
    let source = |column: i32| {
        if draft.play.first() < Some(&(width / 2)) {
            column.min(twin(column))
        } else {
            column.max(twin(column))
        }
    };
    draft.grid = Grid::from_fn(grid.height(), width, |(row, column)| grid[(row, source(column))]);
    let bombs: Vec<Cell> = grid.cells().filter(|&cell| draft.grid[cell] > 1).collect();
    let bomb = dice.one_of(&bombs)?;
    draft.grid[bomb] = (draft.grid[bomb] + dice.pick(&[-1, 1, 3])).min(9);
    Some(())
}

fn repaint_a_region(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (from, to, palette) = (draft.any_brick(dice)?, draft.any_brick(dice)?, Palette::new(dice));
    let between = |a: i32, b: i32| a.min(b)..=a.max(b);
    for cell in
        between(from.0, to.0).flat_map(|row| between(from.1, to.1).map(move |column| (row, column)))
    {
        if draft.grid[cell] != 0 {
            draft.grid[cell] = palette.power(dice);
        }
    }
    Some(())
}

/// Mirrors or turns the whole board, or swaps or copies a column.
fn move_columns(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let (from, to, grid) = (draft.any_column(dice), draft.any_column(dice), &draft.grid);
    let moved = |source: &dyn Fn(i32) -> i32| {
        Grid::from_fn(grid.height(), grid.width(), |(row, column)| grid[(row, source(column))])
    };
    draft.grid = match dice.below(5) {
        0 => mirrored(grid, |power| power),
        1 | 2 => moved(&|column| (column + from) % grid.width()),
        3 => moved(&|column| {
            if column == from || column == to { from + to - column } else { column }
        }),
        _ => moved(&|column| if column == to { from } else { column }),
    };
    Some(())
}

/// Moves the play's shots earlier or later, where a rule about depth treats them otherwise.
fn change_the_shots(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let first = draft.play.first().copied().filter(|&column| column < draft.grid.width())?;
    match dice.below(3) {
        0 => draft.shots = dice.within(1..=MAX_SHOTS as i32) as usize,
        1 => draft.grid = spec::shoot(&draft.grid, first),
        _ => {
            let (top, _) = spec::top_brick(&draft.grid, first).filter(|&(top, _)| top > 0)?;
            draft.grid[(top - 1, first)] = dice.pick(&[1, 2]);
        }
    }
    Some(())
}

/// Makes bricks float, or lets them settle again.
fn punch_holes(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    draft.grid = settled(draft.grid.clone());
    for _ in 0..dice.pick(&[0, 0, 1, 3, 12]) {
        let cell = draft.any_brick(dice)?;
        draft.grid[cell] = 0;
    }
    Some(())
}

/// Crops the board, or fills it out to full size with 1s.
fn resize(draft: &mut Draft<'_>, dice: &mut Dice<'_>) -> Option<()> {
    let grid = &draft.grid;
    let is_full = (grid.height(), grid.width()) == (HEIGHT, WIDTH);
    let (height, width) =
        if is_full { (dice.within(2..=HEIGHT), dice.within(2..=WIDTH)) } else { (HEIGHT, WIDTH) };
    draft.grid = Grid::from_fn(height, width, |cell| grid.get(cell).unwrap_or(1));
    Some(())
}
