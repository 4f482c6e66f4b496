//! The gate's search that is steered by the change: it breeds the cases on which the changed code
//! does something rare, and holds the candidate's answers to the base's.

use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use banrye_harness::{
    File, Puzzle, STEERED_ROUND, STEERED_WEIGHT, Steered, Trace, spectrum, weight,
};
use banrye_probe::back_ends::DEFAULT;
use banrye_process::interrupt;
use banrye_puzzles::with_puzzle;
use banrye_report::{Error, Finding, Journal, Result, Status, counted};
use banrye_search::{Budget, Search};
use rayon::prelude::*;

use super::back_ends;
use super::cases::Cases;
use super::step::StepResult;
use crate::probe::Probe;
use crate::probe::comparison::{Comparison, Failed};
use crate::probe::tracer::Tracer;

/// The default budget takes this long only if `spec` has to settle very many differences.
const PATIENCE: Duration = Duration::from_secs(600);

/// The two builds, and what the search has met so far.
struct SteeredSearch<'s> {
    tracer: &'s Tracer,
    base: &'s Probe,
    /// For each puzzle, in words.
    counts: Vec<String>,
    has_reached_change: bool,
}

/// What came of one process's files.
struct Tried<P: Puzzle> {
    engine: String,
    cases: usize,
    weight: u64,
    is_near: bool,
    failed: Failed<P>,
}

/// `base` is the base's plain probe. With `time`, it runs that long in place of its usual amount.
pub fn search(
    tracer: &Tracer,
    base: &Path,
    cases: &Cases,
    time: Option<Duration>,
    journal: &mut Journal<'_>,
) -> StepResult {
    let base = &Probe::new(base, DEFAULT);
    let mut search = SteeredSearch { tracer, base, counts: Vec::new(), has_reached_change: false };
    let time = time.map(|time| time / cases.puzzles.len() as u32);
    for &puzzle in &cases.puzzles {
        if let Some(finding) = with_puzzle!(puzzle, P => search.run::<P>(cases, time, journal))? {
            let detail = finding.summary.clone();
            journal.found(finding);
            return Ok((Status::Failed, detail));
        }
    }
    let counts = search.counts.join(" and ");
    Ok(match search.has_reached_change {
        true => (Status::Passed, format!("{counts}, bred to reach the changed code")),
        false => (Status::Review, format!("{counts}, but none was seen to run the changed code")),
    })
}

impl SteeredSearch<'_> {
    fn run<P: Puzzle>(
        &mut self,
        cases: &Cases,
        time: Option<Duration>,
        journal: &Journal<'_>,
    ) -> Result<Option<Finding>> {
        let budget = Budget::lasting(PATIENCE, None);
        let mut search = [Search::new(Steered::<P>(PhantomData), cases.seed, 0, budget)];
        let engines = back_ends::of(&self.tracer.program, P::NAME)?;

        let starts = [spectrum::<P>(cases.seed), cases.hardest::<P>()?].concat();
        let starts: Vec<File<P>> = starts.into_iter().map(|case| vec![case]).collect();
        let batches = starts.par_chunks(STEERED_ROUND.1 as usize).enumerate();
        let (traces, mut round): (Vec<_>, Vec<_>) =
            batches.map(|(number, files)| self.try_batch(&engines, number as u64, files)).unzip();
        for (files, traces) in starts.chunks(STEERED_ROUND.1 as usize).zip(traces) {
            let traced = files.iter().cloned().zip(traces.into_iter().flatten());
            traced.for_each(|(file, trace)| search[0].pool.offer(file, trace));
        }
        // The time is for breeding, however long the start took.
        search[0].budget = Budget::lasting(time.unwrap_or(PATIENCE), Some(&interrupt::FLAG));

        let (mut count, mut spent, mut is_bred) = (0, 0, false);
        loop {
            for tried in round {
                let Tried::<P> { engine, cases, weight, is_near, failed } = tried?;
                if let Some((file, failure)) = failed {
                    journal.status(format_args!("{engine} {}; shrinking", failure.summary));
                    return Ok(Some(self.against(&engine).finding::<P>(file, failure)));
                }
                (count, spent) = (count + cases, spent + if is_bred { weight } else { 0 });
                self.has_reached_change |= is_near;
            }
            let tried = counted(count, &format!("{} case", P::NAME));
            journal.progress(spent as f64 / STEERED_WEIGHT as f64, &tried);
            let trial = |number, files: &[File<P>]| self.try_batch(&engines, number, files);
            let is_done = time.is_none() && spent >= STEERED_WEIGHT;
            match (!is_done).then(|| Search::round(&mut search, STEERED_ROUND, trial)).flatten() {
                Some(next) => (round, is_bred) = (next, true),
                None if is_done || time.is_some() => {
                    self.counts.push(tried);
                    return Ok(None);
                }
                None => return Err(Error::Inconclusive(format!("it was cut short after {tried}"))),
            }
        }
    }

    /// The back ends take turns, by the batch's number.
    fn try_batch<P: Puzzle>(
        &self,
        engines: &[String],
        number: u64,
        files: &[File<P>],
    ) -> (Vec<Option<Trace>>, Result<Tried<P>>) {
        let engine = engines[number as usize % engines.len()].clone();
        let (traces, failed) = match self.against(&engine).first::<P>(files) {
            Ok(result) => result,
            Err(error) => return (Vec::new(), Err(error)),
        };
        let (cases, weight) =
            (files.iter().map(Vec::len).sum(), files.iter().map(|it| weight::<P>(it)).sum());
        let tried =
            Tried { engine, cases, weight, is_near: traces.iter().any(Trace::is_near), failed };
        (traces.into_iter().map(Some).collect(), Ok(tried))
    }

    fn against(&self, engine: &str) -> Comparison<'_> {
        Comparison {
            tracer: self.tracer,
            candidate: Probe::new(&self.tracer.program, engine),
            base: self.base,
        }
    }
}
