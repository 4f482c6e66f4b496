//! Holds a probe to its cases, and shrinks a failure or a death into a finding.

use std::collections::HashMap;

use banrye_core::text;
use banrye_harness::{
    Engines, FailingFile, Failure, File, LostEngine, Puzzle, Retrial, STACK, watchdog,
};
use banrye_probe::Task;
use banrye_process::interrupt;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Finding, Kind, Result};

use super::launch::Probe;

/// From now on, an engine that dies in this process is left to the [`watchdog`]. Taking more than
/// `memory` bytes is a death too.
pub fn outlive_engines(memory: u64) {
    // It fails only if the threads are running already, and by default they have this much too.
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
    banrye_probe::deaths::outlive(watchdog::note_death, memory);
}

/// Shrinks one of the [`watchdog`]'s findings, with this very program as the probe. If the engine
/// does not fail there too, the finding stays as it is.
pub fn shrink_death(LostEngine { engine, mut finding }: LostEngine) -> Finding {
    fn shrunk<P: Puzzle>(engine: &str, finding: &Finding) -> Option<Finding> {
        let probe = Probe::in_this_program(engine).ok()?;
        // The reader may be what dies, so it first runs elsewhere.
        if let Some(death) = in_reader(&probe, P::NAME, &finding.input) {
            return Some(death.on_text(finding.input.clone()));
        }
        let cases: File<P> = text::read(finding.input.as_bytes()).ok()?;
        let failure = Failure::new(Kind::Crash, "").of_core(engine, cases.len() - 1);
        Checks { probe: &probe, expected: Expected::Nothing }.finding::<P>(cases, failure)
    }
    let Some(puzzle) = PuzzleName::parse(&finding.puzzle) else { return finding };
    with_puzzle!(puzzle, P => shrunk::<P>(engine, &finding)).unwrap_or_else(|| {
        finding.notes.push("It did not fail again when run alone.".into());
        finding
    })
}

/// How the probe dies while it does nothing but read the input.
fn in_reader(probe: &Probe, puzzle: &str, input: &str) -> Option<Failure> {
    Probe { traces: true, ..probe.clone() }.run_on(puzzle, Task::Weigh, 0, &[input]).ok()?.death
}

/// Holds a probe to surviving its cases, and perhaps to their answers.
pub(crate) struct Checks<'c> {
    pub probe: &'c Probe,
    pub expected: Expected<'c>,
}

/// Where the right answers come from. This program's own core will not do, as it may be
/// the one on trial.
#[derive(Clone, Copy)]
pub(crate) enum Expected<'e> {
    Nothing,
    Spec,
    /// Another build points out the cases on which to ask `spec`.
    Base(&'e Probe),
}

