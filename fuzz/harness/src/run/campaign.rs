//! One puzzle's part of `verify`: every suite in order, on all cores.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::Puzzle;
pub use crate::generate::budget::DEFAULT_CASES;
use crate::generate::suite::{Batch, Shard, Suite};
use crate::oracle::{Panel, Scope, ledger};
use crate::outcome::finding::{Failure, Finding};
use crate::outcome::tally::Tally;
use crate::run::regressions;
use crate::shrink::Shrinker;

/// What to run.
#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// The random cases per puzzle, over all shards.
    pub cases: u64,
    /// When to stop drawing random cases. The suites before them always finish.
    pub deadline: Option<Instant>,
    pub exhaustive: bool,
    pub shard: Shard,
}

impl Plan {
    pub fn new(seed: u64) -> Self {
        Self { seed, cases: DEFAULT_CASES, deadline: None, exhaustive: false, shard: Shard::WHOLE }
    }
}

/// The result of a short stretch of a campaign.
#[derive(Default)]
pub struct Round {
    pub tally: Tally,
    /// Shrunk, and each for a bug not seen before.
    pub findings: Vec<Finding>,
}

/// Yields rounds until the plan is done or `stop` is set.
///
/// Rounds have a fixed size and their failures are taken in order, so the findings do not depend
/// on the number of threads.
pub struct Campaign<P: Puzzle> {
    panel: Panel<P>,
    plan: Plan,
    stop: &'static AtomicBool,
    opening: Option<Round>,
    suites: VecDeque<Suite<P>>,
    next_batch: u64,
    bugs: HashSet<String>,
}

impl<P: Puzzle> Campaign<P> {
    pub fn new(panel: Panel<P>, plan: Plan, stop: &'static AtomicBool) -> Self {
        let (files, findings) = regressions::load::<P>();
        let mut opening = Round { findings, ..Round::default() };
        opening.findings.extend(ledger::check_witnesses(
            panel.ledger,
            &P::engines(),
            &mut opening.tally,
        ));

        let mut suites = VecDeque::from([Suite::files("regressions", files)]);
        suites.extend(P::enumerations());
        suites.extend(plan.exhaustive.then(P::exhaustive));
        suites.push_back(Suite::shapes(plan.seed, plan.cases));
        let next_batch = u64::from(plan.shard.index - 1);
        Self { panel, plan, stop, opening: Some(opening), suites, next_batch, bugs: HashSet::new() }
    }

    /// About how many cases this shard will run, if no deadline cuts it short.
    pub fn expected_cases(&self) -> u64 {
        self.suites.iter().fold(0, |sum: u64, suite| sum.saturating_add(suite.cases))
            / u64::from(self.plan.shard.count)
    }

    fn is_stopped(&self) -> bool {
        let is_late = self.suites.len() == 1
            && self.plan.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        is_late || self.stop.load(Ordering::Relaxed)
    }
}

impl<P: Puzzle> Iterator for Campaign<P> {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        const BATCHES_PER_ROUND: usize = 192;
        if self.opening.is_some() {
            return self.opening.take();
        }
        while self.next_batch >= self.suites.front()?.batches {
            self.suites.pop_front();
            self.next_batch = u64::from(self.plan.shard.index - 1);
        }
        if self.is_stopped() {
            return None;
        }
        let (suite, stride) = (&self.suites[0], self.plan.shard.count);
        let numbers: Vec<u64> = (self.next_batch..suite.batches)
            .step_by(stride as usize)
            .take(BATCHES_PER_ROUND)
            .collect();
        self.next_batch += numbers.len() as u64 * u64::from(stride);

        let running = numbers.par_iter().with_max_len(1).filter(|_| !self.is_stopped());
        let results: Vec<(u64, Tally, Vec<Failure>)> = running
            .map(|&number| {
                let (batch, mut tally) = (suite.batch(number), Tally::default());
                tally.count_cases(suite.name, &batch.cases);
                let failures = self.panel.check(&batch.cases, batch.scope, &mut tally);
                (number, tally, failures)
            })
            .collect();

        let mut round = Round::default();
        for (number, tally, failures) in results {
            round.tally.add(tally);
            for failure in failures.into_iter().filter(|failure| self.bugs.insert(failure.bug())) {
                round.findings.push(investigate(
                    &self.panel,
                    suite.batch(number),
                    failure,
                    self.stop,
                ));
            }
        }
        Some(round)
    }
}

/// Shrinks a failure into a finding.
pub fn investigate<P: Puzzle>(
    panel: &Panel<P>,
    batch: Batch<P>,
    failure: Failure,
    stop: &AtomicBool,
) -> Finding {
    /// Only a fault that needs a huge board comes near this.
    const PATIENCE: Duration = Duration::from_secs(60);
    let started = Instant::now();
    let should_stop = || stop.load(Ordering::Relaxed) || started.elapsed() > PATIENCE;

    let Batch { mut cases, scope } = batch;
    cases.truncate(failure.case + 1);
    let panel = panel.only(&failure.engine);
    let minimal = Shrinker::for_engines::<P>(&cases[failure.case..], &should_stop).shrink::<P>(
        &mut cases,
        |files| {
            files.iter().position(|file| {
                panel.failures(file, scope).iter().any(|other| other.is_same(&failure))
            })
        },
    );
    // The oracles run from the most direct to the least, so the first explains the bug best.
    let plainest = panel
        .failures(&cases, Scope::Everything)
        .into_iter()
        .find(|other| other.bug() == failure.bug());
    plainest.unwrap_or(failure).into_finding::<P>(&cases, minimal)
}
