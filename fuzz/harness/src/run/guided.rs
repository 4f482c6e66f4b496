//! One puzzle's guided search in `verify`: full-size cases under the check of optimality.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use banrye_report::{FULL_SIZE, GUIDED_SMALLER, Point, Tally};
use banrye_search::{Budget, Search};

use super::campaign::{Bugs, Round};
use crate::generate::budget::{
    self, ALL_VARIANTS_EVERY, BRUTE_FORCE_EVERY, GUIDED_ROUND, KEPT_PAIRS_EVERY, TRACTABLE_WORK,
};
use crate::generate::pool::Boards;
use crate::puzzle::features::SINGLES;
use crate::{
    Batch, Breeding, DEFAULT_CASES, FEATURES, Failure, File, Oracles, Panel, Puzzle, Scope, Study,
    Variants, VerifyPlan, investigate,
};

/// Yields rounds until the plan is done or `stop` is set. Its pools do not affect each other, so a
/// shard can take some of them.
pub struct Guided<P: Breeding> {
    panel: Panel<P>,
    stop: &'static AtomicBool,
    searches: Vec<Search<'static, Boards<P>>>,
    pub(super) bugs: Bugs,
}

/// What came of a file.
type Checked<P> = (Tally, Option<(File<P>, Failure)>);

impl<P: Breeding> Guided<P> {
    /// Starts this shard's pools, empty. Their budget grows with the plan's cases.
    pub fn new(panel: Panel<P>, plan: VerifyPlan, stop: &'static AtomicBool) -> Self {
        let (shards, total) =
            (u64::from(plan.shard.count), u128::from(plan.cases) * u128::from(P::GUIDED.cases));
        let total = u64::try_from(total / u128::from(DEFAULT_CASES)).unwrap_or(u64::MAX);
        // Against a clock, each shard needs a pool to spend its time on.
        let count =
            plan.deadline.map_or(budget::pools(plan.cases), |_| budget::pools(0).max(shards));
        let search = |line: u64| {
            let cases = total / count + u64::from(line < total % count);
            let budget = Budget { cases, deadline: plan.deadline, stop: Some(stop) };
            Search::new(Boards::default(), plan.seed, line, budget)
        };
        let lines = (u64::from(plan.shard.index - 1)..count).step_by(shards as usize);
        Self { panel, stop, searches: lines.map(search).collect(), bugs: Bugs::default() }
    }

    /// How many cases this shard will run, if no deadline cuts it short.
    pub fn expected_cases(&self) -> u64 {
        self.searches.iter().fold(0, |sum: u64, search| sum.saturating_add(search.budget.cases))
    }

    /// The cases at each level of each quantity, and so at its extremes, and a spread of the rest.
    pub(super) fn hardest(&self) -> File<P> {
        let pairs = (SINGLES..FEATURES).step_by(KEPT_PAIRS_EVERY);
        let holders = (0..SINGLES).chain(pairs).flat_map(|feature| {
            self.searches
                .iter()
                .take(2)
                .filter_map(move |search| Some(search.pool.holder(feature)?.0))
        });
        let mut seen = HashSet::new();
        holders.filter(|&case| seen.insert(case)).cloned().collect()
    }

    /// How far all its pools have come together.
    pub(super) fn point(&self) -> Point {
        let (pools, mut seen) = (|| self.searches.iter().map(|it| &it.pool), vec![false; FEATURES]);
        pools().flat_map(|pool| pool.features()).for_each(|&feature| seen[feature] = true);
        Point {
            runs: self.searches.iter().map(Search::done).sum(),
            features: seen.into_iter().filter(|&seen| seen).count() as u64,
            corpus: pools().map(|pool| pool.cases() as u64).sum(),
            ..Point::default()
        }
    }
}

fn check<P: Oracles>(
    panel: &Panel<P>,
    number: u64,
    cases: &[P::Case],
) -> (Vec<Option<Study<P>>>, Checked<P>) {
    let mut tally = Tally::default();
    let variants =
        if number.is_multiple_of(ALL_VARIANTS_EVERY) { Variants::All } else { Variants::Default };
    let (studies, mut failure) = panel.study(cases, variants, &mut tally);
    for case in &cases[..failure.as_ref().map_or(cases.len(), |failure| failure.case + 1)] {
        let suite = if P::is_full_size(case) { FULL_SIZE } else { GUIDED_SMALLER };
        tally.count_cases(suite, std::slice::from_ref(case));
    }
    if number % BRUTE_FORCE_EVERY == BRUTE_FORCE_EVERY - 1
        && failure.is_none()
        && P::work(&cases[0]) <= TRACTABLE_WORK
    {
        // Its answer is counted already.
        failure = panel.failures(&cases[..1], Scope::NoPorts).into_iter().next();
    }
    // On smaller grids the features would be met more cheaply, and so crowd out the large ones.
    let notes =
        cases.iter().zip(studies).map(|(case, study)| P::has_full_grid(case).then_some(study));
    (notes.collect(), (tally, failure.map(|failure| (cases.to_vec(), failure))))
}

impl<P: Puzzle> Iterator for Guided<P> {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        let (panel, mut round) = (&self.panel, Round::default());
        let check = |number: u64, cases: &[P::Case]| check(panel, number, cases);
        for (tally, failed) in
            Search::round(&mut self.searches, (GUIDED_ROUND, P::GUIDED.batch), check)?
        {
            round.tally.add(tally);
            if let Some((cases, failure)) = failed.filter(|(_, failure)| self.bugs.is_new(failure))
            {
                let batch = Batch { cases, scope: Scope::NoPorts };
                round.findings.push(investigate(panel, batch, failure, self.stop));
            }
        }
        Some(round)
    }
}
