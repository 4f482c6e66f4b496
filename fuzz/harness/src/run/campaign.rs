//! One puzzle's part of `verify`: every suite in order, on all cores.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use banrye_report::{Finding, Shard, Tally};
use rayon::prelude::*;

use crate::generate::budget::{PORTS_EVERY, pools};
use crate::generate::marathon::Marathon;
use crate::{
    Breeding, DEFAULT_CASES, Engines, Failure, Panel, Puzzle, Role, Rules, Scope, Suite,
    investigate, ledger, regressions,
};

/// What to run.
#[derive(Clone, Copy)]
pub struct VerifyPlan {
    /// The same seed gives the same cases and findings.
    pub seed: u64,
    /// The random cases per puzzle, over all shards.
    pub cases: u64,
    /// When to stop drawing random cases. The suites before them always finish.
    pub deadline: Option<Instant>,
    /// Whether to add the larger enumeration, and give the ports every enumerated case.
    pub exhaustive: bool,
    /// The part of the campaign that this process runs.
    pub shard: Shard,
}

impl VerifyPlan {
    /// A whole default `verify`, with no deadline.
    pub fn new(seed: u64) -> Self {
        Self { seed, cases: DEFAULT_CASES, deadline: None, exhaustive: false, shard: Shard::WHOLE }
    }

    /// Far more bytes than the run needs. An engine that takes it past them has run away.
    pub fn most_memory(&self) -> u64 {
        (2 + pools(self.deadline.map_or(self.cases, |_| 0))) << 29
    }
}

/// The result of a short stretch of a campaign.
#[derive(Default)]
pub struct Round {
    pub tally: Tally,
    /// Shrunk, and each for a bug not seen before.
    pub findings: Vec<Finding>,
}

/// The bugs met so far on one puzzle. Clones share them, so that each is shrunk once.
#[derive(Clone, Default)]
pub(super) struct Bugs(Arc<Mutex<HashSet<String>>>);

impl Bugs {
    pub fn is_new(&self, failure: &Failure) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(failure.bug())
    }
}

/// Yields rounds until the plan is done or `stop` is set.
///
/// Rounds have a fixed size and their failures are taken in order, so the findings do not depend
/// on the number of threads.
pub struct Campaign<P: Rules> {
    panel: Panel<P>,
    plan: VerifyPlan,
    stop: &'static AtomicBool,
    opening: Option<Round>,
    suites: VecDeque<Suite<P>>,
    next_batch: u64,
    pub(super) bugs: Bugs,
}

impl<P: Engines + Breeding> Campaign<P> {
    /// Reads the regression cases, and runs the known defects' witnesses, for the first round.
    pub fn new(panel: Panel<P>, plan: VerifyPlan, stop: &'static AtomicBool) -> Self {
        let (files, findings) = regressions::load::<P>();
        let mut opening = Round { findings, ..Round::default() };
        opening.findings.extend(ledger::check_witnesses(
            panel.ledger,
            &P::engines(),
            &mut opening.tally,
        ));

        let mut suites = VecDeque::from([Suite::files("regressions", files)]);
        suites.extend(P::enumerations());
        suites.push_back(Suite::long_files(plan.seed));
        suites.extend((plan.cases >= DEFAULT_CASES).then(|| Suite::marathons(plan.seed)));
        suites.extend(plan.exhaustive.then(P::exhaustive));
        suites.push_back(Suite::shapes(plan.seed, plan.cases));
        let next_batch = u64::from(plan.shard.index - 1);
        Self {
            panel,
            plan,
            stop,
            opening: Some(opening),
            suites,
            next_batch,
            bugs: Bugs::default(),
        }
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

        let mut without_ports = self.panel.clone();
        without_ports.engines.retain(|engine| engine.role != Role::Port);
        let running = numbers.par_iter().with_max_len(1).filter(|_| !self.is_stopped());
        let results: Vec<(u64, Tally, Vec<Failure>)> = running
            .map(|&number| {
                let mut tally = Tally::default();
                if suite.is_marathon {
                    let Marathon { cases, order } = Marathon::<P>::new(self.plan.seed, number);
                    tally.count_cases(suite.name, &cases);
                    let failure = self.panel.endure(&cases, &order, &mut tally);
                    return (number, tally, Vec::from_iter(failure));
                }
                let batch = suite.batch(number);
                tally.count_cases(suite.name, &batch.cases);
                let is_ports_turn = batch.scope != Scope::Enumerated
                    || self.plan.exhaustive
                    || number % PORTS_EVERY == self.plan.seed % PORTS_EVERY;
                let panel = if is_ports_turn { &self.panel } else { &without_ports };
                let failures = panel.check(&batch.cases, batch.scope, &mut tally);
                (number, tally, failures)
            })
            .collect();

        let mut round = Round::default();
        for (number, tally, failures) in results {
            round.tally.add(tally);
            for failure in failures.into_iter().filter(|failure| self.bugs.is_new(failure)) {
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
