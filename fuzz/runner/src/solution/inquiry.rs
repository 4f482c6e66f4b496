//! Turns a suspect file into a shrunk and confirmed finding.

use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::generate::trials::Trials;
use banrye_harness::outcome::finding::{Finding, Kind, judge_output};
use banrye_harness::puzzles::engine::Engine;
use banrye_harness::{Puzzle, Standing, shrink};

use super::input::{Input, area};
use super::program::{Mode, PATIENCE, Program, Run};
use super::shrinking::{STAND_INS, Shrinking};
use super::suspect::Suspect;
use super::symptom::Symptom;
use super::{judge, messages};
use crate::error::{Error, Result};
use crate::process::interrupt;

/// The runs that must agree for a failure to count as steady, and the time that they may take.
const REPEATS: usize = 8;
const REPEAT_TIME: Duration = Duration::from_millis(1500);

pub struct Inquiry<'i> {
    pub program: &'i Program,
    pub standing: Standing,
}

impl Inquiry<'_> {
    /// The finding, and the shrunk suspect that it shows. `None` if the solution turns out to be
    /// merely slow, or the user interrupts.
    pub fn pursue<P: Puzzle>(&self, suspect: &Suspect<P>) -> Result<Option<(Finding, Suspect<P>)>> {
        if suspect.symptom == Symptom::Stuck {
            let hang = self.hang(suspect)?;
            return hang
                .map(|(hang, minimal)| Ok((self.describe(&hang, minimal, true)?, hang)))
                .transpose();
        }
        let Some((input, minimal)) = self.shrunk(suspect, PATIENCE)? else { return Ok(None) };
        let mode = if suspect.mode == Mode::Sanitized { Mode::Symbolized } else { Mode::Plain };
        let runs = self.repeat(mode, &input)?;
        if interrupt::requested() {
            return Ok(None);
        }
        let shrunk = runs.iter().find_map(|run| suspect.again(&input, mode, run));
        let is_firm = shrunk.as_ref().is_some_and(|shrunk| shrunk.is_steady_in(&runs));
        // A crash that was shrunk to the very edge of the stack comes and goes.
        if !is_firm && let Some(crash) = self.steady_crash(suspect)? {
            return Ok(Some((self.describe(&crash, false, true)?, crash)));
        }
        let (shown, minimal, is_steady) = match shrunk {
            Some(shrunk) => (shrunk, minimal, is_firm),
            None => {
                let runs = self.repeat(suspect.mode, &suspect.input)?;
                (suspect.clone(), false, suspect.is_steady_in(&runs))
            }
        };
        Ok(Some((self.describe(&shown, minimal, is_steady)?, shown)))
    }

    /// The suspect's largest case that crashes by itself, if it does so every time.
    fn steady_crash<P: Puzzle>(&self, suspect: &Suspect<P>) -> Result<Option<Suspect<P>>> {
        if !matches!(suspect.symptom, Symptom::Crash { .. }) {
            return Ok(None);
        }
        let mut cases = suspect.input.cases.clone();
        cases.sort_by_key(area::<P>);
        for alone in cases.rchunks(1).map(|case| suspect.input.with(case)) {
            let run = self.program.run(Mode::Plain, &alone, PATIENCE)?;
            if let Some(crash) = suspect.again(&alone, Mode::Plain, &run) {
                let runs = self.repeat(Mode::Plain, &alone)?;
                return Ok(crash.is_steady_in(&runs).then_some(crash));
            }
        }
        Ok(None)
    }

    fn shrunk<P: Puzzle>(
        &self,
        suspect: &Suspect<P>,
        quick: Duration,
    ) -> Result<Option<(Input<P>, bool)>> {
        Shrinking { program: self.program, suspect, standing: self.standing, quick }.run()
    }

    /// A small input on which it does not finish, and whether that is the smallest.
    fn hang<P: Puzzle>(&self, suspect: &Suspect<P>) -> Result<Option<(Suspect<P>, bool)>> {
        let idle = self.program.run(Mode::Plain, &suspect.input.with(&[]), STAND_INS[1] / 2)?;
        let start_up = if suspect.recurs_in(&idle) { Duration::ZERO } else { idle.time };
        for stand_in in STAND_INS {
            let shrunk = self.shrunk(suspect, stand_in + start_up * 3 / 2)?;
            let Some((input, minimal)) = shrunk else { break };
            let run = input
                .is_small()
                .then(|| self.program.run(Mode::Plain, &input, PATIENCE))
                .transpose()?;
            if let Some(run) = run.filter(|run| suspect.recurs_in(run)) {
                return Ok(Suspect::of(input, Mode::Plain, run).map(|hang| (hang, minimal)));
            }
        }
        Ok(None)
    }

    fn repeat<P: Puzzle>(&self, mode: Mode, input: &Input<P>) -> Result<Vec<Run>> {
        let limit = self.program.build.time_limit * judge::LEEWAY;
        let (started, mut runs) = (Instant::now(), vec![self.program.run(mode, input, limit)?]);
        // A sanitizer's report stands whether or not it recurs.
        while mode != Mode::Symbolized
            && runs.len() < REPEATS
            && (runs.len() < 2 || started.elapsed() < REPEAT_TIME)
        {
            if runs.len() == 1 && input.cases.len() > 1 {
                // Chance that is seeded by the clock repeats within a second, and looks like a state leak.
                std::thread::sleep(Duration::from_secs(1));
            }
            runs.push(self.program.run(mode, input, limit)?);
        }
        Ok(runs)
    }

    fn describe<P: Puzzle>(
        &self,
        shown: &Suspect<P>,
        minimal: bool,
        is_steady: bool,
    ) -> Result<Finding> {
        let Suspect { input, symptom, run, .. } = shown;
        let expected = P::core().answers(&input.cases);
        if Engine::<P>::spec().answers(&input.cases) != expected {
            return Err(Error::Inconclusive(format!(
                "banrye's own solvers disagree, which is a bug in banrye, on:\n{}",
                text::write(&input.cases)
            )));
        }
        let (source, earlier) = (self.program.name(), input.cases.len() - 1);
        let (mut kind, mut summary, mut notes) =
            (symptom.kind(), self.headline(shown, &expected), Vec::new());
        if !is_steady {
            (kind, summary) = (
                Kind::Unsteady,
                format!(
                    "Unsteady: {source} does not do the same each time on the same input. In one run: {summary}"
                ),
            );
            notes.push(
                "Look for a variable that is never set, or a dependence on time or chance.".into(),
            );
        } else if self.ignores_its_input(shown)? {
            summary = format!(
                "Input ignored: {source} never reads its input, and prints the same whatever it is given"
            );
            notes.push("Look for a sample that was pasted into the source.".into());
        } else if earlier > 0 && kind != Kind::OutputFormat && self.passes_in_parts(shown)? {
            let before =
                if earlier == 1 { "case 1".into() } else { format!("cases 1 to {earlier}") };
            (kind, summary) = (
                Kind::StateLeak,
                format!(
                    "State leak: case {} is right alone, but not after {before}. {summary}",
                    earlier + 1
                ),
            );
        }

        if matches!(symptom, Symptom::Wrong { .. }) && !run.output.is_well_formed {
            notes.push(
                "The output format is wrong too: the judge accepts only `#t answer` lines.".into(),
            );
        }
        if input.is_spaced()
            && self
                .program
                .run(shown.mode, &Input::<P>::new(input.cases.clone(), false), PATIENCE)?
                .is_right()
        {
            notes.push("The rows of this input end in a space, as some in the judge's samples do. Without those spaces it passes: split each row on any blank space.".into());
        }
        match shrink::standing::<P>(&input.cases) {
            Standing::Judge => {}
            Standing::Corner => notes.push(format!("Corner case ({}): the statement leaves this open, and the judge may never give it.", P::CORNER)),
            Standing::Unofficial => notes.push("This input is outside the judge's limits, like the one that it was shrunk from.".into()),
        }
        let actual = match symptom {
            // The sanitizer ends a run that the author's own build sees through.
            Symptom::Undefined { .. } => {
                self.program.run(Mode::Plain, input, PATIENCE)?.output.text
            }
            Symptom::Crash { .. } => {
                run.output.text.clone() + &self.program.renamed(&messages::gist(&run.stderr))
            }
            _ => run.output.text.clone(),
        };
        Ok(Finding {
            puzzle: P::NAME.into(),
            kind: kind.to_string(),
            bug: symptom.kind().to_string(),
            summary,
            input: input.text.clone(),
            expected: judge_output(&expected),
            actual,
            minimal,
            notes,
        })
    }

    /// What went wrong in a run, in one sentence.
    fn headline<P: Puzzle>(
        &self,
        Suspect { symptom, run, .. }: &Suspect<P>,
        expected: &[i64],
    ) -> String {
        let source = self.program.name();
        match symptom {
            Symptom::Wrong { case } => {
                let answer = run.output.answers.as_ref().map_or("?", |answers| &answers[*case]);
                format!(
                    "Wrong answer: {source} prints {answer:.40}, but the answer is {}",
                    expected[*case]
                )
            }
            Symptom::Crash { cause } => {
                let line =
                    self.program.copy().and_then(|copy| messages::line_in(&run.stderr, copy));
                format!(
                    "Crash: {source} ends with {cause}{}",
                    line.map_or(String::new(), |line| format!(" at line {line}"))
                )
            }
            Symptom::OutOfMemory => format!(
                "Out of memory: {source} uses over {} MB, the judge's limit",
                judge::MEMORY >> 20
            ),
            Symptom::Stuck => format!(
                "Hang: {source} is still running after {} s on this small board, or prints without end",
                PATIENCE.as_secs()
            ),
            Symptom::Undefined { what, line: Some(line) } => {
                format!("Undefined behaviour at {source}:{line}: {what}")
            }
            Symptom::Undefined { what, line: None } => {
                format!("Undefined behaviour in {source}: {what}")
            }
            Symptom::Misformatted => {
                format!("Output format: {source} must print `#t answer` lines, and nothing else")
            }
            Symptom::Unreadable => {
                format!("Output format: {source} does not print one `#t answer` line for each case")
            }
        }
    }

    /// One that opens a file by name leaves standard input unread too, but prints something else for other cases.
    fn ignores_its_input<P: Puzzle>(&self, shown: &Suspect<P>) -> Result<bool> {
        let is_answer = matches!(shown.symptom, Symptom::Wrong { .. } | Symptom::Unreadable);
        if !is_answer || shown.run.read_standard_input || shown.run.output.text.is_empty() {
            return Ok(false);
        }
        let other = shown.input.with(&Trials::<P>::new(0, Standing::Judge).file(0)[..7]);
        Ok(self.program.run(Mode::Plain, &other, PATIENCE)?.output.text == shown.run.output.text)
    }

    /// Whether the last case passes alone, and so do the others: if shrinking was cut short, one of those may be at fault.
    fn passes_in_parts<P: Puzzle>(&self, Suspect { input, mode, .. }: &Suspect<P>) -> Result<bool> {
        let passes = |cases: &[P::Case]| -> Result<bool> {
            Ok(self.program.run(*mode, &input.with(cases), PATIENCE)?.is_right())
        };
        let (earlier, last) = input.cases.split_at(input.cases.len() - 1);
        Ok(passes(last)? && passes(earlier)?)
    }
}
