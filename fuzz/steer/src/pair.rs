//! Runs both builds on some files, and has each difference settled.

use std::time::Duration;

use banrye_process::interrupt;
use banrye_report::{Error, Failure, Kind, Result, Retrial};
use banrye_runtime::protocol::{DEFAULT, Reading, Reply};

use crate::launch::{Bytes, Probe, Program};
use crate::subject::{Case, Subject};

/// For a case that is expected to hang, this long counts as stuck.
pub const QUICK_PATIENCE: Duration = Duration::from_millis(150);

/// A foreign base gets only one part in so many of the usual patience.
const FOREIGN_HASTE: u32 = 20;
/// In nanoseconds. A foreign case that takes the base longer is not worth running many times.
const LONGEST_TIMED: u64 = 2_000_000;

/// One back end of the candidate, and what it is held to.
pub struct Pair<'p> {
    /// Whose cases it meets.
    pub subject: &'p dyn Subject,
    /// The code on trial.
    pub candidate: Probe<'p>,
    /// What it is held to. Without one, it only has to survive.
    pub base: Option<Probe<'p>>,
}

/// What came of some files.
pub struct Compared {
    /// For each file before the first that fails, the base's reply if it gave one, and the candidate's.
    pub replies: Vec<(Option<Reply>, Reply)>,
    /// How that file fails.
    pub failure: Option<Failure>,
    /// The cases on which the results differ, and the candidate's stands.
    pub corrected: usize,
    /// The files as they were sent. One that was left out is empty, and so is its reply.
    pub bytes: Vec<Bytes>,
}

/// Why a search ends early.
pub enum Stop {
    /// On the last file. Those before it had the same process.
    Failed(Vec<Vec<Case>>, Box<Failure>),
    /// Anything else.
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Each case as a file of its own.
pub fn singly(cases: &[Case]) -> Vec<Bytes> {
    encode(&Vec::from_iter(cases.chunks(1)))
}

/// The files as a probe takes them.
pub fn encode(files: &[impl AsRef<[Case]>]) -> Vec<Bytes> {
    files
        .iter()
        .map(|file| (file.as_ref().iter().map(|it| it.blob.clone()).collect(), None))
        .collect()
}

/// The base's back end that one of the candidate's is held to. A new one is held to the portable
/// one, which is the least that its CPUs had before.
fn counterpart<'n>(base: &[&'n str], back_end: &'n str) -> &'n str {
    let portable = base.first().filter(|_| back_end != DEFAULT && !base.contains(&back_end));
    portable.copied().unwrap_or(back_end)
}

impl<'p> Pair<'p> {
    /// The base's back end is the [`counterpart`] of this one.
    pub fn new(
        subject: &'p dyn Subject,
        candidate: &'p Program,
        back_end: &'p str,
        base: Option<&'p Program>,
    ) -> Self {
        let (offer, haste) =
            (subject.offer(), if subject.is_foreign() { FOREIGN_HASTE } else { 1 });
        let base = base.map(|base| Probe {
            patience: base.patience / haste,
            ..base.probe(offer, counterpart(&base.back_ends(offer), back_end))
        });
        Self { subject, candidate: candidate.probe(offer, back_end), base }
    }

