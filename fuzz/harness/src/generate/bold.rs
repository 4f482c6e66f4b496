//! The gate's ways to a new case. They go further than those of `verify`: it has the code under
//! test to tell it which are worth keeping.

use banrye_reference::Grid;
use banrye_search::Dice;

use super::pool::variation;
use crate::{Breeding, Rules, Scale, Standing, shape};

/// A case from nothing, most often at full size.
pub fn fresh<P: Breeding>(dice: &mut Dice<'_>) -> P::Case {
    let scale = dice.pick(&[Scale::Small, Scale::Large, Scale::Heavy, Scale::Full, Scale::Full]);
    let case = match dice.below(10) {
        ..5 => P::composed(dice),
        5..7 => (P::WORKLOADS[dice.below(P::WORKLOADS.len())].generate)(dice, Scale::Full),
        _ => shape::mixed::<P>(dice, scale),
    };
    dice.chance(10).then(|| spread::<P>(dice, &case)).flatten().unwrap_or(case)
}

/// A case that is much like this one. `play` is a best play on it.
pub fn varied<P: Breeding>(
    dice: &mut Dice<'_>,
    case: &P::Case,
    play: &[P::Move],
) -> Option<P::Case> {
    match dice.below(100) {
        ..5 => spread::<P>(dice, case),
        5..8 => reflected::<P>(dice, case),
        8..40 => twin::<P>(dice, case),
        _ => variation::<P>(dice, case, play),
    }
}

/// A case that differs in its moves, or in a few cells.
pub fn twin<P: Breeding>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    if P::FULL_SIZE.0 > 1 && dice.chance(10) {
        return P::assemble(1 + dice.below(P::FULL_SIZE.0), &P::grid(case));
    } else if dice.chance(60) {
        return touched::<P>(dice, case);
    }
    // An exchange keeps the count of each value, which rules may need.
    let mut grid = P::grid(case);
    // Each value is as likely as any other, however few cells have it.
    let mut values = P::VALUES.to_vec();
    values.retain(|value| grid.values().contains(value));
    let [one, other] = [(); 2].map(|()| {
        let value = dice.pick(&values);
        dice.pick(&grid.cells().filter(|&cell| grid[cell] == value).collect::<Vec<_>>())
    });
    (grid[one], grid[other]) = (grid[other], grid[one]);
    P::with_grid(case, &grid).filter(|case| P::standing(case) <= Standing::Corner)
}

/// What is costly once is costlier many times over. So this repeats a part of the case over a
/// full-size grid, or turns every cell of one value into another.
fn spread<P: Rules>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    let (grid, (moves, height, width)) = (P::grid(case), P::FULL_SIZE);
    let spread = if dice.chance(65) {
        let [(top, rows), (left, columns)] = [grid.height(), grid.width()].map(|length| {
            let most = dice.pick(&[2, 4, 8, length, length]).min(length);
            let part = if dice.chance(30) { most } else { 1 + dice.below(most as usize) as i32 };
            (dice.below((length - part + 1) as usize) as i32, part)
        });
        let tile =
            |(row, column): (i32, i32)| grid.get((top + row % rows, left + column % columns));
        P::assemble(moves, &Grid::from_fn(height, width, |cell| tile(cell).unwrap_or(0)))
    } else {
        let (old, new) = (dice.pick(grid.values()), dice.pick(P::VALUES));
        let value = |cell: (i32, i32)| grid.get(cell).filter(|&it| it != old).unwrap_or(new);
        P::with_grid(case, &Grid::from_fn(grid.height(), grid.width(), value))
    };
    spread.filter(|case| P::standing(case) <= Standing::Corner)
}

/// The last steps of a climb are small: a few cells take values that the case has already.
fn touched<P: Rules>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    let mut grid = P::grid(case);
    for _ in 0..dice.pick(&[1, 1, 2, 3, 6]) {
        let [row, column] = [grid.height(), grid.width()].map(|it| dice.below(it as usize) as i32);
        let values = if dice.chance(20) { P::VALUES } else { grid.values() };
        grid[(row, column)] = dice.pick(values);
    }
    P::with_grid(case, &grid).filter(|case| P::standing(case) <= Standing::Corner)
}

/// With one half the mirror image of the other. Chance never makes a symmetry, and code may rely on one.
fn reflected<P: Rules>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    let (grid, axis) = (P::grid(case), dice.below(5));
    let (height, width) = (grid.height(), grid.width());
    let value = |(row, column): (i32, i32)| {
        let image = match axis {
            0 => (height - 1 - row, column),
            1 => (column, row),
            _ => (row, width - 1 - column),
        };
        grid.get(image.min((row, column))).unwrap_or(0)
    };
    P::with_grid(case, &Grid::from_fn(height, width, value))
        .filter(|case| P::standing(case) <= Standing::Corner)
}
