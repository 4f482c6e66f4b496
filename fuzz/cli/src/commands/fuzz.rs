//! `banrye fuzz`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use banrye_harness::sample::{MOST_CASES, Sample};
use banrye_harness::targets::{TARGETS, Target};
use banrye_harness::{Puzzle, regressions};

use crate::args::{self, Out};
use crate::checkout::Checkout;
use crate::console::{Console, Progress, counted};
use crate::error::{Context, Error, Result};
use crate::fuzzer::triage::Triage;
use crate::fuzzer::{self, Fuzzers, Outing};
use crate::interrupt;
use crate::process::{self, Ending, Finished};
use crate::puzzles::{PuzzleName, with_puzzle};
use crate::report::{Recorder, Status, Verdict, checkout_replay_command};

/// Run libFuzzer on all cores, and shrink what it finds (needs a checkout and cargo-fuzz)
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  banrye fuzz --time 20m\n  banrye fuzz bricks_shots --asan")]
pub struct Options {
    /// bricks_answers, bricks_shots, pinball, reader or blog_defects; all but the last if absent
    target: Option<String>,
    /// How long to fuzz, shared among the targets and not counting the build
    #[arg(long, value_name = "D", default_value = "60s", value_parser = args::duration)]
    time: Duration,
    /// Build with AddressSanitizer
    #[arg(long)]
    asan: bool,
    #[command(flatten)]
    out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let targets: Vec<&Target> = match &options.target {
        Some(name) => {
            vec![super::choose("target", name, TARGETS.iter().map(|target| (target.name, target)))?]
        }
        None => TARGETS.iter().filter(|target| target.differential).collect(),
    };
    let checkout = Checkout::find("fuzz")?;
    interrupt::listen();
    let mut recorder = Recorder::open("fuzz", &options.out.out)?;
    recorder.report.budget = format!(
        "--time {}{}",
        humantime::format_duration(options.time),
        if options.asan { " --asan" } else { "" }
    );
    let fuzzers = Fuzzers::build(
        &checkout,
        &targets.iter().map(|target| target.name).collect::<Vec<_>>(),
        options.asan,
    )?;

    let (share, mut total) = (options.time / targets.len() as u32, 0);
    for target in targets {
        if interrupt::requested() {
            recorder.report.step(target.name, Status::Skipped, "interrupted");
        } else {
            total += fuzz(&checkout, &fuzzers, target, share, &mut recorder)?;
        }
    }
    recorder.report.conclude(total, counted(total, "run"));
    recorder.finish(console)
}

/// Fuzzes one target until its time is up or it crashes. Returns the number of runs.
fn fuzz(
    checkout: &Checkout,
    fuzzers: &Fuzzers,
    target: &Target,
    time: Duration,
    recorder: &mut Recorder,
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
    let outings = run_on_all_cores(fuzzers, target.name, &corpus, &artifacts, time)?;
    let runs: u64 = outings.iter().map(|(run, _)| fuzzer::runs_in(&run.stderr)).sum();
    let rate = (runs as f64 / started.elapsed().as_secs_f64()) as u64;

    let mut status = Status::Passed;
    let triage = Triage { fuzzers, target: target.name };
    for (run, artifact) in outings {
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
        crate::console::status(format_args!("{} crashed; shrinking", target.name));
        let finding = match puzzle {
            Some(name) => with_puzzle!(name, P => triage.boards::<P>(&bytes, &run.stderr))?,
            None => triage.bytes(&artifact, &run.stderr)?,
        };
        recorder.save(finding, checkout_replay_command);
    }
    let kept = fs::read_dir(&corpus).map_or(0, Iterator::count);
    let detail = format!(
        "{}, {} a second, {} in the corpus",
        counted(runs, "run"),
        indicatif::HumanCount(rate),
        counted(kept, "input")
    );
    recorder.report.step(target.name, status, detail);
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
    target: &str,
    corpus: &Path,
    artifacts: &Path,
    time: Duration,
) -> Result<Vec<(Finished, PathBuf)>> {
    let runs: Vec<AtomicU64> =
        (0..rayon::current_num_threads()).map(|_| AtomicU64::new(0)).collect();
    let (crashed, started) = (&AtomicBool::new(false), Instant::now());
    let stamp = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    std::thread::scope(|scope| {
        let workers = runs.iter().enumerate().map(|(worker, runs)| {
            scope.spawn(move || {
                let artifact = artifacts.join(format!("crash-{stamp}-{worker}"));
                let run = Outing { corpus, artifact: &artifact, time }.run(
                    fuzzers.command(target),
                    |so_far| {
                        runs.store(so_far, Relaxed);
                        crashed.load(Relaxed)
                    },
                );
                crashed.fetch_or(artifact.exists(), Relaxed);
                Ok((run?, artifact))
            })
        });
        let workers: Vec<_> = workers.collect();
        let mut progress = Progress::new();
        while !workers.iter().all(|worker| worker.is_finished()) {
            let total: u64 = runs.iter().map(|runs| runs.load(Relaxed)).sum();
            progress.update(
                started.elapsed().div_duration_f64(time),
                format!("{target}: {}", counted(total, "run")),
            );
            std::thread::sleep(Duration::from_millis(100));
        }
        workers.into_iter().map(|worker| worker.join().expect("a worker only waits")).collect()
    })
}
