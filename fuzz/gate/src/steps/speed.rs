//! The gate's speed step: the CPU time of `banrye solve`, as a whole process, on each workload.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Engines, Rules, Scale, Shape, Shapes};
use banrye_process::{Finished, Job};
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, Journal, Pace, Result, Speed, Status, files};
use banrye_search::Dice;

use super::back_ends::BackEndPair;
use super::bulk::Pair;
use super::plain::PlainBuilds;
use super::statistics::measure;
use super::step::StepResult;

/// Long enough to drown out starting a process, and short enough for a pair to share its noise.
const RUN_TIME: Duration = Duration::from_millis(25);
const MOST_BYTES: usize = 40 << 20;

pub fn compare(
    pair: &Pair<'_>,
    builds: &PlainBuilds,
    puzzles: &[PuzzleName],
    threshold: f64,
    journal: &mut Journal<'_>,
) -> StepResult {
    let scratch = files::scratch()?;
    // Three fresh copies, so that the control differs from the base in all that the candidate does.
    let binaries = ["0", "1", "2"]
        .map(|name| scratch.path().join(name).with_extension(std::env::consts::EXE_EXTENSION));
    for (source, copy) in [pair.base, pair.candidate, pair.base].into_iter().zip(&binaries) {
        std::fs::copy(source, copy).or_inconclusive("copy a binary")?;
    }
    for (&puzzle, done) in puzzles.iter().zip(0..) {
        for engines in builds.back_ends(puzzle.name())?.into_iter().rev() {
            let timer = WorkloadTimer {
                binaries: &binaries,
                input: scratch.path().join("input.txt"),
                puzzle,
                engines,
                threshold,
            };
            let fraction = f64::from(done) / puzzles.len() as f64;
            if let Some(wrong) =
                with_puzzle!(puzzle, P => timer.run_workloads::<P>(fraction, journal))?
            {
                return Ok((Status::Failed, wrong));
            }
        }
    }
    Ok(conclusion(&journal.report.speed))
}

/// The step's row, from each workload's result.
pub fn conclusion(speeds: &[Speed]) -> (Status, String) {
    let those = |pace: Pace| {
        let speeds = speeds.iter().filter(|speed| speed.result == Some(pace));
        Some(speeds.map(|speed| speed.workload.as_str()).collect::<Vec<_>>().join(", "))
            .filter(|names| !names.is_empty())
    };
    match [Pace::Slower, Pace::TooNoisy, Pace::Faster].map(those) {
        [Some(slower), ..] => (Status::Failed, format!("slower on {slower}")),
        [_, Some(noisy), _] => (
            Status::CouldNotRun,
            format!("too noisy, or too near the threshold, to tell on {noisy}"),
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
    engines: BackEndPair,

    threshold: f64,
}

impl WorkloadTimer<'_> {
    /// Adds each workload's timing to the report. Returns a complaint if the candidate is wrong on one.
    fn run_workloads<P: Engines + Shapes>(
        &self,
        fraction: f64,
        journal: &mut Journal<'_>,
    ) -> Result<Option<String>> {
        for workload in P::WORKLOADS {
            let cases = self.prepare(workload)?;
            if let Some(case) = self.wrong_case::<P>(&cases)? {
                return Ok(Some(format!(
                    "{} is wrong on case {case} of the {} workload",
                    self.engines.names[1], workload.name
                )));
            }
            let mut name = String::from(workload.name);
            let back_end = self.engines.names[1].trim_start_matches("core-");
            name.extend((!self.engines.is_default).then(|| format!(" ({back_end})")));
            let time = |round: usize, binary: usize| {
                journal.progress(fraction, format_args!("{name}, round {round}"));
                Ok(self.solve(binary)?.cpu.as_secs_f64())
            };
            let speed = measure(&name, cases.len(), self.threshold, time)?;
            journal.report.speed.push(speed);
        }
        Ok(None)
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

    /// The first case, from 1, on which the two differ and `spec` does not side with the candidate.
    fn wrong_case<P: Engines>(&self, cases: &[P::Case]) -> Result<Option<usize>> {
        let (base, candidate) = (self.solve(0)?.stdout_text(), self.solve(1)?.stdout_text());
        let (mut base, mut candidate) = (base.lines(), candidate.lines());
        let lines = cases
            .iter()
            .zip(1..)
            .map(|(case, number)| (case, number, base.next(), candidate.next()));
        Ok(lines.filter(|(.., base, candidate)| base != candidate).find_map(
            |(case, number, _, candidate)| {
                let right = format!("#{number} {}", P::spec().start().solve(case).answer);
                (candidate != Some(&right)).then_some(number)
            },
        ))
    }

    fn solve(&self, binary: usize) -> Result<Finished> {
        let mut banrye = Command::new(&self.binaries[binary]);
        banrye
            .args(["solve", self.puzzle.name(), "--engine", &self.engines.names[binary % 2]])
            .arg(&self.input);
        Job { timeout: Some(Duration::from_secs(60)), ..Job::default() }
            .run(&mut banrye)?
            .or_fail("solve a workload")
    }
}
