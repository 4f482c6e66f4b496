//! The files of cases that a solution is tried on. Each depends on the seed and its number alone.

use super::budget::{self, COSTLY_TRIAL_CASES, FULL_TRIAL_EVERY, HEAVY_TRIAL_CASES, TRIAL_CASES};
use super::dice::Dice;
use super::shape::{self, Generator, Scale};
use crate::{Puzzle, Standing};

pub struct Trials<P: Puzzle> {
    pub seed: u64,
    pub standing: Standing,
    /// The user's own input, which takes the place of all others.
    pub given: Option<Vec<P::Case>>,
}

impl<P: Puzzle> Trials<P> {
    /// The scale of the file's costliest cases.
    pub fn scale(&self, number: u64) -> Scale {
        if self.given.is_some() { Scale::Small } else { budget::trial_scale(number) }
    }

    pub fn file(&self, number: u64) -> Option<Vec<P::Case>> {
        if let Some(given) = &self.given {
            return given.chunks(TRIAL_CASES).nth(number as usize).map(<[_]>::to_vec);
        }
        let (dice, scale) = (&mut Dice::seeded(self.seed, number), self.scale(number));
        let draw = |dice: &mut Dice<'_>, generate: Generator<P>, scale: Scale| {
            shape::legal::<P>(dice, generate, scale, self.standing)
        };
        let mut cases = Vec::new();
        // A few small cases come after the costly ones, to meet whatever those leave behind.
        if scale == Scale::Full {
            let shapes: Vec<_> = shape::all::<P>().collect();
            cases.extend(draw(
                dice,
                shapes[shapes.len() - 1 - (number / FULL_TRIAL_EVERY) as usize % shapes.len()]
                    .generate,
                scale,
            ));
        } else if scale == Scale::Heavy {
            cases.extend(
                (0..HEAVY_TRIAL_CASES).filter_map(|_| draw(dice, shape::mixed::<P>, scale)),
            );
        }
        let length = if scale >= Scale::Heavy { COSTLY_TRIAL_CASES } else { TRIAL_CASES };
        while cases.len() < length {
            let scale = if scale == Scale::Large { Scale::cheap(dice) } else { Scale::Small };
            cases.extend(draw(dice, shape::mixed::<P>, scale));
        }
        shape::precede_with_copies::<P>(dice, &mut cases[1..], self.standing);
        Some(cases)
    }
}
