//! What a search did and did not try, and the verdict that follows.

use std::collections::{BTreeMap, BTreeSet};

use banrye_harness::{Rules, Scale, Standing};
use banrye_process::interrupt;
use banrye_report::{Report, Status, Tally, Verdict, counted};

use crate::output::Answers;
use crate::program::{PATIENCE, Program, Sanitizer};

/// The fewest cases that a pass rests on. One of them must be of full size.
pub const FLOOR: u64 = 200;
const SANITIZERS: &str = "ASan and UBSan";

#[derive(Default)]
pub struct Record {
    pub tally: Tally,
    pub full_size_cases: usize,
    /// Failures that were seen, but could not be pinned on the solution.
    pub unconfirmed: Vec<String>,
    /// How it failed on each of the user's files that it passes once that is in the judge's layout.
    pub layout_failures: Vec<String>,
    /// The answers to each file that ran to its end, by its number.
    pub answered: BTreeMap<u64, Answers>,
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
        if !is_given && (self.tally.cases() < FLOOR || self.full_size_cases == 0) {
            let full_size = self.full_size_cases;
            report.step(
                "answers",
                Status::CouldNotRun,
                format!("only {cases}, {full_size} of them at full size"),
            );
            report.note(format!("Too little was tried: a pass needs {FLOOR} cases, with one at full size. Give it a longer --time."));
        } else if self.tally.cases() > 0 {
            report.step("answers", Status::Passed, format!("{cases} in {files}"));
        }
        if let Some(failure) = self.layout_failures.first() {
            report.step("the input's layout", Status::Review, failure);
            report.note("The input has what the judge never gives, such as a comment, a byte order mark or another layout. The solution fails on it as it is, and is right on the same cases in the judge's layout.");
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
                    Status::CouldNotRun,
                    format!("{cases}, but on {others} {failure}"),
                );
            }
        }
        if let Some(omissions) = self.omissions().filter(|_| !is_given) {
            report.note(format!("Left out for lack of time: {omissions}."));
        }
    }

    /// `tried` is the cases in the files that led to findings.
    pub fn conclude<P: Rules>(mut self, standing: Standing, tried: usize, report: &mut Report) {
        if let Some(failure) = self.unconfirmed.first() {
            report.step("confirming a failure", Status::CouldNotRun, failure);
        }
        if let Some(&scale) = self.too_slow.first() {
            report.step(
                "slow boards",
                Status::Review,
                format!("a file of {} was cut off unchecked", describe(scale)),
            );
        }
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

    fn omissions(&self) -> Option<String> {
        let omission = |scale: Scale| match self.left_out.get(&scale) {
            _ if !self.reached.contains(&scale) => Some(format!("all {}", describe(scale))),
            files => Some(format!("{} of {}", counted(*files?, "file"), describe(scale))),
        };
        let scales = [Scale::Small, Scale::Large, Scale::Heavy, Scale::Full];
        let omissions: Vec<String> = scales.into_iter().filter_map(omission).collect();
        (!omissions.is_empty()).then(|| omissions.join("; "))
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
