//! Runs libFuzzer on all cores, target by target.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use banrye_process::{self as process, Ending, Finished, interrupt};
use banrye_puzzles::Target;
use banrye_report::{Context, Error, Journal, Point, Result, Status, counted, number};

use super::build::Fuzzers;
use super::worker::{Worker, read_log};
use super::{corpus, triage};
use crate::{Checkout, coverage};

/// What `banrye fuzz` is asked to do.
pub struct FuzzPlan {
    /// They run one after another, each on all cores.
    pub targets: Vec<Target>,
    /// Shared among the targets, and not counting the build.
    pub time: Duration,
    /// Whether to build with AddressSanitizer.
    pub asan: bool,
    /// Holds a folder for each target.
    pub corpus: PathBuf,
    /// `None` lets libFuzzer pick one.
    pub seed: Option<u32>,
    /// Whether to end by counting the core's lines.
    pub coverage: bool,
}

/// Fuzzes each target, and gives the journal's report its verdict.
pub fn run(checkout: &Checkout, plan: &FuzzPlan, journal: &mut Journal<'_>) -> Result<()> {
    let asan = if plan.asan { " --asan" } else { "" };
    journal.report.budget = format!("--time {}{asan}", humantime::format_duration(plan.time));
    journal.report.seed = plan.seed.map(u64::from);

    let fuzzers = Fuzzers::build(checkout, &plan.targets, plan.asan, journal.listener)?;

    for &target in &plan.targets {
        let artifacts = checkout.root.join("fuzz/artifacts").join(target.name());
        let campaign = TargetRun { fuzzers: &fuzzers, plan, target, artifacts };
        // One target's trouble must not cost the others' results.
        match (!interrupt::requested()).then(|| campaign.run(journal)) {
            None => journal.report.step(target.name(), Status::Skipped, "interrupted"),
            Some(Err(error)) => journal.report.could_not_run(target.name(), &error),
            Some(Ok(())) => {}
        }
    }
    if plan.coverage
        && !interrupt::requested()
        && let Err(error) = coverage::add_step(checkout, &plan.corpus, journal)
    {
        journal.report.could_not_run("line coverage", &error);
    }
    journal.report.conclude_runs();

    Ok(())
}

/// One target's turn.
struct TargetRun<'c> {
    fuzzers: &'c Fuzzers,
    plan: &'c FuzzPlan,
    target: Target,
    /// Where failing inputs are written.
    artifacts: PathBuf,
}

impl TargetRun<'_> {
    /// Fuzzes until the time is up or the target crashes.
    fn run(&self, journal: &mut Journal<'_>) -> Result<()> {
        let name = self.target.name();
        corpus::seed(self.target, &self.plan.corpus.join(name))?;
        fs::create_dir_all(&self.artifacts)
            .or_inconclusive(format_args!("write to {}", self.artifacts.display()))?;
        journal.status(format_args!("Fuzzing {name}"));

        let started = Instant::now();
        let workers = self.run_on_all_cores(started, journal)?;
        let end = together(
            started,
            workers.iter().map(|(run, _)| read_log(&run.stderr, Point::default())),
        );
        journal.report.observe(name, end);
        let mut status = Status::Passed;
        for (run, artifact) in workers {
            // The other workers were stopped by the first crash, or met the same bug.
            if artifact.exists() && status == Status::Passed {
                status = Status::Failed;
                journal.status(format_args!("{name} crashed; shrinking"));
                journal.found(triage::crash(self.fuzzers, self.target, &artifact, &run.stderr)?);
            } else if !artifact.exists() && !run.succeeded() && run.ending != Ending::Stopped {
                return Err(Error::Inconclusive(format!(
                    "it ended without saving an input:\n{}",
                    process::last_lines(&run.stderr, 20)
                )));
            }
        }
        let rate = number((end.runs as f64 / end.seconds) as u64);
        journal.report.step(name, status, format!("{}, {rate} a second", counted(end.runs, "run")));
        Ok(())
    }

    /// One libFuzzer per core on a shared corpus. The first to crash stops the rest, which would
    /// only meet the same bug. Returns each one's run, and where it left any failing input.
    fn run_on_all_cores(
        &self,
        started: Instant,
        journal: &mut Journal<'_>,
    ) -> Result<Vec<(Finished, PathBuf)>> {
        let points: Vec<Mutex<Point>> =
            (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        let (crashed, stamp) = (
            &AtomicBool::new(false),
            std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis(),
        );
        let time = self.plan.time / self.plan.targets.len() as u32;
        let (corpus, is_guided) =
            (&self.plan.corpus.join(self.target.name()), self.target.is_guided());
        std::thread::scope(|scope| {
            let workers = points.iter().zip(0..).map(|(point, worker)| {
                scope.spawn(move || {
                    let artifact = self.artifacts.join(format!("crash-{stamp}-{worker}"));
                    let run = Worker { corpus, artifact: &artifact, time, is_guided }.run(
                        self.fuzzer(worker),
                        |now| {
                            *point.lock().expect("no holder panics") = now;
                            crashed.load(Relaxed)
                        },
                    );
                    crashed.fetch_or(artifact.exists(), Relaxed);
                    Ok((run?, artifact))
                })
            });
            let workers: Vec<_> = workers.collect();
            while !workers.iter().all(|worker| worker.is_finished()) {
                let now = together(
                    started,
                    points.iter().map(|point| *point.lock().expect("no holder panics")),
                );
                let line = journal.report.observe(self.target.name(), now).to_string();
                journal.progress(started.elapsed().div_duration_f64(time), line);
                std::thread::sleep(Duration::from_millis(100));
            }
            workers.into_iter().map(|worker| worker.join().expect("a worker only waits")).collect()
        })
    }

    fn fuzzer(&self, worker: u32) -> Command {
        let mut fuzzer = self.fuzzers.command(self.target.name());
        // libFuzzer takes 0 for no seed.
        let seed = self.plan.seed.map(|seed| seed.wrapping_add(worker << 24).max(1));
        fuzzer.args(seed.map(|seed| format!("-seed={seed}")));
        fuzzer
    }
}

/// Workers read each other's inputs, so the furthest one stands for all.
fn together(started: Instant, points: impl Iterator<Item = Point>) -> Point {
    let sum = |sum: Point, point: Point| Point {
        runs: sum.runs + point.runs,
        edges: sum.edges.max(point.edges),
        features: sum.features.max(point.features),
        corpus: sum.corpus.max(point.corpus),
        ..sum
    };
    points.fold(Point { seconds: started.elapsed().as_secs_f64(), ..Point::default() }, sum)
}
