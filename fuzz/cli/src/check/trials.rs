//! The files of cases that a solution is tried on. Each depends on the seed and its number alone.

use banrye_harness::dice::Dice;
use banrye_harness::shape::{self, Generator, Scale};
use banrye_harness::{Puzzle, Standing};

/// As on the judge. More would overflow the arrays of correct programs.
const CASES_PER_FILE: usize = 50;

pub struct Trials<P: Puzzle> {
    pub seed: u64,
    pub standing: Standing,
    /// The user's own input, which takes the place of all others.
    pub given: Option<Vec<P::Case>>,
}

impl<P: Puzzle> Trials<P> {
    /// The scale of the file's costliest cases. Small boards come first.
    pub fn scale(&self, number: u64) -> Scale {
        match number {
            _ if self.given.is_some() => Scale::Small,
            0..3 => Scale::Small,
            _ if number % 24 == 13 => Scale::Full,
            _ if number % 8 == 7 => Scale::Heavy,
            _ if number.is_multiple_of(2) => Scale::Small,
            _ => Scale::Large,
        }
    }

    pub fn file(&self, number: u64) -> Option<Vec<P::Case>> {
        if let Some(given) = &self.given {
            return given.chunks(CASES_PER_FILE).nth(number as usize).map(<[_]>::to_vec);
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
                shapes[shapes.len() - 1 - (number / 24) as usize % shapes.len()].generate,
                scale,
            ));
        } else if scale == Scale::Heavy {
            cases.extend((0..3).filter_map(|_| draw(dice, shape::mixed::<P>, scale)));
        }
        let length = if scale >= Scale::Heavy { 10 } else { CASES_PER_FILE };
        while cases.len() < length {
            let scale = if scale == Scale::Large { Scale::cheap(dice) } else { Scale::Small };
            cases.extend(draw(dice, shape::mixed::<P>, scale));
        }
        shape::add_forerunners::<P>(dice, &mut cases[1..], self.standing);
        Some(cases)
    }
}
