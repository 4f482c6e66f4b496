//! The gate's steps, in order.

use std::path::{Path, PathBuf};

use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::report::{Report, Status};

use super::step::{Outcome, Plan};
use super::{snapshots, speed};
use crate::error::{Error, Result};
use crate::libfuzzer;
use crate::process::{self, Job, interrupt, unix};
use crate::source::stage::Stage;
use crate::source::tree::{self, Tree};

pub struct Gate<'g, 'l> {
    pub plan: &'g Plan,
    pub stage: Stage,
    pub journal: &'g mut Journal<'l>,
}

impl Gate<'_, '_> {
    pub fn run(&mut self, base: &Tree, candidate: &Tree) {
        let Some(base_binary) = self.build("the base", |stage| stage.binary(base)) else { return };
        // It is built first so that the stage is left holding the candidate, for its tests.
        let hybrid = base.with_core_of(candidate);
        let base_harness = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            self.journal.status("Building the base's harness around the new core");
            self.stage.binary(&hybrid)
        });
        let Some(binary) = self.build("the working tree", |stage| stage.load(candidate)) else {
            return;
        };

        self.step("regression cases and verify", |gate| gate.campaign(&binary, &["verify"]));
        self.step("the base's harness", |gate| match base_harness {
            None => Ok((gate.journal.report.steps[0].status, "the same as above, since only the core changed".into())),
            Some(Ok(binary)) => gate.campaign(&binary, &["verify"]),
            Some(Err(_)) if gate.plan.accept_api_change => Ok((Status::Skipped, "it does not compile against the new core, which was accepted".into())),
            Some(Err(error)) => Err(Error::Inconclusive(format!("it does not compile against the new core; --accept-api-change goes on without it\n{error}"))),
        });
        self.step("properties", Self::properties);
        let is_wrong = self.journal.report.steps.iter().any(|step| step.status == Status::Failed);
        self.step("snapshots", |gate| snapshots::check(&gate.stage, &mut gate.journal.report));
        let pointless = || Ok((Status::Skipped, "the change is wrong already".into()));
        self.step("libFuzzer", |gate| if is_wrong { pointless() } else { gate.fuzz(&binary) });
        self.step("speed", |gate| {
            let threshold = gate.plan.threshold;
            if is_wrong {
                pointless()
            } else {
                speed::compare(&base_binary, &binary, threshold, &mut gate.journal.report)
            }
        });
    }

    fn build(
        &mut self,
        what: &str,
        build: impl FnOnce(&Stage) -> Result<PathBuf>,
    ) -> Option<PathBuf> {
        self.journal.status(format_args!("Building {what}"));
        build(&self.stage)
            .map_err(|error| self.journal.report.could_not_run(&format!("building {what}"), &error))
            .ok()
    }

    fn step(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Outcome) {
        if interrupt::requested() {
            return self.journal.report.step(name, Status::CouldNotRun, "interrupted");
        }
        self.journal.status(format_args!("Running: {name}"));
        match work(self) {
            _ if interrupt::requested() => {
                self.journal.report.step(name, Status::CouldNotRun, "interrupted")
            }
            Ok((status, detail)) => self.journal.report.step(name, status, detail),
            Err(error) => self.journal.report.could_not_run(name, &error),
        }
    }

    /// Runs a command of a freshly built `banrye`, and takes over its findings.
    fn campaign(&mut self, binary: &Path, arguments: &[&str]) -> Outcome {
        let out = crate::files::scratch()?;
        let mut banrye = self.stage.command(binary);
        let run = Job { graceful: true, ..Job::default() }
            .run(banrye.args(arguments).arg("--out").arg(out.path()))?;
        if let (None, process::Ending::Exited(status)) = (run.exit_code(), run.ending) {
            self.journal
                .report
                .exhibit(format!("Log of {}", arguments[0]), process::last_lines(&run.stderr, 20));
            return Ok((Status::Failed, format!("it died of {}", unix::describe(status))));
        }
        let run = if run.exit_code() == Some(1) {
            run
        } else {
            run.or_fail(&format!("run {}", arguments[0]))?
        };
        let report =
            Report::load(out.path()).map_err(|error| Error::Inconclusive(error.to_string()))?;
        for saved in report.findings {
            self.journal.found(saved.finding);
        }
        if self.journal.report.puzzles.is_empty() {
            self.journal.report.puzzles = report.puzzles;
        }
        Ok((if run.succeeded() { Status::Passed } else { Status::Failed }, report.headline))
    }

    fn properties(&mut self) -> Outcome {
        let run = self.stage.test("properties", &[])?;
        let output = run.stdout_text();
        let passed = output
            .lines()
            .filter(|line| line.starts_with("test ") && line.ends_with(" ok"))
            .count();
        if !run.succeeded() {
            self.journal
                .report
                .exhibit("Log of the properties".into(), process::last_lines(&output, 60));
            return Ok((Status::Failed, "a property fails or hangs".into()));
        }
        if passed == 0 {
            return Err(Error::Inconclusive("no property ran".into()));
        }
        Ok((Status::Passed, format!("{passed} hold")))
    }

    fn fuzz(&mut self, binary: &Path) -> Outcome {
        if !libfuzzer::is_installed() {
            return Ok((Status::Skipped, "cargo-fuzz is not installed".into()));
        }
        self.campaign(
            binary,
            &["fuzz", "--time", &humantime::format_duration(self.plan.fuzz_time).to_string()],
        )
    }
}
