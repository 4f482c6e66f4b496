//! The one file whose time is set against the judge's limit.

use std::time::Duration;

use banrye_core::text;
use banrye_harness::Puzzle;
use banrye_harness::generate::budget::TRIAL_CASES;
use banrye_harness::generate::trials::like_the_judges;
use banrye_harness::outcome::finding::{Finding, Kind, judge_output};
use banrye_harness::outcome::report::{Report, Status};
use banrye_harness::outcome::words::counted;

use super::input::Input;
use super::judge;
use super::program::{Mode, PATIENCE, Program, Run};
use super::symptom::Symptom;
use crate::error::Result;

const STEP: &str = "time and memory";

pub struct TimedFile<P: Puzzle> {
    pub input: Input<P>,
    /// Whether its cases are known to be ordinary. A user's own may be worst cases.
    pub is_ordinary: bool,
    limit: Duration,
    /// When a run of it is ended.
    pub cut_off: Duration,
}

impl<P: Puzzle> TimedFile<P> {
    /// The user's own input, or else one like the judge's.
    pub fn new(given: Option<Input<P>>, program: &Program) -> Self {
        let ordinary = like_the_judges::<P>();
        let input = given.unwrap_or_else(|| Input::new(ordinary.clone(), false));
        let limit = program.build.time_limit * input.cases.len().div_ceil(TRIAL_CASES) as u32;
        let cut_off = if input.is_small() { PATIENCE } else { limit * judge::LEEWAY };
        Self { is_ordinary: input.cases == ordinary, input, limit, cut_off }
    }

    /// Adds the step that says how the run compares with the limits.
    pub fn describe(&self, program: &Program, run: &Run, report: &mut Report) {
        let is_cut_off = run.symptom == Some(Symptom::Stuck);
        let time = if is_cut_off {
            format!("over {}", self.cut_off.as_secs())
        } else {
            format!("{:.2}", run.time.as_secs_f64())
        };
        let memory = run.peak_memory.div_ceil(1 << 20);
        let cases = counted(self.input.cases.len(), "case");
        let figures = format!(
            "{time} s of CPU time (the limit is {} s) and {memory} MB ({} MB), on {}",
            self.limit.as_secs(),
            judge::MEMORY >> 20,
            if self.is_ordinary {
                format!("{cases} like the judge's")
            } else {
                format!("the input's {cases}")
            },
        );
        let (status, note) = if report
            .findings
            .iter()
            .any(|saved| saved.finding.kind() == Some(Kind::TimeLimit))
        {
            (Status::Failed, "")
        } else if !is_cut_off && run.time <= self.limit {
            (Status::Passed, "")
        } else if program.build.is_handicapped {
            (
                Status::CouldNotRun,
                "It is over the time limit under CPython, but the judge runs PyPy, which is often many times faster. Install pypy3 for a verdict.",
            )
        } else if is_cut_off {
            (
                Status::CouldNotRun,
                "Slow: it did not finish this input, which may be harder than any of the judge's. Without --input, it is timed on ordinary cases.",
            )
        } else {
            (
                Status::Review,
                "Warning: it is over the time limit here, but by less than twice. The judge's machine and cases differ from these, so it may or may not pass.",
            )
        };
        report.step(STEP, status, figures);
        report.notes.extend((!note.is_empty()).then(|| note.into()));
    }

    /// The finding for a run that was cut off, if that is the solution's fault.
    pub fn finding(&self, program: &Program, run: &Run) -> Result<Option<Finding>> {
        if !self.is_ordinary {
            return Ok(None);
        }
        let Some(Slowest { case, time, is_loop }) = self.slowest(program)? else { return Ok(None) };
        if program.build.is_handicapped && !is_loop {
            return Ok(None);
        }
        let header = text::write_case(&self.input.cases[case]);
        let header = header.lines().next().unwrap_or_default();
        let case = format!("case {} (header `{header}`)", case + 1);
        let diagnosis = match time {
            None if is_loop => format!(
                "It seems to be an endless loop: {case} alone is still running after {} s, while slightly smaller ones take next to no time.",
                PATIENCE.as_secs()
            ),
            None => format!(
                "It seems to be only slow, as its time grows with the size. The slowest is {case}, at over {} s alone.",
                PATIENCE.as_secs()
            ),
            Some(time) => format!(
                "It is only slow: every case that was tried alone finishes. The slowest is {case}, at {:.2} s.",
                time.as_secs_f64()
            ),
        };
        Ok(Some(Finding {
            puzzle: P::NAME.into(),
            kind: Kind::TimeLimit.to_string(),
            bug: Kind::TimeLimit.to_string(),
            summary: format!(
                "Time limit: {} takes over {} s on {} like the judge's, and the limit is {} s",
                program.name(),
                self.cut_off.as_secs(),
                counted(self.input.cases.len(), "case"),
                self.limit.as_secs()
            ),
            input: self.input.text.clone(),
            expected: judge_output(&P::core().answers(&self.input.cases)),
            actual: run.output.text.clone(),
            minimal: false,
            notes: vec![diagnosis],
        }))
    }

    /// Times the cases alone, the smallest first, until one is cut off or they have taken long.
    /// Then the largest is tried too. `None` if the user interrupts.
    fn slowest(&self, program: &Program) -> Result<Option<Slowest>> {
        let (cases, mut times) = (&self.input.cases, Vec::<(usize, Duration)>::new());
        for (index, case) in cases.chunks(1).enumerate() {
            let start_up = times.iter().map(|&(_, time)| time).min().unwrap_or_default();
            let worked: Duration = times.iter().map(|&(_, time)| time - start_up).sum();
            if worked > PATIENCE && index + 1 < cases.len() {
                continue;
            }
            let run = program.run(Mode::Timed, &self.input.with(case), PATIENCE)?;
            if run.cancelled {
                return Ok(None);
            } else if run.symptom == Some(Symptom::Stuck) {
                // What this case should take, going by the last few and by brute force's work on each.
                let scaled = |&(other, time): &(usize, Duration)| {
                    (time - start_up)
                        .mul_f64(P::work(&case[0]) as f64 / P::work(&cases[other]).max(1) as f64)
                };
                let expected = times.iter().rev().take(3).map(scaled).max().unwrap_or_default();
                return Ok(Some(Slowest {
                    case: index,
                    time: None,
                    is_loop: expected * 10 < PATIENCE,
                }));
            }
            times.push((index, run.time));
        }
        let slowest = times.into_iter().max_by_key(|&(_, time)| time);
        Ok(slowest.map(|(case, time)| Slowest { case, time: Some(time), is_loop: false }))
    }
}

struct Slowest {
    case: usize,
    /// `None` if it was cut off.
    time: Option<Duration>,
    is_loop: bool,
}
