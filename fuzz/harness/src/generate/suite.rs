//! The suites that follow from a seed.

use banrye_report::SHAPES;
use banrye_search::Dice;

use super::budget::{
    HEAVY_EVERY, LONG_FILES, MARATHONS, RANDOM_BATCH, SCOPES, WORKLOAD_EVERY, WRAPPING_GAPS,
};
use super::marathon::Marathon;
use crate::puzzle::shape::Generator;
use crate::{Batch, Breeding, Scale, Scope, Shapes, Standing, Suite, shape};

impl<P: Breeding> Suite<P> {
    /// The first `cases` of the mix of shapes for this seed.
    pub fn shapes(seed: u64, cases: u64) -> Self {
        Self::random(cases, move |number| {
            let dice = &mut Dice::seeded(seed, number);
            let mut batch = random_batch(dice, number, shape::mixed::<P>);
            shape::precede_with_copies::<P>(dice, &mut batch.cases[1..], Standing::Unofficial);
            batch
        })
    }

    /// Files so long that a solver's own count of its cases may wrap round. Each ends on a copy of
    /// its first case, with small cases between.
    pub(crate) fn long_files(seed: u64) -> Self {
        let gap = |number: u64| WRAPPING_GAPS[number as usize % WRAPPING_GAPS.len()];
        let make = move |number: u64| {
            let dice = &mut Dice::seeded(seed, u64::MAX - number);
            let mut cases = vec![P::composed(dice)];
            cases.extend((1..gap(number)).map(|_| shape::mixed::<P>(dice, Scale::Small)));
            cases.push(cases[0].clone());
            Batch { cases, scope: Scope::SelfChecks }
        };
        let cases = (0..LONG_FILES).map(|number| gap(number) as u64 + 1).sum();
        Self::new("long files", cases, LONG_FILES, make)
    }

    /// The same for wider counts. Only their different cases are counted.
    pub(crate) fn marathons(seed: u64) -> Self {
        let make = move |number: u64| Batch {
            cases: Marathon::<P>::new(seed, number).file(),
            scope: Scope::SelfChecks,
        };
        let batches = MARATHONS.len() as u64;
        Self { is_marathon: true, ..Self::new("marathons", 8 * batches, batches, make) }
    }

    /// The `uniform` shape alone, at the same scales.
    pub(crate) fn uniform(seed: u64, cases: u64) -> Self {
        Self::random(cases, move |number| {
            random_batch(&mut Dice::seeded(seed, number), number, P::SHAPES[0].generate)
        })
    }

    fn random(cases: u64, batch: impl Fn(u64) -> Batch<P> + Send + Sync + 'static) -> Self {
        let make = move |number: u64| {
            let mut batch = batch(number);
            batch.cases.truncate((cases - number * RANDOM_BATCH).min(RANDOM_BATCH) as usize);
            batch
        };
        Self::new(SHAPES, cases, cases.div_ceil(RANDOM_BATCH), make)
    }
}

fn random_batch<P: Shapes>(dice: &mut Dice<'_>, number: u64, generate: Generator<P>) -> Batch<P> {
    let mut scope = dice.pick(&SCOPES);
    let workload = (number % WORKLOAD_EVERY == WORKLOAD_EVERY / 2)
        .then(|| &P::WORKLOADS[(number / WORKLOAD_EVERY) as usize % P::WORKLOADS.len()]);
    if workload.is_some() {
        scope = Scope::Everything;
    }
    let mut cases: Vec<P::Case> = (0..RANDOM_BATCH)
        .map(|_| {
            let scale = if scope == Scope::SelfChecks { Scale::Heavy } else { Scale::cheap(dice) };
            generate(dice, scale)
        })
        .collect();
    if let Some(workload) = workload {
        cases[0] = (workload.generate)(dice, Scale::Full);
    } else if number % HEAVY_EVERY == HEAVY_EVERY - 1 {
        cases[0] = generate(dice, Scale::Heavy);
    }
    Batch { cases, scope }
}
