//! The files of cases that a solution is tried on. Each depends on the seed and its number alone.

use std::sync::Mutex;

use banrye_search::Dice;

use super::budget::{
    self, COSTLY_TRIAL_CASES, FULL_TRIAL_EVERY, GUIDED_TRIAL_AREA, GUIDED_TRIAL_TRIES,
    HEAVY_TRIAL_CASES, LONGEST_PLAY_TRIAL,
};
use super::pool::{Boards, study};
use crate::puzzle::shape::Generator;
use crate::{Breeding, CHEAP_WORK, Pool, Puzzle, Scale, Shapes, Standing, TRIAL_CASES, shape};

/// The endless, numbered files that `check` gives to a solution.
pub struct Trials<P: Breeding> {
    seed: u64,
    /// No case in a file is further from the judge than this.
    pub standing: Standing,
    guided: Mutex<Bred<P>>,
}

/// Each guided file builds on those before it, so all are kept.
struct Bred<P: Breeding> {
    pool: Pool<P>,
    files: Vec<Vec<P::Case>>,
}

/// Ordinary cases that grow from the smallest size to the largest. It is always the same file, so
/// that its times can be compared.
pub fn like_the_judges<P: Shapes>() -> Vec<P::Case> {
    let case = |number: usize| {
        P::ordinary(&mut Dice::seeded(0, number as u64), number as f64 / (TRIAL_CASES - 1) as f64)
    };
    (0..TRIAL_CASES).map(case).collect()
}

impl<P: Puzzle> Trials<P> {
    /// Makes no file until one is asked for.
    pub fn new(seed: u64, standing: Standing) -> Self {
        let pool = Pool::new(Boards { fresh: |dice| shape::mixed::<P>(dice, Scale::Large) });
        Self { seed, standing, guided: Mutex::new(Bred { pool, files: Vec::new() }) }
    }

    /// The cases of one file, counted from 0. The first files have only small ones.
    pub fn file(&self, number: u64) -> Vec<P::Case> {
        if let Some(index) = budget::guided_trial(number) {
            return self.guided_file(index);
        }
        let (dice, scale) = (&mut Dice::seeded(self.seed, number), budget::trial_scale(number));
        let draw = |dice: &mut Dice<'_>, generate: Generator<P>, scale: Scale| {
            shape::legal::<P>(dice, generate, scale, self.standing)
        };
        let mut cases = Vec::new();
        // A few small cases come after the costly ones, to meet whatever those leave behind.
        if scale == Scale::Full {
            let shapes: Vec<_> = shape::all::<P>().collect();
            let turn = (number / FULL_TRIAL_EVERY) as usize % shapes.len();
            cases.extend(draw(dice, shapes[shapes.len() - 1 - turn].generate, scale));
        } else if scale == Scale::Heavy {
            cases.extend(
                (0..HEAVY_TRIAL_CASES).filter_map(|_| draw(dice, shape::mixed::<P>, scale)),
            );
        } else if number == LONGEST_PLAY_TRIAL {
            cases.extend(P::ladder().pop());
        }
        let length = if scale >= Scale::Heavy { COSTLY_TRIAL_CASES } else { TRIAL_CASES };
        while cases.len() < length {
            let scale = if scale == Scale::Large { Scale::cheap(dice) } else { Scale::Small };
            cases.extend(draw(dice, shape::mixed::<P>, scale));
        }
        shape::precede_with_copies::<P>(dice, &mut cases[1..], self.standing);
        cases
    }

    /// Small cases in the corner that the statement leaves open.
    pub fn corners(&self) -> Vec<P::Case> {
        let dice = &mut Dice::seeded(self.seed, u64::MAX);
        let drawn = (0..1000 * TRIAL_CASES).map(|_| shape::mixed::<P>(dice, Scale::Small));
        drawn.filter(|case| P::standing(case) == Standing::Corner).take(TRIAL_CASES).collect()
    }

    fn guided_file(&self, index: usize) -> Vec<P::Case> {
        let Bred { pool, files } = &mut *self.guided.lock().expect("no search panicked");
        while files.len() <= index {
            let dice = &mut Dice::seeded(!self.seed, files.len() as u64);
            files.push((0..TRIAL_CASES).map(|_| self.novel(pool, dice)).collect());
        }
        files[index].clone()
    }

    /// Of a few cases that guided search breeds at a size that brute force can afford, the one
    /// whose best play shows the most that is new. Breeding costs far less than a solution's run.
    fn novel(&self, pool: &mut Pool<P>, dice: &mut Dice<'_>) -> P::Case {
        let is_affordable = |case: &P::Case| {
            P::standing(case) <= self.standing
                && P::work(case) <= CHEAP_WORK as u64
                && P::grid(case).values().len() <= GUIDED_TRIAL_AREA
        };
        let mut core = P::core().start();
        let breed = || {
            let known = pool.features().len();
            let case =
                pool.step(dice, |case| is_affordable(case).then(|| study(&mut *core, case))?);
            is_affordable(&case).then(|| (pool.features().len() - known, case))
        };
        let bred = std::iter::repeat_with(breed).flatten().take(GUIDED_TRIAL_TRIES);
        bred.max_by_key(|&(new_features, _)| new_features).expect("some are bred").1
    }
}
