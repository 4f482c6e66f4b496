//! Holds a probe to its cases, and shrinks a failure or a death into a finding.

use banrye_core::text;
use banrye_harness::oracle::watchdog;
use banrye_harness::outcome::finding::{Failure, Finding, HANG, Oracle, Subject, judge_output};
use banrye_harness::puzzle::File;
use banrye_harness::puzzle::engine::{Engine, STACK};
use banrye_harness::run::retrial::{Lead, Retrial};
use banrye_harness::{Puzzle, with_puzzle};
use banrye_probe::Task;

use super::death::EXHAUSTED;
use super::launch::Probe;
use crate::error::Result;
use crate::process::interrupt;

/// From now on, an engine that dies in this process is left to the [`watchdog`]. Taking more than
/// `memory` bytes is a death too.
pub fn outlive_engines(memory: u64) {
    // It fails only if the threads are running already, and by default they have this much too.
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
    banrye_probe::deaths::outlive(watchdog::note_death, memory);
}

/// Shrinks one of the [`watchdog`]'s findings, with this very program as the probe. If the engine
/// does not fail there too, the finding stays as it is.
pub fn shrink_death(mut finding: Finding) -> Finding {
    fn shrunk<P: Puzzle>(finding: &Finding) -> Option<Finding> {
        let engine = finding.bug.split(' ').next()?;
        let probe = Probe { is_banrye: true, ..Probe::new(std::env::current_exe().ok()?, engine) };
        // The reader may be what dies, so it first runs elsewhere.
        if let Some(death) = in_reader(&probe, P::NAME, &finding.input) {
            let (puzzle, input) = (String::new(), finding.input.clone());
            return Some(Finding { puzzle, input, ..death.into_finding::<P>(&[], false) });
        }
        let cases: File<P> = text::read(finding.input.as_bytes()).ok()?;
        let failure = Failure::of_core(engine, Oracle::Crash, cases.len() - 1, String::new());
        Checks { probe: &probe, compares: false }.finding::<P>(cases, failure)
    }
    let Some(Subject::Puzzle(puzzle)) = finding.subject() else { return finding };
    with_puzzle!(puzzle, P => shrunk::<P>(&finding)).unwrap_or_else(|| {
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
    pub compares: bool,
}

impl Checks<'_> {
    /// The first file that fails, and how.
    pub fn first<P: Puzzle>(
        &self,
        files: &[impl AsRef<[P::Case]>],
    ) -> Result<Option<(usize, Failure)>> {
        let readings = self.probe.run::<P>(Task::Check, 1, files)?;
        let mut compared = files.iter().zip(&readings.files).enumerate().filter(|_| self.compares);
        let wrong = compared.find_map(|(index, (file, answers))| {
            Some((index, self.wrong_answer::<P>(file.as_ref(), answers)?))
        });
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

    /// This program's own core points out the cases on which to ask `spec`.
    fn wrong_answer<P: Puzzle>(&self, cases: &[P::Case], answers: &[[i64; 2]]) -> Option<Failure> {
        let mut expected = P::core().answers(cases);
        (0..cases.len()).find_map(|case| {
            let given = answers.get(case).copied().unwrap_or([-1; 2]);
            if given != [expected[case]; 2] {
                expected[case] = Engine::<P>::spec().answers(&cases[case..=case])[0];
            }
            let wrong = given.into_iter().find(|&answer| answer != expected[case])?;
            let summary = format!("answers {wrong}, but spec says {}", expected[case]);
            Some(Failure {
                expected: judge_output(&expected[..=case]),
                actual: judge_output(&[&expected[..case], &[wrong]].concat()),
                ..Failure::of_core(&self.probe.engine, Oracle::Answer, case, summary)
            })
        })
    }

    /// `None` if the file does not fail again.
    pub fn finding<P: Puzzle>(&self, cases: File<P>, failure: Failure) -> Option<Finding> {
        let mut lead = Lead::<P>::new(cases, failure, &interrupt::FLAG).in_haste();
        lead.adopt_culprit(self).then(|| {
            lead.shrink(self);
            let traced = Checks { probe: &Probe { traces: true, ..self.probe.clone() }, ..*self };
            let failure = Retrial::<P>::failure(&traced, &lead.file);
            Lead { failure: failure.unwrap_or(lead.failure), ..lead }.into_finding()
        })
    }
}

impl<P: Puzzle> Retrial<P> for Checks<'_> {
    const GROUP: usize = 24;

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        Some(self.first::<P>(&[file]).ok()??.1)
    }

    fn first_failing(&self, files: &[File<P>], like: &Failure) -> Option<usize> {
        // A runaway that is cut short looks like a hang.
        let runs_away = |failure: &Failure| [HANG, EXHAUSTED].contains(&failure.site.as_str());
        let probe = Probe { is_hasty: runs_away(like), ..self.probe.clone() };
        let (index, failure) = Checks { probe: &probe, ..*self }.first::<P>(files).ok()??;
        if failure.bug() == like.bug() || runs_away(&failure) && runs_away(like) {
            return Some(index);
        }
        let rest = Some(&files[index + 1..]).filter(|rest| !rest.is_empty())?;
        Some(index + 1 + Retrial::<P>::first_failing(self, rest, like)?)
    }
}
