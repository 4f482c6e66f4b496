//! Says what a search did and did not try, and gives the verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use banrye_harness::generate::shape::Scale;
use banrye_harness::outcome::report::{Report, Status, Verdict};
use banrye_harness::outcome::tally::Tally;
use banrye_harness::outcome::words::counted;
use banrye_harness::{Puzzle, Standing};

use crate::process::interrupt;

pub struct Summary {
    pub tally: Tally,
    pub files: usize,
    /// `None` without a sanitizer.
    pub sanitized_cases: Option<usize>,
    pub reached_full_scale: bool,
    /// The files that there was no time for.
    pub left_out: BTreeMap<Scale, u64>,
    pub too_slow: BTreeSet<Scale>,
    pub timeout: Duration,
    /// The cases in the user's own input.
    pub given: Option<usize>,
    pub standing: Standing,
}

impl Summary {
    pub fn conclude<P: Puzzle>(mut self, report: &mut Report) {
        let (cases, limit) = (self.tally.cases(), self.timeout.as_secs());
        let is_unfinished =
            interrupt::requested() || self.given.is_some_and(|given| cases < given as u64);
        if report.findings.is_empty() && cases > 0 && !is_unfinished {
            let extent = format!("{} in {}", counted(cases, "case"), counted(self.files, "file"));
            report.step("answers", Status::Passed, extent);
            if let Some(cases) = self.sanitized_cases {
                let status = if cases > 0 { Status::Passed } else { Status::Skipped };
                report.step("ASan and UBSan", status, counted(cases, "case"));
            }
            report.note(format!("Left out for lack of time: {}.", self.omissions()));
        }
        for &scale in &self.too_slow {
            report.note(match self.given {
                Some(_) => format!("Slow: the input took over {limit} s, but no small board does."),
                None => format!("Slow: a file of {} took over {limit} s, so smaller ones were used. It counts as a hang only on a small board.", describe(scale)),
            });
        }
        if self.standing == Standing::Judge {
            self.tally.coverage.rules.remove(P::CORNER);
        }
        report.puzzles.insert(P::NAME.into(), self.tally);
        report.conclude(cases, counted(cases, "case"));
        if is_unfinished && report.verdict == Verdict::Pass {
            report.verdict = Verdict::Inconclusive;
            report.headline += ", but it did not finish";
        }
    }

    fn omissions(&self) -> String {
        let left_out = self
            .left_out
            .iter()
            .map(|(&scale, &files)| format!("{} of {}", counted(files, "file"), describe(scale)));
        let unreached = (!self.reached_full_scale && self.given.is_none())
            .then(|| format!("all {}", describe(Scale::Full)));
        let omissions: Vec<String> = left_out.chain(unreached).collect();
        if omissions.is_empty() { "nothing".into() } else { omissions.join("; ") }
    }
}

fn describe(scale: Scale) -> &'static str {
    match scale {
        Scale::Small => "small boards",
        Scale::Large => "medium boards",
        Scale::Heavy => "large boards",
        Scale::Full => "worst-case boards",
    }
}
