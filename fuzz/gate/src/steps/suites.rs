//! The test files that the gate runs, of the tree that is on the stage. They run beside other work.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use banrye_process::{self as process, Finished, Job, Limits};
use banrye_report::{Error, Journal, Result, Status};

use super::builds::awaited;
use super::step::StepResult;
use crate::source::stage::Stage;

const PATIENCE: Duration = Duration::from_secs(180);
/// Nothing has vouched for the core yet, and it may take memory without end.
const MOST_MEMORY: u64 = 4 << 30;
/// A build that is killed loses its cache. One that has a cache to lose is done in about this long.
const GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum TestSuite {
    Core,
    Properties,
    Snapshots,
}

/// For each suite, its name and how cargo selects it. With just these packages, every crate has the
/// features that it has in `banrye`.
const SUITES: [(&str, &str); 3] = [
    ("core's tests", "-p banrye-core"),
    ("properties", "--release -p banrye-harness -p banrye-snapshots --test properties"),
    ("snapshot tests", "--release -p banrye-harness -p banrye-snapshots --test snapshots"),
];

pub struct Suites {
    runs: [OnceLock<Result<Finished>>; 3],
    /// Where insta lists the snapshots that it has compared.
    pub references: PathBuf,
}

impl Suites {
    /// Builds and runs them one after another, until the work is done.
    pub fn beside(stage: &Stage<'_>, seed: u64, scratch: &Path, work: impl FnOnce(&Self)) {
        let suites = Self { runs: Default::default(), references: scratch.join("references") };
        let is_done = AtomicBool::new(false);
        let cargo = |selection: &str, is_build: bool| {
            let options = if is_build { " --no-run" } else { "" };
            let (started, mut cargo) =
                (Instant::now(), stage.cargo(&format!("test {selection}{options}")).command);
            cargo.env("RUST_BACKTRACE", "0").env("BANRYE_SEED", seed.to_string());
            // Forcing a pass makes insta write every new snapshot instead of stopping at the first.
            cargo.envs([
                ("INSTA_UPDATE", "new"),
                ("INSTA_FORCE_PASS", "1"),
                ("INSTA_OUTPUT", "none"),
            ]);
            cargo.env("INSTA_WORKSPACE_ROOT", stage.root());
            cargo.env("INSTA_SNAPSHOT_REFERENCES_FILE", &suites.references);
            let watch =
                &mut |_: &File| is_done.load(Relaxed) && (!is_build || started.elapsed() > GRACE);
            let (timeout, memory) = (!is_build).then_some((PATIENCE, MOST_MEMORY)).unzip();
            let limits = Limits { memory, ..Limits::default() };
            Job { watch: Some(watch), timeout, limits, ..Job::default() }.run(&mut cargo)
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for (run, (_, selection)) in
                    suites.runs.iter().zip(SUITES).take_while(|_| !is_done.load(Relaxed))
                {
                    run.get_or_init(|| {
                        cargo(selection, true)?.or_fail("build the tests")?;
                        cargo(selection, false)
                    });
                }
            });
            work(&suites);
            is_done.store(true, Relaxed);
        });
    }

    /// How many tests passed. `None` if one failed or hung, and then the report has the log.
    pub fn passed(&self, suite: TestSuite, journal: &mut Journal<'_>) -> Result<Option<usize>> {
        let name = SUITES[suite as usize].0;
        let run =
            awaited(&self.runs[suite as usize], &format!("running the {name}"), journal.listener)?;
        let output = run.stdout_text();
        if !run.succeeded() {
            let log = run.stderr.clone() + &output;
            journal.report.exhibit(format!("Log of the {name}"), process::last_lines(&log, 60));
            return Ok(None);
        }
        let passed = |line: &str| {
            line.strip_prefix("test result: ")?.split(' ').nth(1)?.parse::<usize>().ok()
        };
        Ok(Some(output.lines().filter_map(passed).sum()))
    }

    pub fn step(&self, suite: TestSuite, journal: &mut Journal<'_>) -> StepResult {
        match self.passed(suite, journal)? {
            None => Ok((Status::Failed, "one fails or hangs".into())),
            Some(0) => Err(Error::Inconclusive("no test ran".into())),
            Some(passed) => Ok((Status::Passed, format!("{passed} hold"))),
        }
    }
}
