//! The loop behind [`compare`](crate::compare): which input is tried next.

use std::cell::Cell;

use banrye_runtime::digest;

use crate::inputs::{Draft, Inputs, ROOM, Row, renumber};
use crate::{Budget, Dice, Domain, Pool};

const FEATURES: usize = 1 << 16;
/// A type that refuses this many drafts in a row is given up.
const MOST_REFUSALS: u32 = 10_000;
/// After this many inputs, most are small. They cost far less, and most faults need no more.
const ROOMY_CASES: u64 = 5_000;
/// Only a cheap function soon gets this far, and then making an input costs more than trying it does.
/// So each is used again a few times, with another number in it.
const QUICK_CASES: u64 = 40_000;
/// Of 100 inputs, those that vary a starting value, if there is one.
const FROM_STARTS_PERCENT: usize = 40;

pub fn feature(value: impl std::hash::Hash) -> usize {
    digest(value) as usize % FEATURES
}

/// What trying an input showed.
pub enum Trial {
    /// The type does not take it.
    Refused,
    /// Its features, and its cost.
    Seen(Vec<usize>, u32),
    /// The search is over.
    Last,
}

/// With `SEEKS_COST`, the search is for the costliest input.
struct Guided<'g, const SEEKS_COST: bool> {
    inputs: &'g Inputs,
    starts: &'g [Draft],
    room: Cell<usize>,
}

impl<const SEEKS_COST: bool> Domain for Guided<'_, SEEKS_COST> {
    type Case = Draft;
    type Notes = (Vec<usize>, u32);

    const FEATURES: usize = FEATURES;
    const SEEKS_COST: bool = SEEKS_COST;

    fn fresh(&self, dice: &mut Dice<'_>) -> Draft {
        if self.starts.is_empty() || !dice.chance(FROM_STARTS_PERCENT) {
            return self.inputs.fresh_within(dice, self.room.get());
        }
        let [one, other] = [(); 2].map(|()| &self.starts[dice.below(self.starts.len())]);
        let vary = |dice: &mut Dice<'_>, draft: &Draft| {
            self.inputs.varied_within(dice, &[draft, other], ROOM)
        };
        let child = vary(dice, one);
        (0..dice.pick(&[0, 0, 1, 3])).fold(child, |it, _| vary(dice, &it))
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &Draft, _: &Self::Notes) -> Option<Draft> {
        Some(self.inputs.varied_within(dice, &[parent], ROOM))
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &Draft, other: &Draft) -> Option<Draft> {
        Some(self.inputs.varied_within(dice, &[one, other], ROOM))
    }

    fn features(&self, (features, _): &Self::Notes, visit: impl FnMut(usize)) {
        features.iter().copied().for_each(visit);
    }

    fn cost(&self, &(_, cost): &Self::Notes) -> u32 {
        cost.max(1)
    }
}

/// Inputs grow at first, so that one which ends the process is small too.
fn room(done: u64, dice: &mut Dice<'_>) -> usize {
    match done {
        ..100 => ROOM.min(1 + 2_f64.powf(done as f64 / 8.0) as usize),
        _ if done < ROOMY_CASES || dice.chance(25) => ROOM,
        _ => 40,
    }
}

/// Tries the starts and then other inputs, until the budget is spent or a trial is the last. Returns how many.
pub fn explore<const SEEKS_COST: bool>(
    inputs: &Inputs,
    starts: &[Draft],
    (seed, budget): (u64, Budget<'_>),
    trial: &mut dyn FnMut(&Draft) -> Trial,
) -> u64 {
    let mut pool = Pool::new(Guided::<SEEKS_COST> { inputs, starts, room: Cell::new(0) });
    let (dice, mut first, mut done, mut refusals) =
        (&mut Dice::seeded(seed, 0), starts.iter().cloned(), 0, 0);
    let (mut draft, mut reuses) = (Draft::of_bytes(&[]), 0);
    // Reading the clock costs as much as a cheap case does.
    let is_over = |done: u64| (done < QUICK_CASES || done.is_multiple_of(32)) && budget.is_over();
    while done < budget.cases && !is_over(done) && refusals < MOST_REFUSALS {
        if reuses > 0 {
            renumber(dice, &mut draft);
            reuses -= 1;
        } else {
            pool.domain().room.set(room(done, dice));
            draft = first.next().unwrap_or_else(|| pool.breed(dice));
            reuses = match draft {
                _ if done < QUICK_CASES => 0,
                // Plain numbers are then as good as new.
                Draft::Number(..) | Draft::Row(Row::Numbers, _) => 15,
                _ => 3,
            };
        }
        match trial(&draft) {
            Trial::Refused => (refusals, reuses) = (refusals + 1, 0),
            Trial::Seen(features, cost) => {
                (done, refusals) = (done + 1, 0);
                if !features.is_empty() {
                    pool.offer(
                        std::mem::replace(&mut draft, Draft::of_bytes(&[])),
                        (features, cost),
                    );
                    reuses = 0;
                }
            }
            Trial::Last => return done + 1,
        }
    }
    done
}
