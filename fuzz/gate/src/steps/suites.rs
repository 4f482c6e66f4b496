//! The test files that the gate runs, of the tree that is on the stage.

use std::ffi::OsStr;
use std::fs::File;
use std::time::{Duration, Instant};

use banrye_process::{self as process, Job};
use banrye_report::{Error, Journal, Result, Status};

use super::step::StepResult;
use crate::source::cargo::Cargo;
use crate::source::stage::Stage;

const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Clone, Copy)]
pub enum TestSuite {
    Core,
    Properties,
    Snapshots,
}

impl TestSuite {
    fn cargo(self, stage: &Stage<'_>, options: &str) -> Cargo {
        // With just these packages, every crate has the features that it has in `banrye`.
        let shared = "--release -p banrye-harness -p banrye-snapshots --test";
        let selection = match self {
            Self::Core => "-p banrye-core".into(),
            Self::Properties => format!("{shared} properties"),
            Self::Snapshots => format!("{shared} snapshots"),
        };
        let mut cargo = stage.cargo(&format!("test {selection}{options}"));
        cargo.command.env("RUST_BACKTRACE", "0");
        cargo
    }

    pub fn build(self, stage: &Stage<'_>) -> Cargo {
        self.cargo(stage, " --no-run")
    }

    /// How many tests passed. `None` if one failed or hung, and then the report has the log.
    pub fn run(
        self,
        stage: &Stage<'_>,
        variables: &[(&str, &OsStr)],
        journal: &mut Journal<'_>,
    ) -> Result<Option<usize>> {
        self.build(stage).run("build the tests", journal.listener)?;
        let started = Instant::now();
        let watch = &mut |_: &File| {
            journal.progress(started.elapsed().div_duration_f64(PATIENCE), "running the tests");
            false
        };
        let run = Job { watch: Some(watch), timeout: Some(PATIENCE), ..Job::default() }
            .run(self.cargo(stage, "").command.envs(variables.iter().copied()))?;
        let output = run.stdout_text();
        if !run.succeeded() {
            let name = ["core's tests", "properties", "snapshot tests"][self as usize];
            let log = run.stderr + &output;
            journal.report.exhibit(format!("Log of the {name}"), process::last_lines(&log, 60));
            return Ok(None);
        }
        let passed = |line: &str| {
            line.strip_prefix("test result: ")?.split(' ').nth(1)?.parse::<usize>().ok()
        };
        Ok(Some(output.lines().filter_map(passed).sum()))
    }

    pub fn step(self, stage: &Stage<'_>, seed: u64, journal: &mut Journal<'_>) -> StepResult {
        match self.run(stage, &[("BANRYE_SEED", seed.to_string().as_ref())], journal)? {
            None => Ok((Status::Failed, "one fails or hangs".into())),
            Some(0) => Err(Error::Inconclusive("no test ran".into())),
            Some(passed) => Ok((Status::Passed, format!("{passed} hold"))),
        }
    }
}
