//! Turns a suspect file into a shrunk and confirmed finding.

use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::outcome::finding::{Finding, Kind, judge_output};
use banrye_harness::puzzles::engine::Engine;
use banrye_harness::shrink::{self, Shrinker};
use banrye_harness::{Puzzle, Standing};
use rayon::prelude::*;

use super::program::{Mode, Program, Run};
use super::search::Suspect;
use super::symptom::Symptom;
use crate::error::{Error, Result};
use crate::process::{self, interrupt};

/// Only a fault that needs a huge board, or many cases, comes near this.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// No working program is slow on a case with up to this many cells and plays.
const SMALL_AREA: usize = 400;
const FEW_PLAYS: usize = 625;
/// While shrinking a hang, this stands in for the judge's limit, which confirms it afterwards.
const QUICK_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Inquiry<'i> {
    pub program: &'i Program,
    pub standing: Standing,
}

impl Inquiry<'_> {
    /// `None` if the solution turns out to be merely slow, or the user interrupts.
    pub fn pursue<P: Puzzle>(&self, suspect: &Suspect<P>) -> Result<Option<Finding>> {
        let is_stuck = suspect.symptom == Symptom::Stuck;
        let mut cases = match suspect.symptom {
            Symptom::Wrong { case } => suspect.cases[..=case].to_vec(),
            Symptom::Stuck => self.pin_hang::<P>(&suspect.cases)?,
            _ => suspect.cases.clone(),
        };
        if cases.is_empty() {
            return Ok(None);
        }
        let mut minimal = self.shrink::<P>(&mut cases, suspect);

        let mode = if suspect.mode == Mode::Sanitized { Mode::Symbolized } else { suspect.mode };
        let mut run = self.run::<P>(mode, &cases, self.program.time_limit)?;
        let recurs = |run: &Run| {
            run.symptom.as_ref().is_some_and(|symptom| symptom.kind() == suspect.symptom.kind())
        };
        if is_stuck && !(recurs(&run) && cases.iter().all(is_small::<P>)) || run.cancelled {
            return Ok(None);
        }
        if !recurs(&run) {
            (cases, minimal) = (suspect.cases.clone(), false);
            run = self.run::<P>(mode, &cases, self.program.time_limit)?;
        }
        let symptom = run.symptom.clone().filter(|_| recurs(&run));
        let mut finding = self.describe::<P>(
            &cases,
            symptom.as_ref().unwrap_or(&suspect.symptom),
            &run,
            minimal,
        )?;
        if symptom.is_none() {
            finding.summary = format!(
                "Unsteady: one run gave a {}, and the next on the same input did not",
                suspect.symptom.kind().to_string().replace('-', " ")
            );
            finding.notes.push(
                "Look for an uninitialized variable, or a dependence on time or chance.".into(),
            );
        }
        Ok(Some(finding))
    }

    fn run<P: Puzzle>(&self, mode: Mode, cases: &[P::Case], timeout: Duration) -> Result<Run> {
        self.program.run(mode, cases, &P::core().answers(cases), timeout, &|| false)
    }

    /// The part of a file that hangs: one case, or all of it if each is quick alone. None if it is just slow.
    fn pin_hang<P: Puzzle>(&self, cases: &[P::Case]) -> Result<Vec<P::Case>> {
        let mut times = Vec::new();
        for case in cases.chunks(1) {
            let run = self.run::<P>(Mode::Plain, case, self.program.patience())?;
            if run.symptom == Some(Symptom::Stuck) {
                return Ok(case.to_vec());
            }
            times.push(run.time);
            if run.cancelled || times.iter().sum::<Duration>() > 2 * self.program.patience() {
                return Ok(Vec::new());
            }
        }
        // Less the cost of starting each process, do the cases account for the time?
        let (total, start_up) =
            (times.iter().sum::<Duration>(), times.iter().min().copied().unwrap_or_default());
        let is_slow = start_up > QUICK_TIMEOUT / 4
            || total - start_up * times.len() as u32 > self.program.patience() / 4;
        Ok(if is_slow { Vec::new() } else { cases.to_vec() })
    }

    fn shrink<P: Puzzle>(&self, cases: &mut Vec<P::Case>, suspect: &Suspect<P>) -> bool {
        let is_stuck = suspect.symptom == Symptom::Stuck;
        let timeout = if is_stuck { QUICK_TIMEOUT } else { self.program.patience() };
        let symptom = |file: &[P::Case]| {
            self.run::<P>(suspect.mode, file, timeout).ok().and_then(|run| run.symptom)
        };
        let fails = |file: &Vec<P::Case>| {
            symptom(file).is_some_and(|symptom| symptom.is_like(&suspect.symptom))
        };

        let started = Instant::now();
        let should_stop = || interrupt::requested() || started.elapsed() > SHRINK_TIME;
        let is_cheap =
            |file: &Vec<P::Case>| file.len() == 1 && area::<P>(&file[0]) <= 4 * SMALL_AREA;
        let minimal = Shrinker { standing: self.standing, group: 32, should_stop: &should_stop }
            .shrink::<P>(cases, |files| {
                // Starting a process costs more than a small case does, so candidates share one first.
                if !is_stuck && files.iter().all(is_cheap) {
                    match symptom(&files.concat()) {
                        None => return None,
                        Some(Symptom::Misformatted) if suspect.symptom != Symptom::Misformatted => {
                            return None;
                        }
                        Some(Symptom::Wrong { case }) if fails(&files[case]) => return Some(case),
                        Some(_) => {}
                    }
                }
                let cores = rayon::current_num_threads();
                let mut turns = files.chunks(cores).enumerate().take_while(|_| !should_stop());
                turns.find_map(|(turn, files)| {
                    Some(turn * cores + files.par_iter().position_first(fails)?)
                })
            });
        minimal && !should_stop()
    }

    fn describe<P: Puzzle>(
        &self,
        cases: &[P::Case],
        symptom: &Symptom,
        run: &Run,
        minimal: bool,
    ) -> Result<Finding> {
        let expected = P::core().answers(cases);
        if Engine::<P>::spec().answers(cases) != expected {
            return Err(Error::Inconclusive(format!(
                "banrye's own solvers disagree, which is a bug in banrye, on:\n{}",
                text::write(cases)
            )));
        }
        let source = self.program.source.as_ref().map_or("the command", |(_, name)| name);
        let mut summary = match symptom {
            Symptom::Wrong { case } => {
                let answer = run.output.answers.as_ref().map_or("?", |answers| &answers[*case]);
                format!(
                    "Wrong answer: {source} prints {answer}, but the answer is {}",
                    expected[*case]
                )
            }
            Symptom::Crash { cause } => format!("Crash: {source} ends with {cause}"),
            Symptom::Stuck => format!(
                "Hang: {source} runs past the judge's {} s for a whole file, or prints without end",
                self.program.time_limit.as_secs()
            ),
            Symptom::Undefined { what, line: Some(line) } => {
                format!("Undefined behaviour at {source}:{line}: {what}")
            }
            Symptom::Undefined { what, line: None } => {
                format!("Undefined behaviour in {source}: {what}")
            }
            Symptom::Misformatted => format!(
                "Output format: {source} has the right answers, but must print only `#t answer` lines"
            ),
            Symptom::Unreadable => {
                format!("Output format: {source} does not print one `#t answer` line for each case")
            }
        };
        let mut kind = symptom.kind();
        if let [earlier @ .., last] = cases
            && !earlier.is_empty()
            && kind != Kind::OutputFormat
            && self.passes_alone::<P>(last, symptom)?
        {
            let number = cases.len();
            let before =
                if number == 2 { "case 1".into() } else { format!("cases 1 to {}", earlier.len()) };
            (kind, summary) = (
                Kind::StateLeak,
                format!(
                    "State leak: case {number} is right alone, but not after {before}. {summary}"
                ),
            );
        }

        let mut notes = Vec::new();
        if matches!(symptom, Symptom::Crash { .. }) && self.program.limits_apply {
            let roomy = self.run::<P>(Mode::RoomyStack, cases, self.program.patience())?;
            if !matches!(roomy.symptom, Some(Symptom::Crash { .. })) {
                notes.push(
                    "It overflows the judge's 1 MB stack: with a larger one it does not crash."
                        .into(),
                );
            }
        }
        if matches!(symptom, Symptom::Wrong { .. }) && !run.output.is_well_formed {
            notes.push(
                "The output format is wrong too: the judge accepts only `#t answer` lines.".into(),
            );
        }
        match shrink::standing::<P>(cases) {
            Standing::Judge => {}
            Standing::Corner => notes.push(format!("Corner case ({}): the statement leaves this open, and the judge may never give it.", P::CORNER)),
            Standing::Unofficial => notes.push("This input is outside the judge's limits, like the one that it was shrunk from.".into()),
        }
        let mut actual = run.output.text.clone();
        if matches!(symptom, Symptom::Crash { .. }) {
            actual += &self.program.renamed(&gist(&run.stderr));
        }
        Ok(Finding {
            puzzle: P::NAME.into(),
            kind: kind.to_string(),
            bug: symptom.kind().to_string(),
            summary,
            input: text::write(cases),
            expected: judge_output(&expected),
            actual,
            minimal,
            notes,
        })
    }

    fn passes_alone<P: Puzzle>(&self, case: &P::Case, symptom: &Symptom) -> Result<bool> {
        let mode = if matches!(symptom, Symptom::Undefined { .. }) {
            Mode::Sanitized
        } else {
            Mode::Plain
        };
        let alone = self.run::<P>(mode, std::slice::from_ref(case), self.program.patience())?;
        Ok(matches!(alone.symptom, None | Some(Symptom::Misformatted)))
    }
}

fn is_small<P: Puzzle>(case: &P::Case) -> bool {
    let plays = (P::grid(case).width() as usize).pow(P::moves_allowed(case) as u32);
    area::<P>(case) <= SMALL_AREA && plays <= FEW_PLAYS
}

fn area<P: Puzzle>(case: &P::Case) -> usize {
    P::grid(case).values().len()
}

/// The telling part of a crash message: Python's is at the end, and others' at the beginning.
fn gist(stderr: &str) -> String {
    const LINES: usize = 6;
    let telling = if stderr.contains("Traceback") {
        process::last_lines(stderr, LINES)
    } else {
        stderr.trim()
    };
    telling.lines().take(LINES).map(|line| format!("{line:.200}\n")).collect()
}
