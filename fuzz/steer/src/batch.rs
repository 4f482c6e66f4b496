//! Tries one batch of the search's files, and works out what each teaches.

use std::collections::BTreeSet;

use banrye_report::Result;
use banrye_runtime::protocol::{Reply, Seen, Tilt};

use crate::breeder::Trial;
use crate::launch::{Probe, Program};
use crate::lesson::{Lesson, Yardstick};
use crate::pair::{Compared, Pair, QUICK_PATIENCE, Stop};
use crate::subject::Subject;

pub type Attempt = Result<Tried, Stop>;

/// What came of one batch.
#[derive(Default)]
pub struct Tried {
    pub back_end: String,
    pub lessons: Vec<(Trial, Lesson)>,
    /// By the candidate's sites.
    pub seen: Vec<(usize, Seen)>,
    pub cases: usize,
    /// Those that ran, on either side.
    pub sites: BTreeSet<usize>,
    /// The tilts that ended their process.
    pub deadly: Vec<Tilt>,
    pub corrected: usize,
    /// The files that a foreign base did not survive.
    pub left_out: usize,
}

/// `tilted` is the candidate again, with processes of its own.
pub fn try_batch(
    pair: &Pair<'_>,
    tilted: &Program,
    yardstick: &Yardstick<'_>,
    trials: Vec<Trial>,
) -> Attempt {
    let Compared { replies, corrected, bytes, .. } = pair.hold(&trials)?;
    let sizes: Vec<usize> =
        bytes.iter().map(|(cases, _)| cases.iter().map(|it| it.0.len()).sum()).collect();
    let lasts = bytes
        .iter()
        .filter(|(cases, _)| cases.len() > 1)
        .map(|(cases, _)| (cases[cases.len() - 1..].to_vec(), None));
    let lasts: Vec<_> = lasts.collect();
    let mut alone = pair
        .base
        .map_or(Ok(Vec::new()), |base| base.run_all(&lasts))?
        .into_iter()
        .zip(pair.candidate.run_all(&lasts)?);
    let to_tilt = bytes
        .into_iter()
        .zip(&trials)
        .filter_map(|((cases, _), trial)| Some((cases, Some(trial.tilt?))));
    let probe = Probe { program: tilted, patience: QUICK_PATIENCE, ..pair.candidate };
    let mut tilted = probe.run_all(&to_tilt.collect::<Vec<_>>())?.into_iter();
    let mut tried =
        Tried { back_end: pair.candidate.back_end.into(), corrected, ..Tried::default() };
    for ((mut trial, size), (base, ours)) in trials.into_iter().zip(sizes).zip(replies) {
        if ours.readings.is_empty() {
            tried.left_out += 1;
            continue;
        }
        let base = base.unwrap_or_default();
        let mut lesson = yardstick.lesson(size, &base, &ours);
        lesson.effort = lesson.effort.max(unseen_effort(pair.subject, [&base, &ours]));
        match trial.tilt.and_then(|tilt| Some((tilt, tilted.next()?))) {
            Some((tilt, Some(reply))) => {
                lesson.add_tilted(tilt, &reply);
                lesson.effort += lesson.effort / 2;
            }
            Some((tilt, None)) => tried.deadly.push(tilt),
            None => {}
        }
        // Earlier cases are worth keeping only if they make a difference: to the sites, or to the work
        // beyond what they make to the base's.
        let is_stateless = |(base_alone, alone): (Option<Reply>, Option<Reply>)| {
            base_alone.zip(alone).is_some_and(|(base_alone, alone)| {
                let works = [
                    ours.last.work() + base_alone.last.work(),
                    alone.last.work() + base.last.work(),
                ];
                alone.last.sites == ours.last.sites && works[0].abs_diff(works[1]) <= 8
            })
        };
        if trial.file.len() > 1 && alone.next().is_some_and(is_stateless) {
            trial.file = trial.file[trial.file.len() - 1..].into();
        }
        tried.cases += ours.readings.len();
        tried.sites.extend(lesson.sites.iter().copied());
        tried.seen.extend(ours.earlier.sites.into_iter().chain(ours.last.sites));
        tried.lessons.push((trial, lesson));
    }
    Ok(tried)
}

/// A foreign function may spend its time where no edge is counted. This is that time, in nanoseconds.
/// Only long cases count, so that the search of a quick function is the same on every run.
pub fn unseen_effort<'r>(
    subject: &dyn Subject,
    replies: impl IntoIterator<Item = &'r Reply>,
) -> u64 {
    let times = replies.into_iter().flat_map(|it| &it.readings).map(|it| it.nanoseconds);
    times.filter(|&time| subject.is_foreign() && time > 200_000).sum()
}