impl Checks<'_> {
    /// The first file that fails, and how.
    pub fn first<P: Engines>(
        &self,
        files: &[impl AsRef<[P::Case]>],
    ) -> Result<Option<(usize, Failure)>> {
        let readings = self.probe.run::<P>(Task::Check, 1, files)?;
        let finished = &files[..readings.files.len()];
        // Of the base's answers there are none from its death on.
        let bases = match self.expected {
            Expected::Base(base) if !finished.is_empty() => {
                base.run::<P>(Task::Check, 1, finished)?.files
            }
            _ => Vec::new(),
        };
        let wrong_answer = |(index, answers): (usize, &Vec<[i64; 2]>)| {
            let base = bases.get(index).map_or(&[][..], Vec::as_slice);
            Some((index, self.wrong_answer::<P>(files[index].as_ref(), base, answers)?))
        };
        let mut checked = readings
            .files
            .iter()
            .filter(|_| !matches!(self.expected, Expected::Nothing))
            .enumerate();
        let wrong = checked.find_map(wrong_answer);
        let (None, Some(death)) = (&wrong, readings.death) else { return Ok(wrong) };
        if readings.files.len() < files.len() {
            return Ok(Some((readings.files.len(), death)));
        }
        // Damaged memory may kill it only on its way out, and then any file may be to blame.
        let last = files.len() - 1;
        for index in 0..last {
            if let Some((_, failure)) = self.first::<P>(&files[index..=index])? {
                return Ok(Some((index, failure)));
            }
        }
        Ok(Some((last, Failure { case: files[last].as_ref().len() - 1, ..death })))
    }

    /// `spec` is asked wherever the base's answer is missing or another.
    pub fn wrong_answer<P: Engines>(
        &self,
        cases: &[P::Case],
        base: &[[i64; 2]],
        answers: &[[i64; 2]],
    ) -> Option<Failure> {
        let (mut expected, mut known) = (Vec::new(), HashMap::new());
        answers.iter().enumerate().find_map(|(case, &given)| {
            let ask_spec = || P::spec().answers(&cases[case..=case])[0];
            let agreed = base.get(case).map(|it| it[0]).filter(|&it| given == [it; 2]);
            expected.push(
                agreed.unwrap_or_else(|| *known.entry(&cases[case]).or_insert_with(ask_spec)),
            );
            let wrong = given.into_iter().find_map(|answer| Failure::of_answer(&expected, answer));
            Some(wrong?.of_core(&self.probe.engine, case))
        })
    }

    /// `None` if the file does not fail again.
    pub fn finding<P: Puzzle>(&self, cases: File<P>, failure: Failure) -> Option<Finding> {
        let mut failing = FailingFile::<P>::new(cases, failure, &interrupt::FLAG).in_haste();
        failing.adopt_culprit(self).then(|| {
            failing.shrink(self);
            let traced = Checks { probe: &Probe { traces: true, ..self.probe.clone() }, ..*self };
            let failure = Retrial::<P>::failure(&traced, &failing.file);
            FailingFile { failure: failure.unwrap_or(failing.failure), ..failing }.into_finding()
        })
    }
}

impl<P: Engines> Retrial<P> for Checks<'_> {
    const GROUP: usize = 24;

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        Some(self.first::<P>(&[file]).ok()??.1)
    }

    fn first_failing(&self, files: &[File<P>], like: &Failure) -> Option<usize> {
        let probe = Probe { is_hasty: like.is_runaway, ..self.probe.clone() };
        let (index, failure) = Checks { probe: &probe, ..*self }.first::<P>(files).ok()??;
        if failure.bug() == like.bug() || failure.is_runaway && like.is_runaway {
            return Some(index);
        }
        let rest = Some(&files[index + 1..]).filter(|rest| !rest.is_empty())?;
        Some(index + 1 + Retrial::<P>::first_failing(self, rest, like)?)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use banrye_core::bricks::Board;
    use banrye_puzzles::Bricks;

    use super::*;

    /// What is held against a probe that prints this for one board, whose answer is 1.
    fn complaint(candidate: &str, base: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let [probe, base] = [("candidate", candidate), ("base", base)].map(|(name, lines)| {
            let path = folder.path().join(name);
            // Written by another process, since a file that is open for writing cannot be run.
            let script = format!("printf '#!/bin/sh\\nprintf \"{lines}\\\\n\"' > \"$0\"");
            std::process::Command::new("sh").args(["-c", &script]).arg(&path).status().unwrap();
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
            Probe::new(path, "core")
        });
        let file = [Board::new(1, 2, 1, vec![1, 1]).unwrap()];
        let checks = Checks { probe: &probe, expected: Expected::Base(&base) };
        checks.first::<Bricks>(&[file]).unwrap().map(|(_, failure)| failure.summary)
    }

    #[test]
    fn spec_settles_a_difference_from_the_base() {
        assert_eq!(complaint("1 1\n", "1 1\n"), None);
        assert_eq!(complaint("1 1\n", "0 0\n"), None);
        assert_eq!(complaint("1 0\n", "1 1\n").unwrap(), "answers 0, but spec says 1");
    }

    #[test]
    fn a_file_of_no_cases_is_no_pass() {
        assert!(complaint("", "1 1\n").unwrap().contains("another number of cases"));
    }
}