    /// The same with both probes changed.
    pub fn map(&self, change: impl Fn(Probe<'p>) -> Probe<'p>) -> Self {
        Self { candidate: change(self.candidate), base: self.base.map(&change), ..*self }
    }

    /// The cases, with a typical one in place of each that a foreign base does not soon answer.
    pub fn fit_to_measure(&self, cases: &[Case]) -> Result<Vec<Case>> {
        let Some(base) = self.base.filter(|_| self.subject.is_foreign()) else {
            return Ok(cases.into());
        };
        let (replies, typical) = (base.run_all(&singly(cases))?, self.subject.typical());
        let is_fit = |it: &Reading| {
            it.panic.is_none() && it.nanoseconds < LONGEST_TIMED * self.subject.scarcity() as u64
        };
        let fit = |(case, reply): (&Case, Option<Reply>)| {
            if reply.is_some_and(|it| is_fit(&it.readings[0])) { case } else { &typical[0] }.clone()
        };
        Ok(cases.iter().zip(replies).map(fit).collect())
    }

    /// Runs the files on both, up to the first that fails.
    pub fn compare(&self, files: &[impl AsRef<[Case]>]) -> Result<Compared> {
        self.compare_by(files, |case, base, readings| {
            self.subject.settle(case, base.map(|it| &it.answer), readings)
        })
    }

    /// The same, unless a file fails or the user has asked to stop.
    pub fn hold(&self, files: &[impl AsRef<[Case]>]) -> Result<Compared, Stop> {
        if interrupt::requested() {
            return Err(Error::Inconclusive("interrupted".into()).into());
        }
        let mut compared = self.compare(files)?;
        let met = files.iter().take(compared.replies.len() + 1).map(|file| file.as_ref().to_vec());
        compared
            .failure
            .take()
            .map_or(Ok(compared), |failure| Err(Stop::Failed(met.collect(), failure.into())))
    }

    fn compare_by(
        &self,
        files: &[impl AsRef<[Case]>],
        settle: impl Fn(&Case, Option<&Reading>, &[Reading]) -> Option<Failure>,
    ) -> Result<Compared> {
        let mut bytes = encode(files);
        let ask_base = |files: &[Bytes]| self.base.map_or(Ok(Vec::new()), |it| it.run_all(files));
        let early = if self.subject.is_foreign() { ask_base(&bytes)? } else { Vec::new() };
        bytes
            .iter_mut()
            .zip(&early)
            .filter(|(_, base)| base.is_none())
            .for_each(|(file, _)| file.0.clear());
        let (replies, death) = self.candidate.run(&bytes)?;
        let mut bases =
            if self.subject.is_foreign() { early } else { ask_base(&bytes[..replies.len()])? }
                .into_iter();
        let mut compared = Compared { replies: Vec::new(), failure: death, corrected: 0, bytes };
        for (file, reply) in files.iter().zip(replies) {
            let base = bases.next().flatten();
            for (index, (case, ours)) in file.as_ref().iter().zip(&reply.readings).enumerate() {
                let theirs = base.as_ref().map(|base| &base.readings[index]);
                if self.base.is_none() || theirs.is_some_and(|it| it.answer == ours.answer) {
                    continue;
                } else if let Some(failure) = settle(case, theirs, &reply.readings[..=index]) {
                    return Ok(Compared {
                        failure: Some(failure.of_core(self.candidate.back_end, index)),
                        ..compared
                    });
                }
                compared.corrected +=
                    usize::from(theirs.is_some_and(|it| it.answer.result != ours.answer.result));
            }
            compared.replies.push((base, reply));
        }
        Ok(compared)
    }
}

/// Settling may take long, so while shrinking any other result than the base's counts as wrong.
impl Retrial<Case> for Pair<'_> {
    fn group(&self) -> usize {
        32
    }

    fn failure(&self, file: &[Case]) -> Option<Failure> {
        self.map(|it| Probe { is_fresh: true, ..it }).compare(&[file]).ok()?.failure
    }

    fn first_failing(&self, files: &[Vec<Case>], like: &Failure) -> Option<usize> {
        let patience = if like.is_runaway { QUICK_PATIENCE } else { self.candidate.patience };
        let settle = |case: &Case, base: Option<&Reading>, readings: &[Reading]| match base {
            Some(base) if like.kind == Kind::WrongAnswer => {
                (base.answer.result != readings.last()?.answer.result).then(|| like.clone())
            }
            _ => self.subject.settle(case, base.map(|it| &it.answer), readings),
        };
        let hasty = Self { candidate: Probe { patience, ..self.candidate }, ..*self };
        let compared = hasty.compare_by(files, settle).ok()?;
        let (index, failure) = (compared.replies.len(), compared.failure?);
        if failure.bug() == like.bug() || failure.is_runaway && like.is_runaway {
            return Some(index);
        }
        let rest = files.get(index + 1..).filter(|rest| !rest.is_empty())?;
        Some(index + 1 + self.first_failing(rest, like)?)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_new_back_end_is_held_to_the_portable_one() {
        let held_to = |name| super::counterpart(&["plain", "wide"], name);
        assert_eq!(["wide", "new", "core"].map(held_to), ["wide", "plain", "core"]);
    }
}
