//! The gate's speed step: the CPU time of `banrye solve`, as a whole process, on each workload.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::generate::dice::Dice;
use banrye_harness::generate::shape::{Scale, Shape};
use banrye_harness::outcome::report::{Report, Speed, Status};
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::puzzles::engine::Engine;
use banrye_harness::{Puzzle, with_puzzle};

use super::statistics::{ROUNDS, is_slower, summarize};
use super::step::Outcome;
use crate::error::{Context, Result};
use crate::files;
use crate::process::{Finished, Job};

/// Long enough to drown out starting a process, and short enough for a pair to share its noise.
const RUN_TIME: Duration = Duration::from_millis(40);
const MOST_BYTES: usize = 40 << 20;

pub fn compare(base: &Path, candidate: &Path, threshold: f64, report: &mut Report) -> Outcome {
    let scratch = files::scratch()?;
    // Three fresh copies, so that the control differs from the base in all that the candidate does.
    let binaries = ["0", "1", "2"].map(|name| scratch.path().join(name));
    for (source, copy) in [base, candidate, base].into_iter().zip(&binaries) {
        std::fs::copy(source, copy).or_inconclusive("copy a binary")?;
    }
    let race = Race { binaries, input: scratch.path().join("input.txt"), threshold };
    for name in PuzzleName::ALL {
        if let Some(wrong) = with_puzzle!(name, P => race.run_workloads::<P>(report))? {
            return Ok((Status::Failed, wrong));
        }
    }
    let slower: Vec<&str> = report
        .speed
        .iter()
        .filter(|speed| speed.slower)
        .map(|speed| speed.workload.as_str())
        .collect();
    let mean = report.speed.iter().map(|speed| speed.candidate.median.ln()).sum::<f64>()
        / report.speed.len() as f64;
    Ok(match slower.as_slice() {
        [] => (
            Status::Passed,
            format!("none is slower; the geometric mean of the ratios is {:.3}", mean.exp()),
        ),
        slower => (Status::Failed, format!("slower on {}", slower.join(", "))),
    })
}

struct Race {
    /// The base, the candidate, and the base again.
    binaries: [PathBuf; 3],
    input: PathBuf,
    threshold: f64,
}

impl Race {
    /// Adds each workload's timing to the report. Returns a complaint if the candidate is wrong on one.
    fn run_workloads<P: Puzzle>(&self, report: &mut Report) -> Result<Option<String>> {
        for workload in P::WORKLOADS {
            let cases = self.prepare(workload)?;
            if let Some(case) = self.wrong_case::<P>(&cases)? {
                return Ok(Some(format!(
                    "wrong on case {case} of `banrye gen {} --shape {} --cases {case}`",
                    P::NAME,
                    workload.name
                )));
            }
            let first = self.measure::<P>(workload.name, cases.len())?;
            // A slowdown counts only if a second measurement agrees.
            report.speed.push(if first.slower {
                self.measure::<P>(workload.name, cases.len())?
            } else {
                first
            });
        }
        Ok(None)
    }

    /// Writes an input that takes the base about `RUN_TIME`. No case repeats, or the branch predictor would learn it.
    fn prepare<P: Puzzle>(&self, workload: &Shape<P>) -> Result<Vec<P::Case>> {
        let (mut cases, mut wanted) = (Vec::new(), 20);
        loop {
            cases.extend((cases.len()..wanted).map(|number| {
                (workload.generate)(&mut Dice::seeded(1, number as u64), Scale::Full)
            }));
            let input = text::write(&cases);
            files::write(&self.input, &input)?;
            let shortfall = RUN_TIME
                .div_duration_f64(self.solve::<P>(0)?.cpu)
                .min(MOST_BYTES as f64 / input.len() as f64);
            if shortfall < 1.25 {
                return Ok(cases);
            }
            wanted = (cases.len() as f64 * shortfall) as usize;
        }
    }

    /// The first case, from 1, on which the two differ and `spec` does not side with the candidate.
    fn wrong_case<P: Puzzle>(&self, cases: &[P::Case]) -> Result<Option<usize>> {
        let (base, candidate) =
            (self.solve::<P>(0)?.stdout_text(), self.solve::<P>(1)?.stdout_text());
        let (mut base, mut candidate) = (base.lines(), candidate.lines());
        let mut lines = cases
            .iter()
            .zip(1..)
            .map(|(case, number)| (case, number, base.next(), candidate.next()));
        Ok(lines.find(|(.., base, candidate)| base != candidate).and_then(
            |(case, number, _, candidate)| {
                let right = format!("#{number} {}", Engine::<P>::spec().start().solve(case).answer);
                (candidate != Some(&right)).then_some(number)
            },
        ))
    }

    fn measure<P: Puzzle>(&self, workload: &str, cases: usize) -> Result<Speed> {
        let mut rounds = [[0.0; 3]; ROUNDS];
        for (round, times) in rounds.iter_mut().enumerate() {
            // The order rotates, so that none always runs first.
            for binary in (round..round + 3).map(|turn| turn % 3) {
                times[binary] = self.solve::<P>(binary)?.cpu.as_secs_f64();
            }
        }
        let [candidate, control] =
            [1, 2].map(|binary| summarize(rounds.map(|times| times[binary] / times[0])));
        let base_microseconds = summarize(rounds.map(|times| times[0])).median * 1e6 / cases as f64;
        Ok(Speed {
            workload: workload.into(),
            base_microseconds,
            candidate,
            control,
            slower: is_slower(candidate, control, self.threshold),
        })
    }

    fn solve<P: Puzzle>(&self, binary: usize) -> Result<Finished> {
        let job = Job { timeout: Some(Duration::from_secs(60)), ..Job::default() };
        job.run(Command::new(&self.binaries[binary]).args(["solve", P::NAME]).arg(&self.input))?
            .or_fail("solve a workload")
    }
}
