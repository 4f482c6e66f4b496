//! The gate's checked build: the candidate's core with overflow checks, debug assertions and ASan.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use banrye_harness::{Failure, Puzzle};
use banrye_probe::Task;
use banrye_probe::back_ends::DEFAULT;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Error, Finding, Journal, Result, Status, counted};
use rayon::prelude::*;

use super::back_ends;
use super::cases::Cases;
use super::step::StepResult;
use crate::probe::{Checks, Expected, Probe};
use crate::source::stage::Stage;
use crate::source::tree::Tree;

pub const SANITIZED: [&str; 4] = [
    "-Zsanitizer=address",
    "-Coverflow-checks=on",
    "-Cdebug-assertions=on",
    "-Cdebuginfo=line-tables-only",
];

pub struct CheckedBuild {
    pub program: PathBuf,
    /// Why it has no ASan.
    pub shortfall: Option<String>,
}

impl CheckedBuild {
    pub fn of(stage: &Stage<'_>, tree: &Tree) -> Result<Self> {
        let sanitized = stage.probe(tree, &SANITIZED);
        // Where ASan builds but cannot start, the probe dies without any case.
        let started = sanitized.and_then(|program| {
            let probe = Probe::new(&program, DEFAULT);
            match probe.run_on(PuzzleName::ALL[0].name(), Task::Check, 1, &[""; 0])?.death {
                Some(death) => Err(Error::Inconclusive(format!("it {} at once", death.summary))),
                None => Ok(program),
            }
        });
        started.map(|program| Self { program, shortfall: None }).or_else(|error| {
            let message = error.to_string();
            let reason =
                message.lines().find(|line| line.contains("error")).or(message.lines().next());
            let shortfall = format!("ASan cannot run here ({:.100})", reason.unwrap_or_default());
            Ok(Self { program: stage.probe(tree, &SANITIZED[1..])?, shortfall: Some(shortfall) })
        })
    }

    /// `base` is the base's plain probe.
    pub fn check(
        &self,
        base: &Path,
        cases: &Cases,
        touches_unsafe: bool,
        journal: &mut Journal<'_>,
    ) -> StepResult {
        let mut counts = Vec::new();
        for &puzzle in &cases.puzzles {
            match with_puzzle!(puzzle, P => self.check_puzzle::<P>(base, cases, journal))? {
                Ok(count) => counts.push(count),
                Err(finding) => {
                    let detail = finding.summary.clone();
                    journal.found(finding.shown_by("--checked"));
                    return Ok((Status::Failed, detail));
                }
            }
        }
        let counts = counts.join(" and ");
        Ok(match &self.shortfall {
            None => (Status::Passed, format!("{counts} under ASan and overflow checks")),
            Some(why) => (
                if touches_unsafe { Status::CouldNotRun } else { Status::Review },
                format!("{why}; {counts} under overflow checks alone"),
            ),
        })
    }

    fn check_puzzle<P: Puzzle>(
        &self,
        base: &Path,
        cases: &Cases,
        journal: &Journal<'_>,
    ) -> Result<Result<String, Finding>> {
        let (lots, done) = (cases.lots::<P>()?, AtomicUsize::new(0));
        let (engines, base) = (back_ends::of(&self.program, P::NAME)?, Probe::new(base, DEFAULT));
        let probes: Vec<Probe> =
            engines.iter().map(|name| Probe::new(&self.program, name)).collect();
        let runs: Vec<_> =
            lots.iter().flat_map(|lot| probes.iter().map(move |it| (lot, it))).collect();
        let failed = runs.par_iter().with_max_len(1).find_map_first(|&(lot, probe)| {
            journal.progress(done.fetch_add(1, Relaxed) as f64 / runs.len() as f64, P::NAME);
            let checks = Checks { probe, expected: Expected::Base(&base) };
            let first = checks.first::<P>(lot).transpose()?;
            Some(first.map(|(index, failure): (usize, Failure)| (checks, &lot[index], failure)))
        });
        let Some((checks, file, failure)) = failed.transpose()? else {
            let count = lots.iter().flatten().map(Vec::len).sum::<usize>();
            return Ok(Ok(counted(count, &format!("{} case", P::NAME))));
        };
        journal.status(format_args!("{} {}; shrinking", failure.engine, failure.summary));
        let unshrunk = || failure.clone().into_finding::<P>(file, false);
        Ok(Err(checks.finding::<P>(file.clone(), failure.clone()).unwrap_or_else(unshrunk)))
    }
}
