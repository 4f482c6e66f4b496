//! Runs libFuzzer on all cores, target by target.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use banrye_harness::generate::sample::{MOST_CASES, Sample};
use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::report::Status;
use banrye_harness::outcome::words::{counted, number};
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::run::regressions;
use banrye_harness::run::targets::Target;
use banrye_harness::{Puzzle, with_puzzle};

use super::build::Fuzzers;
use super::triage::Triage;
use super::worker::{Worker, runs_in};
use crate::error::{Context, Error, Result};
use crate::process::{self, Ending, Finished, interrupt};
use crate::source::checkout::Checkout;

pub struct Plan<'p> {
    pub targets: Vec<&'p Target>,
    /// Shared among the targets, and not counting the build.
    pub time: Duration,
    pub asan: bool,
}

/// Fuzzes each target, and gives the journal's report its verdict.
pub fn run(checkout: &Checkout, plan: &Plan<'_>, journal: &mut Journal<'_>) -> Result<()> {
    let asan = if plan.asan { " --asan" } else { "" };
    journal.report.budget = format!("--time {}{asan}", humantime::format_duration(plan.time));
    let names: Vec<&str> = plan.targets.iter().map(|target| target.name).collect();
    let fuzzers = Fuzzers::build(checkout, &names, plan.asan, journal.listener)?;

    let (share, mut total) = (plan.time / plan.targets.len() as u32, 0);
    for target in &plan.targets {
        if interrupt::requested() {
            journal.report.step(target.name, Status::Skipped, "interrupted");
        } else {
            total += fuzz(checkout, &fuzzers, target, share, journal)?;
        }
    }
    journal.report.conclude(total, counted(total, "run"));
    Ok(())
}

/// Fuzzes one target until its time is up or it crashes. Returns the number of runs.
fn fuzz(
    checkout: &Checkout,
    fuzzers: &Fuzzers,
    target: &Target,
    time: Duration,
    journal: &mut Journal<'_>,
) -> Result<u64> {
    let [corpus, artifacts] =
        ["corpus", "artifacts"].map(|kind| checkout.root.join("fuzz").join(kind).join(target.name));
    let puzzle = target.puzzle.and_then(PuzzleName::parse);
    let seeds = match puzzle {
        Some(name) => with_puzzle!(name, P => board_seeds::<P>()),
        None => regressions::FILES.iter().map(|(_, _, bytes)| bytes.to_vec()).collect(),
    };
    prepare(&corpus, &artifacts, &seeds)
        .or_inconclusive(format_args!("write to {}", corpus.display()))?;

    let started = Instant::now();
    let workers = run_on_all_cores(fuzzers, target, &corpus, &artifacts, time, journal)?;
    let runs: u64 = workers.iter().map(|(run, _)| runs_in(&run.stderr)).sum();
    let rate = (runs as f64 / started.elapsed().as_secs_f64()) as u64;

    let mut status = Status::Passed;
    let triage = Triage { fuzzers, target: target.name };
    for (run, artifact) in workers {
        let Ok(bytes) = fs::read(&artifact) else {
            if !run.succeeded() && run.ending != Ending::Stopped {
                let log = process::last_lines(&run.stderr, 20);
                return Err(Error::Inconclusive(format!(
                    "{} ended without saving an input:\n{log}",
                    target.name
                )));
            }
            continue;
        };
        status = Status::Failed;
        journal.status(format_args!("{} crashed; shrinking", target.name));
        let finding = match puzzle {
            Some(name) => with_puzzle!(name, P => triage.boards::<P>(&bytes, &run.stderr))?,
            None => triage.bytes(&artifact, &run.stderr)?,
        };
        journal.found(finding);
    }
    let kept = fs::read_dir(&corpus).map_or(0, Iterator::count);
    let detail = format!(
        "{}, {} a second, {} in the corpus",
        counted(runs, "run"),
        number(rate),
        counted(kept, "input")
    );
    journal.report.step(target.name, status, detail);
    Ok(runs)
}

fn board_seeds<P: Puzzle>() -> Vec<Vec<u8>> {
    regressions::load::<P>()
        .0
        .iter()
        .flat_map(|file| file.chunks(MOST_CASES).map(Sample::<P>::encode))
        .collect()
}

fn prepare(corpus: &Path, artifacts: &Path, seeds: &[Vec<u8>]) -> std::io::Result<()> {
    fs::create_dir_all(corpus)?;
    fs::create_dir_all(artifacts)?;
    seeds
        .iter()
        .enumerate()
        .try_for_each(|(index, seed)| fs::write(corpus.join(format!("regression-{index}")), seed))
}

/// One libFuzzer per core on a shared corpus. The first to crash stops the rest, which would
/// only meet the same bug. Returns each one's run and the path of its artifact, if it left one.
fn run_on_all_cores(
    fuzzers: &Fuzzers,
    target: &Target,
    corpus: &Path,
    artifacts: &Path,
    time: Duration,
    journal: &Journal<'_>,
) -> Result<Vec<(Finished, PathBuf)>> {
    let runs: Vec<AtomicU64> =
        (0..rayon::current_num_threads()).map(|_| AtomicU64::new(0)).collect();
    let (crashed, started) = (&AtomicBool::new(false), Instant::now());
    let stamp = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    std::thread::scope(|scope| {
        let workers = runs.iter().enumerate().map(|(worker, runs)| {
            scope.spawn(move || {
                let artifact = artifacts.join(format!("crash-{stamp}-{worker}"));
                let run =
                    Worker { corpus, artifact: &artifact, time, is_guided: target.is_guided() }
                        .run(fuzzers.command(target.name), |so_far| {
                            runs.store(so_far, Relaxed);
                            crashed.load(Relaxed)
                        });
                crashed.fetch_or(artifact.exists(), Relaxed);
                Ok((run?, artifact))
            })
        });
        let workers: Vec<_> = workers.collect();
        while !workers.iter().all(|worker| worker.is_finished()) {
            let total: u64 = runs.iter().map(|runs| runs.load(Relaxed)).sum();
            journal.progress(
                started.elapsed().div_duration_f64(time),
                format!("{}: {}", target.name, counted(total, "run")),
            );
            std::thread::sleep(Duration::from_millis(100));
        }
        workers.into_iter().map(|worker| worker.join().expect("a worker only waits")).collect()
    })
}
