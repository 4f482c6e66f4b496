//! One puzzle's guided search in `verify`: full-size cases under the check of optimality.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::campaign::{Bugs, Plan, Round};
use super::investigate::investigate;
use crate::Puzzle;
use crate::generate::budget::{
    self, ALL_VARIANTS_EVERY, BRUTE_FORCE_EVERY, DEFAULT_CASES, GUIDED_ROUND, TRACTABLE_WORK,
};
use crate::generate::dice::Dice;
use crate::generate::features::FEATURES;
use crate::generate::pool::Pool;
use crate::generate::suite::Batch;
use crate::oracle::optimum::{Study, Variants};
use crate::oracle::{Panel, Scope};
use crate::outcome::finding::Failure;
use crate::outcome::search::Point;
use crate::outcome::tally::{FULL_SIZE, GUIDED_SMALLER, Tally};

/// Yields rounds until the plan is done or `stop` is set.
///
/// The files of a round are bred from the pools as they were before it, and the pools learn from
/// them in order. So the cases do not depend on the number of threads. Nor do pools affect each
/// other, so a shard can take some of them.
pub struct Guided<P: Puzzle> {
    panel: Panel<P>,
    plan: Plan,
    stop: &'static AtomicBool,
    lines: Vec<Line<P>>,
    pub(super) bugs: Bugs,
}

/// One pool, and how far its search has come.
struct Line<P: Puzzle> {
    number: u64,
    pool: Pool<P>,
    done: u64,
    cases: u64,
}

/// A file that was checked.
struct Checked<P: Puzzle> {
    cases: Vec<P::Case>,
    studies: Vec<Study<P>>,
    failure: Option<Failure>,
    tally: Tally,
}

impl<P: Puzzle> Guided<P> {
    pub fn new(panel: Panel<P>, plan: Plan, stop: &'static AtomicBool) -> Self {
        let (shards, total) =
            (u64::from(plan.shard.count), u128::from(plan.cases) * u128::from(P::GUIDED.cases));
        let total = u64::try_from(total / u128::from(DEFAULT_CASES)).unwrap_or(u64::MAX);
        // Against a clock, each shard needs a pool to spend its time on.
        let count =
            plan.deadline.map_or(budget::pools(plan.cases), |_| budget::pools(0).max(shards));
        let line = |number: u64| Line {
            number,
            pool: Pool::default(),
            done: 0,
            cases: total / count + u64::from(number < total % count),
        };
        let lines =
            (u64::from(plan.shard.index - 1)..count).step_by(shards as usize).map(line).collect();
        Self { panel, plan, stop, lines, bugs: Bugs::default() }
    }

    /// How many cases this shard will run, if no deadline cuts it short.
    pub fn expected_cases(&self) -> u64 {
        self.lines.iter().fold(0, |sum: u64, line| sum.saturating_add(line.cases))
    }

    /// How far all its pools have come together.
    pub(super) fn point(&self) -> Point {
        let mut seen = vec![false; FEATURES];
        self.lines
            .iter()
            .flat_map(|line| line.pool.features())
            .for_each(|&feature| seen[feature] = true);
        Point {
            runs: self.lines.iter().map(|line| line.done.min(line.cases)).sum(),
            features: seen.into_iter().filter(|&seen| seen).count() as u64,
            corpus: self.lines.iter().map(|line| line.pool.cases() as u64).sum(),
            ..Point::default()
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self.plan.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn check_file(&self, line: &Line<P>, first: u64) -> Checked<P> {
        let number = first / P::GUIDED.batch;
        // The shapes use the streams from 0.
        let dice = &mut Dice::seeded(self.plan.seed, (line.number + 1) << 40 | number);
        let length = P::GUIDED.batch.min(line.cases - first);
        let cases: Vec<P::Case> = (0..length).map(|_| line.pool.breed(dice)).collect();

        let mut tally = Tally::default();
        let variants = if number.is_multiple_of(ALL_VARIANTS_EVERY) {
            Variants::All
        } else {
            Variants::Fastest
        };
        let (studies, mut failure) = self.panel.study(&cases, variants, &mut tally);
        for case in &cases[..failure.as_ref().map_or(cases.len(), |failure| failure.case + 1)] {
            let suite = if P::is_full_size(case) { FULL_SIZE } else { GUIDED_SMALLER };
            tally.count_cases(suite, std::slice::from_ref(case));
        }
        if number % BRUTE_FORCE_EVERY == BRUTE_FORCE_EVERY - 1
            && failure.is_none()
            && P::work(&cases[0]) <= TRACTABLE_WORK
        {
            // Its answer is counted already.
            failure = self.panel.failures(&cases[..1], Scope::NoPorts).into_iter().next();
        }
        Checked { cases, studies, failure, tally }
    }
}

impl<P: Puzzle> Iterator for Guided<P> {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        let size = GUIDED_ROUND * P::GUIDED.batch;
        let firsts = |line: &Line<P>| {
            (line.done..line.cases.min(line.done + size)).step_by(P::GUIDED.batch as usize)
        };
        let files: Vec<(usize, u64)> = self
            .lines
            .iter()
            .enumerate()
            .flat_map(|(index, line)| firsts(line).map(move |first| (index, first)))
            .collect();
        if files.is_empty() || self.is_stopped() {
            return None;
        }
        let checked: Vec<Checked<P>> = files
            .par_iter()
            .with_max_len(1)
            .map(|&(index, first)| self.check_file(&self.lines[index], first))
            .collect();

        let (mut round, mut studied) = (Round::default(), Vec::new());
        for ((index, _), Checked { cases, studies, failure, tally }) in
            files.into_iter().zip(checked)
        {
            round.tally.add(tally);
            if let Some(failure) = failure.filter(|failure| self.bugs.is_new(failure)) {
                let batch = Batch { cases: cases.clone(), scope: Scope::NoPorts };
                round.findings.push(investigate(&self.panel, batch, failure, self.stop));
            }
            studied.resize_with(studied.len().max(index + 1), Vec::new);
            studied[index].extend(cases.into_iter().zip(studies));
        }
        self.lines.par_iter_mut().zip(studied).for_each(|(line, studied)| {
            line.done += size;
            for (case, study) in studied.into_iter().filter(|(case, _)| P::has_full_grid(case)) {
                line.pool.offer(case, study);
            }
        });
        Some(round)
    }
}
