//! A puzzle as a domain whose cases are told apart by what the code under test does on them.
//!
//! A case is a file for one solver. Most have one board; the others look for state that is kept.

use std::marker::PhantomData;

use banrye_search::{Dice, Domain};

use super::budget::weight;
use super::costly::{spread, touched};
use super::pool::variation;
use crate::{Breeding, Engines, File, Scale, Standing, guard, shape};

/// The features of readings near the change, and as many again for all others.
const NEAR_FEATURES: usize = 1 << 19;
/// From about four million on, all values are alike. Most such are addresses or masks.
const MOST_LEVEL: u64 = 160;
/// The [`weight`] of the longest file.
const MOST_WEIGHT: u64 = 800_000;

/// What the code under test did on a file.
#[derive(Default)]
pub struct Trace {
    features: Vec<u32>,
    /// How many blocks of code it ran.
    pub work: u64,
    /// The back end that it was, and that so has survived the file.
    pub engine: String,
}

impl Trace {
    /// Adds one reading, such as a block's count or a comparison's distance. Values are told apart
    /// exactly up to 16, and then by eighths of a doubling.
    pub fn add(&mut self, reading: u64, value: u64, is_near: bool) {
        let dropped = value.max(8).ilog2() - 3;
        let level = (8 * u64::from(dropped) + (value >> dropped)).min(MOST_LEVEL);
        let hash = (reading << 9 | level).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let feature = hash as usize % NEAR_FEATURES + if is_near { 0 } else { NEAR_FEATURES };
        self.features.push(feature as u32);
    }

    /// Whether any reading was near the change.
    pub fn is_near(&self) -> bool {
        self.features.iter().any(|&feature| (feature as usize) < NEAR_FEATURES)
    }

    /// For a file of several cases: what repeats counts once.
    pub fn settle(&mut self) {
        self.features.sort_unstable();
        self.features.dedup();
    }
}

/// Short files of one puzzle, each with its [`Trace`].
pub struct Steered<P>(pub PhantomData<P>);

impl<P: Engines + Breeding> Domain for Steered<P> {
    type Case = File<P>;
    type Notes = Trace;
    const FEATURES: usize = 2 * NEAR_FEATURES;
    const MAIN_FEATURES: usize = NEAR_FEATURES;
    const MAIN_PERCENT: usize = 75;
    const FRESH_PERCENT: usize = 10;

    fn fresh(&self, dice: &mut Dice<'_>) -> File<P> {
        let scale = dice.pick(&[Scale::Large, Scale::Heavy, Scale::Full]);
        vec![if dice.chance(70) { P::composed(dice) } else { shape::mixed::<P>(dice, scale) }]
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &File<P>, trace: &Trace) -> Option<File<P>> {
        let (last, earlier) = parent.split_last()?;
        Some(match dice.below(100) {
            ..20 if !earlier.is_empty() => stretched::<P>(dice, parent)?,
            20..30 if !earlier.is_empty() => [earlier, &[varied::<P>(dice, last, trace)?]].concat(),
            30..34 => vec![last.clone(), nudged::<P>(dice, last)?],
            34..37 => vec![last.clone(), varied::<P>(dice, last, trace)?],
            _ => vec![varied::<P>(dice, last, trace)?],
        })
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &File<P>, other: &File<P>) -> Option<File<P>> {
        let (one, other) = (one.last()?, other.last()?);
        Some(if dice.chance(15) {
            vec![one.clone(), other.clone()]
        } else {
            vec![P::crossed(dice, one, other)?]
        })
    }

    fn features(&self, trace: &Trace, visit: impl FnMut(usize)) {
        trace.features.iter().map(|&feature| feature as usize).for_each(visit);
    }

    fn cost(&self, trace: &Trace) -> u32 {
        trace.work.clamp(1, u32::MAX.into()) as u32
    }
}

fn varied<P: Engines + Breeding>(
    dice: &mut Dice<'_>,
    case: &P::Case,
    trace: &Trace,
) -> Option<P::Case> {
    match dice.below(100) {
        ..5 => spread::<P>(dice, case),
        5..30 => nudged::<P>(dice, case),
        _ => {
            // This program's core may be the one on trial, and another back end may die on the case.
            let same = P::engines().into_iter().find(|engine| engine.name == trace.engine);
            let engine = same.unwrap_or_else(P::core);
            variation::<P>(dice, case, &guard(|| engine.start().solve(case).play).ok()??)
        }
    }
}

/// A twin that differs in a few cells. An exchange keeps the count of each value, which rules may need.
fn nudged<P: Breeding>(dice: &mut Dice<'_>, case: &P::Case) -> Option<P::Case> {
    if dice.chance(60) {
        return touched::<P>(dice, case);
    }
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

/// With a run of its cases repeated, or left out. So the length of a file is bred like any number.
fn stretched<P: Breeding>(dice: &mut Dice<'_>, file: &[P::Case]) -> Option<File<P>> {
    let length = dice.pick(&[1, file.len() / 4, file.len() / 2, file.len() - 1]).max(1);
    let start = dice.below(file.len() - length);
    let run = &file[start..start + length];
    let copies = std::iter::repeat_n(run, dice.pick(&[0, 2, 2, 3])).flatten();
    let file: File<P> =
        file[..start].iter().chain(copies).chain(&file[start + length..]).cloned().collect();
    (weight::<P>(&file) <= MOST_WEIGHT).then_some(file)
}
