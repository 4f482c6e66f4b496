//! What a search did and did not try, and the verdict that follows.

use std::collections::{BTreeMap, BTreeSet};

use banrye_harness::generate::shape::Scale;
use banrye_harness::outcome::report::{Report, Status, Verdict};
use banrye_harness::outcome::tally::Tally;
use banrye_harness::outcome::words::counted;
use banrye_harness::{Puzzle, Standing};

use super::program::{PATIENCE, Program, Sanitizer};
use crate::process::interrupt;

const SANITIZERS: &str = "ASan and UBSan";

#[derive(Default)]
pub struct Record {
    pub tally: Tally,
    /// The answers to each file that ran to its end, by its number.
    pub answered: BTreeMap<u64, Vec<String>>,
    /// The cases that a sanitized run saw through to the right answers.
    pub sanitized_cases: usize,
    /// How each of the other sanitized runs ended.
    pub sanitizer_failures: Vec<String>,
    /// The scales at which a file ran to its end.
    pub reached: BTreeSet<Scale>,
    /// The files that there was no time for, or not enough.
    pub left_out: BTreeMap<Scale, u64>,
    pub too_slow: BTreeSet<Scale>,
}

impl Record {
    /// The steps and notes of a search that found nothing.
    pub fn describe_pass(&self, program: &Program, is_given: bool, report: &mut Report) {
        let (cases, files) =
            (counted(self.tally.cases(), "case"), counted(self.answered.len(), "file"));
        if self.tally.cases() > 0 {
            report.step("answers", Status::Passed, format!("{cases} in {files}"));
        }
        let (cases, failures) = (counted(self.sanitized_cases, "case"), &self.sanitizer_failures);
        match (&program.build.sanitizer, self.sanitized_cases, failures.first()) {
            (Sanitizer::None, ..) => {}
            (Sanitizer::Missing(why), ..) => report.step(SANITIZERS, Status::Skipped, why),
            (_, 0, Some(failure)) => report.step(SANITIZERS, Status::CouldNotRun, failure),
            (_, 0, None) => report.step(SANITIZERS, Status::Skipped, "no file ran to its end"),
            (_, _, None) => report.step(SANITIZERS, Status::Passed, cases),
            (_, _, Some(failure)) => {
                let others = counted(failures.len(), "file");
                report.step(
                    SANITIZERS,
                    Status::Review,
                    format!("{cases}, but on {others} {failure}"),
                );
            }
        }
        if !is_given {
            report.note(format!("Left out for lack of time: {}.", self.omissions()));
        }
    }

    /// `tried` is the cases in the files that led to findings.
    pub fn conclude<P: Puzzle>(mut self, standing: Standing, tried: usize, report: &mut Report) {
        for &scale in &self.too_slow {
            report.note(format!(
                "Slow: a file of {} took over {} s, so smaller ones were used. Accepted solutions can be slow on such boards too.",
                describe(scale),
                PATIENCE.as_secs()
            ));
        }
        if standing == Standing::Judge {
            self.tally.coverage.rules.remove(P::CORNER);
        }
        let cases = self.tally.cases().max(tried as u64);
        report.puzzles.insert(P::NAME.into(), self.tally);
        report.conclude(cases, counted(cases, "case"));
        if report.verdict == Verdict::Fail {
            return;
        }
        let remarks = [
            (Status::CouldNotRun, "no result"),
            (Status::Skipped, "skipped"),
            (Status::Review, "to review"),
        ];
        for (status, words) in remarks {
            report
                .headline
                .extend(report.steps_that(status).map(|steps| format!("; {words}: {steps}")));
        }
        if interrupt::requested() || report.steps_that(Status::CouldNotRun).is_some() {
            report.verdict = Verdict::Inconclusive;
        }
    }

    fn omissions(&self) -> String {
        let omission = |scale: Scale| match self.left_out.get(&scale) {
            _ if !self.reached.contains(&scale) => Some(format!("all {}", describe(scale))),
            files => Some(format!("{} of {}", counted(*files?, "file"), describe(scale))),
        };
        let scales = [Scale::Small, Scale::Large, Scale::Heavy, Scale::Full];
        let omissions: Vec<String> = scales.into_iter().filter_map(omission).collect();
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
