//! The gate's speed step: the CPU time of `banrye solve`, as a whole process, on each workload.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Rules, Scale, Shape, Shapes};
use banrye_probe::back_ends::DEFAULT;
use banrye_process::{Finished, Job, Limits};
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, Journal, Pace, Result, Speed, Status, files};
use banrye_search::Dice;

use super::statistics::measure;
use super::step::StepResult;
use banrye_steer::launch::Program;
use banrye_steer::pair::counterpart;

/// Long enough to drown out starting a process, and short enough for a pair to share its noise.
const RUN_TIME: Duration = Duration::from_millis(25);
const MOST_BYTES: usize = 40 << 20;

/// Both arrays have the base first. The probes say which back ends each side has, since this
/// program may be older than the change. `is_spared` tells the back ends on which none of it runs.
pub fn compare(
    [base, candidate]: [&Path; 2],
    probes: [&Program; 2],
    puzzles: &[PuzzleName],
    is_spared: &dyn Fn(PuzzleName, &str) -> bool,
    threshold: f64,
    journal: &mut Journal<'_>,
) -> StepResult {
    let scratch = files::scratch()?;
    // Three fresh copies, so that the control differs from the base in all that the candidate does.
    let binaries = ["0", "1", "2"]
        .map(|name| scratch.path().join(name).with_extension(std::env::consts::EXE_EXTENSION));
    for (source, copy) in [base, candidate, base].into_iter().zip(&binaries) {
        std::fs::copy(source, copy).or_inconclusive("copy a binary")?;
    }
    let mut spared = Vec::new();
    for (&puzzle, done) in puzzles.iter().zip(0..) {
        let [theirs, ours] = probes.map(|it| it.back_ends(puzzle.name()));
        for (&name, is_default) in
            ours.iter().rev().zip([true].into_iter().chain(std::iter::repeat(false)))
        {
            let engines = [if is_default { DEFAULT } else { counterpart(&theirs, name) }, name];
            let timer = WorkloadTimer {
                binaries: &binaries,
                input: scratch.path().join("input.txt"),
                puzzle,
                engines,
                is_default,
                threshold,
            };
            let fraction = f64::from(done) / puzzles.len() as f64;
            let first = journal.report.speed.len();
            with_puzzle!(puzzle, P => timer.run_workloads::<P>(fraction, journal))?;
            if !is_default && is_spared(puzzle, name) {
                spared.extend(journal.report.speed[first..].iter().map(|it| it.workload.clone()));
            }
        }
    }
    Ok(conclusion(&journal.report.speed, &spared))
}

/// The step's row, from each workload's result. Code that has only moved can take a sixth longer on some
/// processors, so the `spared` workloads, which run no changed line, are never held against the change.
pub fn conclusion(speeds: &[Speed], spared: &[String]) -> (Status, String) {
    let those = |(pace, is_spared): (Pace, bool)| {
        let is_one =
            |it: &&Speed| it.result == Some(pace) && spared.contains(&it.workload) == is_spared;
        Some(Vec::from_iter(speeds.iter().filter(is_one).map(|it| it.workload.as_str())).join(", "))
            .filter(|names| !names.is_empty())
    };
    let doubted = [(Pace::Slower, true), (Pace::TooNoisy, true)].map(those);
    let doubted = Vec::from_iter(doubted.into_iter().flatten()).join(", ");
    match [Pace::Slower, Pace::TooNoisy, Pace::Faster].map(|pace| those((pace, false))) {
        [Some(slower), ..] => (Status::Failed, format!("slower on {slower}")),
        [_, Some(noisy), _] => (
            Status::CouldNotRun,
            format!("too noisy, or too near the threshold, to tell on {noisy}"),
        ),
        _ if !doubted.is_empty() => (
            Status::Review,
            format!("not shown to be level on {doubted}, where no changed line runs"),
        ),
        [.., Some(faster)] => (Status::Passed, format!("faster on {faster}; none is slower")),
        _ => (Status::Passed, "level on every workload".into()),
    }
}

struct WorkloadTimer<'r> {
    /// The base, the candidate, and the base again.
    binaries: &'r [PathBuf; 3],
    input: PathBuf,
    puzzle: PuzzleName,
    /// The base's, and the candidate's.
    engines: [&'r str; 2],
    is_default: bool,

    threshold: f64,
}

impl WorkloadTimer<'_> {
    /// Adds each workload's timing to the report.
    fn run_workloads<P: Shapes>(&self, fraction: f64, journal: &mut Journal<'_>) -> Result<()> {
        for workload in P::WORKLOADS {
            let cases = self.prepare(workload)?;

            let mut name = String::from(workload.name);
            let back_end = self.engines[1].trim_start_matches("core-");
            name.extend((!self.is_default).then(|| format!(" ({back_end})")));
            let time = |round: usize, binary: usize| {
                journal.progress(fraction, format_args!("{name}, round {round}"));
                Ok(self.solve(binary)?.cpu.as_secs_f64())
            };
            let speed = measure(&name, cases.len(), self.threshold, time)?;
            journal.report.speed.push(speed);
        }
        Ok(())
    }

    /// Writes an input that takes the base about `RUN_TIME`. No case repeats, or the branch predictor would learn it.
    fn prepare<P: Rules>(&self, workload: &Shape<P>) -> Result<Vec<P::Case>> {
        let (mut cases, mut wanted) = (Vec::new(), 20);
        loop {
            cases.extend((cases.len()..wanted).map(|number| {
                (workload.generate)(&mut Dice::seeded(1, number as u64), Scale::Full)
            }));
            let input = text::write(&cases);
            files::write(&self.input, &input)?;
            let shortfall = RUN_TIME
                .div_duration_f64(self.solve(0)?.cpu)
                .min(MOST_BYTES as f64 / input.len() as f64);
            if shortfall < 1.25 {
                return Ok(cases);
            }
            wanted = (cases.len() as f64 * shortfall) as usize;
        }
    }

    fn solve(&self, binary: usize) -> Result<Finished> {
        let mut banrye = Command::new(&self.binaries[binary]);
        banrye
            .args(["solve", self.puzzle.name(), "--engine", self.engines[binary % 2]])
            .arg(&self.input);
        let limits = Limits { is_bare: true, ..Limits::default() };
        Job { timeout: Some(Duration::from_secs(60)), limits, ..Job::default() }
            .run(&mut banrye)?
            .or_fail("solve a workload")
    }
}
