//! Turns a suspect file into a shrunk and confirmed finding.

use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Engines, Puzzle, Rules, Standing, Trials};
use banrye_process::clock;
use banrye_report::{Error, Finding, Journal, Kind, Result};

use crate::input::{Input, Spaces, area};
use crate::program::{Mode, PATIENCE, Program, Run};
use crate::shrinking::{Reach, SuspectShrinker};
use crate::suspect::Suspect;
use crate::symptom::Symptom;
use crate::{hang, wording};

/// The runs that must agree for a failure to count as steady, and the time that they may take.
const REPEATS: usize = 8;
const REPEAT_TIME: Duration = Duration::from_millis(1500);

pub struct Inquiry<'i> {
    pub program: &'i Program,
    pub standing: Standing,
    pub journal: &'i Journal<'i>,
    /// Whether an earlier crash did not recur. A second one is no accident.
    pub has_crashed_before: bool,
}

pub enum Conclusion<P: Rules> {
    /// The finding, and the shrunk suspect that it shows.
    Found(Box<(Finding, Suspect<P>)>),
    Slow,
    /// What was seen, and why the solution is not blamed for it.
    Unconfirmed(String),
}

impl Inquiry<'_> {
    pub fn pursue<P: Puzzle>(&self, suspect: &Suspect<P>) -> Result<Conclusion<P>> {
        let program = self.program;
        if suspect.symptom == Symptom::Stuck {
            return match hang::behind(program, suspect, self.standing) {
                Some((wrong, _)) if wrong.symptom != Symptom::Stuck => self.pursue(&wrong),
                Some((hang, reach)) => self.describe(hang, reach, true),
                None if program.is_stopped() => Ok(Conclusion::Unconfirmed(
                    "a file was cut off, and no time was left to see whether it hangs".into(),
                )),
                None => Ok(Conclusion::Slow),
            };
        }
        if suspect.symptom.kind() == Kind::Crash && !self.is_own_crash(suspect) {
            let crash = wording::headline(program, &suspect.input, &suspect.run);
            return Ok(Conclusion::Unconfirmed(format!("seen once, and not again: {crash}")));
        }
        let save = |seen: &Suspect<P>| self.journal.draft(wording::finding(program, seen));
        save(suspect);
        self.journal.status(format_args!("Shrinking a failure: {}", suspect.symptom.kind()));
        let (standing, limit) = (self.standing, PATIENCE);
        let (shrunk, reach) =
            SuspectShrinker { program, suspect, standing, limit, save: &save }.run();

        let mode = if shrunk.mode == Mode::Sanitized { Mode::Symbolized } else { shrunk.mode };
        let runs = self.repeat(mode, &shrunk);
        let again = runs.iter().find_map(|run| shrunk.again(&shrunk.input, mode, run));
        // A sanitizer's report stands whether or not it recurs.
        let is_report = mode == Mode::Symbolized;
        if is_report || shrunk.is_steady_in(&runs) {
            let fuller = again.filter(|again| is_report || again.run.is_complete);
            return self.describe(fuller.unwrap_or(shrunk), reach, true);
        }
        // A crash that was shrunk to the very edge of the stack comes and goes.
        if let Some(crash) = self.steady_crash(suspect) {
            return self.describe(crash, Reach::Unshrunk, true);
        }
        if again.is_some() {
            return self.describe(shrunk, reach, false);
        }
        let is_steady = suspect.is_steady_in(&self.repeat(suspect.mode, suspect));
        self.describe(suspect.clone(), Reach::Unshrunk, is_steady)
    }

    /// Whether it crashes again, where a trivial program does not.
    fn is_own_crash<P: Engines>(&self, crash: &Suspect<P>) -> bool {
        let (program, end) = (self.program, clock::now() + REPEAT_TIME);
        let mut reruns = (0..REPEATS)
            .take_while(|&done| done == 0 || clock::now() < end)
            .map(|_| program.confirm(crash.mode, &crash.input, crash.ample_time()));
        let is_second = self.has_crashed_before && !crash.symptom.is_kill();
        (is_second || reruns.any(|run| crash.again(&crash.input, crash.mode, &run).is_some()))
            && program.runs_trivial_program(&crash.input)
    }

    /// The suspect's largest case that crashes by itself, if it does so every time.
    fn steady_crash<P: Engines>(&self, suspect: &Suspect<P>) -> Option<Suspect<P>> {
        if !matches!(suspect.symptom, Symptom::Crash(_)) {
            return None;
        }
        let mut cases = suspect.input.cases.to_vec();
        cases.sort_by_key(area::<P>);
        let crash = cases.rchunks(1).map(|case| suspect.input.with(case)).find_map(|alone| {
            suspect.again(&alone, Mode::Plain, &self.program.run(Mode::Plain, &alone, PATIENCE))
        });
        crash.filter(|crash| crash.is_steady_in(&self.repeat(Mode::Plain, crash)))
    }

    /// More runs on the same input, as far as there is time.
    fn repeat<P: Engines>(&self, mode: Mode, seen: &Suspect<P>) -> Vec<Run> {
        let end = clock::now() + REPEAT_TIME;
        let run = |done: usize| {
            if done == 1 && seen.input.cases.len() > 1 {
                // Chance that is seeded by the clock repeats within a second, and looks
                // like a state leak.
                std::thread::sleep(Duration::from_secs(1).min(self.program.time_left()));
            }
            self.program.run(mode, &seen.input, seen.ample_time())
        };
        (0..if mode == Mode::Symbolized { 1 } else { REPEATS })
            .take_while(|&done| done < 2 || clock::now() < end)
            .map(run)
            .take_while(|run| !run.cancelled)
            .collect()
    }

    /// The finding, with what a few more runs can tell of it.
    fn describe<P: Puzzle>(
        &self,
        shown: Suspect<P>,
        reach: Reach,
        is_steady: bool,
    ) -> Result<Conclusion<P>> {
        let (program, input) = (self.program, &shown.input);
        let mut finding = wording::finding(program, &shown);
        // Where the solution and the core agree, brute force has nothing to add.
        let printed = shown.run.output.answers.clone().unwrap_or_default();
        let is_confirmed = |(index, answer): (usize, i64)| {
            printed.get(index) == Some(&answer.to_string())
                || P::spec().answers(&input.cases[index..=index]) == [answer]
        };
        if !P::core().answers(&input.cases).into_iter().enumerate().all(is_confirmed) {
            return Err(Error::Inconclusive(format!(
                "banrye's own solvers disagree, which is a bug in banrye, on:\n{}",
                text::write(&input.cases)
            )));
        }
        finding.minimal = reach == Reach::Minimal;
        let Finding { kind, summary, notes, actual, .. } = &mut finding;
        let (source, earlier) = (program.name(), input.cases.len() - 1);
        if !is_steady {
            *kind = Kind::Unsteady.to_string();
            *summary = format!(
                "Unsteady: {source} does not do the same each time on the same input. In one run: {summary}"
            );
            notes.push(
                "Look for a variable that is never set, or a dependence on time or chance.".into(),
            );
        } else if let Some(note) = self.blank_space_at_fault(&shown) {
            notes.push(note.into());
        } else if self.ignores_its_input(&shown) {
            *summary = format!(
                "Input ignored: {source} never reads its input, and prints the same whatever it is given"
            );
            notes.push("Look for a sample that was pasted into the source.".into());
        } else if earlier > 0
            && shown.symptom.kind() != Kind::OutputFormat
            && !matches!(shown.symptom, Symptom::Flooded(_))
            && self.passes_in_parts(&shown)
        {
            let before =
                if earlier == 1 { "case 1".into() } else { format!("cases 1 to {earlier}") };
            *kind = Kind::StateLeak.to_string();
            *summary = format!(
                "State leak: case {} is right alone, but not after {before}. {summary}",
                earlier + 1
            );
        }
        if reach == Reach::CutShort {
            notes.push("Shrinking was cut short, and this is the smallest input so far.".into());
        }
        // The sanitizer ends a run that the author's own build sees through.
        if matches!(shown.symptom, Symptom::Undefined { .. }) {
            let plain = program.run(Mode::Plain, input, PATIENCE);
            if !plain.cancelled {
                *actual = plain.output.text;
            }
        }
        Ok(Conclusion::Found(Box::new((finding, shown))))
    }

    fn blank_space_at_fault<P: Engines>(&self, shown: &Suspect<P>) -> Option<&'static str> {
        let note = match shown.input.spaces() {
            Some(Spaces::None) => return None,
            Some(Spaces::AfterRows) => {
                "The rows of this input end in a space, as some in the judge's samples do. Without those spaces it passes: split each row on any blank space."
            }
            Some(Spaces::AfterHeaders) => {
                "The header of this case ends in a space, as some of the judge's are reported to. Without that space it passes: trim the line before you parse it."
            }
            None => {
                "This input has blank lines, or blank space at the ends of lines. Without those it passes: trim each line, and skip empty ones."
            }
        };
        let plain = Input::<P>::plain(&shown.input.cases);
        self.program.run(shown.mode, &plain, shown.ample_time()).is_right().then_some(note)
    }

    /// One that opens a file by name leaves standard input unread too, but prints something else
    /// for other cases.
    fn ignores_its_input<P: Puzzle>(&self, shown: &Suspect<P>) -> bool {
        let is_answer = matches!(shown.symptom, Symptom::Wrong(_) | Symptom::Unreadable);
        if !is_answer || shown.run.read_standard_input || shown.run.output.text.is_empty() {
            return false;
        }
        let other = shown.input.with(&Trials::<P>::new(0, Standing::Judge).file(0)[..7]);
        let run = self.program.run(Mode::Plain, &other, PATIENCE);
        run.is_complete && run.output.text == shown.run.output.text
    }

    /// Whether the last case passes alone, and so do the others:
    /// if shrinking was cut short, one of those may be at fault.
    fn passes_in_parts<P: Engines>(&self, Suspect { input, mode, .. }: &Suspect<P>) -> bool {
        let passes =
            |cases: &[P::Case]| self.program.run(*mode, &input.with(cases), PATIENCE).is_right();
        let (earlier, last) = input.cases.split_at(input.cases.len() - 1);
        passes(last) && passes(earlier)
    }
}
