//! A puzzle as a domain in which to search for cost.
//!
//! A very slow case may have no slow neighbours to lead to it, so the search must stay broad. As in
//! PerfFuzz, the costliest case is kept for each of many features. They are taken from the case, so
//! the core needs no counters.

use std::marker::PhantomData;

use banrye_reference::Grid;
use banrye_search::{Dice, Domain};

use crate::puzzle::features::SINGLES;
use crate::{Breeding, Engines, FEATURES, Profile, Rules, Scale, Standing, shape, variation};

/// What timing a case showed.
#[derive(Clone, Copy)]
pub struct Reading {
    /// What the search is to raise. About 1 on a case worth a closer look.
    pub cost: f64,
    /// Its time over that of the code that it is compared with.
    pub ratio: f64,
    /// The time of the code under test.
    pub nanoseconds: f64,
}

pub(crate) struct Costly<P>(pub PhantomData<P>);

pub(crate) struct Notes<P: Rules> {
    play: Vec<P::Move>,
    profile: Profile,
    cost: u32,
}

impl<P: Engines> Notes<P> {
    pub fn of(case: &P::Case, reading: Reading) -> Self {
        const MOST: usize = 1 << 20;
        let (solved, grid) = (P::core().start().solve(case), P::grid(case));
        let (mut profile, (moves, height, width)) = (Profile::default(), P::FULL_SIZE);
        profile.even(P::moves_allowed(case), moves);
        profile.even(grid.height() as usize, height as usize);
        profile.even(grid.width() as usize, width as usize);
        let mut counts = [0; 256];
        grid.values().iter().for_each(|&value| counts[usize::from(value as u8)] += 1);
        let area = (height * width) as usize;
        P::VALUES.iter().for_each(|&value| profile.count(counts[usize::from(value as u8)], area));
        profile.count((solved.answer as usize).min(MOST), area);
        profile.count(((reading.nanoseconds / 1000.0) as usize).min(MOST), 1000);
        profile.count(((reading.ratio * 4.0) as usize).min(MOST), 64);
        let cost = ((reading.cost * 10_000.0) as u32).max(1);
        Self { play: solved.play.unwrap_or_default(), profile, cost }
    }
}

impl<P: Breeding> Domain for Costly<P> {
    type Case = P::Case;
    type Notes = Notes<P>;

    const FEATURES: usize = FEATURES;
    const MAIN_FEATURES: usize = SINGLES;
    const FRESH_PERCENT: usize = 25;
    const SEEKS_COST: bool = true;

    fn fresh(&self, dice: &mut Dice<'_>) -> P::Case {
        let scale = dice.pick(&[Scale::Small, Scale::Large, Scale::Heavy, Scale::Full]);
        let case = if dice.chance(50) { P::composed(dice) } else { shape::mixed::<P>(dice, scale) };
        dice.chance(30).then(|| spread::<P>(dice, &case)).flatten().unwrap_or(case)
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &P::Case, notes: &Notes<P>) -> Option<P::Case> {
        match dice.below(10) {
            0..2 => spread::<P>(dice, parent),
            2..5 => touched::<P>(dice, parent),
            _ => variation::<P>(dice, parent, &notes.play),
        }
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &P::Case, other: &P::Case) -> Option<P::Case> {
        P::crossed(dice, one, other)
    }

    fn features(&self, notes: &Notes<P>, visit: impl FnMut(usize)) {
        notes.profile.for_each_feature(visit);
    }

    fn cost(&self, notes: &Notes<P>) -> u32 {
        notes.cost
    }
}

/// What is costly once is costlier many times over. So this repeats a part of the case over a
/// full-size grid, or turns every cell of one value into another.
pub(super) fn spread<P: Rules>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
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
pub(super) fn touched<P: Rules>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    let mut grid = P::grid(case);
    for _ in 0..dice.pick(&[1, 1, 2, 3, 6]) {
        let [row, column] = [grid.height(), grid.width()].map(|it| dice.below(it as usize) as i32);
        let values = if dice.chance(20) { P::VALUES } else { grid.values() };
        grid[(row, column)] = dice.pick(values);
    }
    P::with_grid(case, &grid).filter(|case| P::standing(case) <= Standing::Corner)
}
