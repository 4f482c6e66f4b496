//! One subject's way through the steps that search: steered search, checked build, worst cases and
//! memory. The first breeds the cases for the others.

use std::sync::Arc;
use std::time::Duration;

use banrye_report::{Error, Failure, Finding, Journal, Kind, Result, counted, number};
use banrye_steer::launch::Program;
use banrye_steer::pair::{Pair, Stop};
use banrye_steer::steering::{Steering, Traced};
use banrye_steer::subject::{Case, Differing, Subject};

use super::builds::{Build, Builds};
use super::change::Change;
use super::step::{Allowance, GateStep};
use super::unsafety;

/// How much the plain builds meet, by [`Steering::flood`]: about 200,000 boards.
pub const FLOOD: u64 = 450_000_000;

/// What all subjects' examinations share.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    pub builds: &'s Builds,
    /// The base's.
    pub commit: &'s str,
    pub seed: u64,
    /// For each search of each subject, in place of its usual amount.
    pub time: Option<Duration>,
    pub allowance: &'s Allowance,
    pub touches_unsafe: bool,
    /// The options that choose an example, each after a space. Empty for the core.
    pub selection: &'s str,
}

/// What a step has to say of one subject.
pub enum Outcome {
    /// With what it covered.
    Passed(String),
    /// The same, and the title and the input of a case that is too little to refuse.
    ToReview(String, [String; 2]),
    /// The same, and a difference that the author means.
    Accepted(String, &'static str),
    Refused(Finding),
}

pub struct Examined {
    pub steering: Steering,
    starts: Vec<Vec<Case>>,
    /// Those that failed in one build alone. One that hung there may be slow.
    pub suspects: Vec<Vec<Case>>,
}

impl Examined {
    pub fn take(
        &mut self,
        step: GateStep,
        setting: &Setting<'_>,
        journal: &mut Journal<'_>,
    ) -> Result<Outcome> {
        let result = match step {
            GateStep::Steered => self.steer(setting, journal),
            GateStep::CheckedBuild => self.sanitize(setting, journal),
            GateStep::WorstCases => self.race(setting, journal),
            _ => self.weigh(setting, journal),
        };
        result.or_else(|stop| self.confirm(stop, setting, journal))
    }

    pub fn new(subject: Arc<dyn Subject>, seed: u64) -> Self {
        Self {
            starts: subject.starts(seed),
            suspects: Vec::new(),
            steering: Steering::new(subject, seed),
        }
    }

    /// The author's files, and about `volume` of those that the search kept or started from.
    pub fn known(&self, volume: usize) -> Vec<Vec<Case>> {
        self.steering.sample(&self.starts, volume)
    }

    /// One for each back end that the change reaches.
    pub fn pairs<'p>(&'p self, [base, candidate]: [&'p Program; 2]) -> Vec<Pair<'p>> {
        let pair = |back_end| Pair::new(&*self.steering.subject, candidate, back_end, Some(base));
        self.steering.reached(candidate).into_iter().map(pair).collect()
    }

    fn steer(&mut self, setting: &Setting<'_>, journal: &Journal<'_>) -> Result<Outcome, Stop> {
        let get = |which| setting.builds.get(which, journal.listener);
        let time = |quarters: u32| setting.time.map(|it| it / 4 * quarters);
        let (candidate, base) = (get(Build::Traced)?, get(Build::TracedBase)?);
        let traced = Traced { candidate, base, sites: &setting.builds.sites };
        self.steering.steer(&traced, &self.starts, (setting.allowance.factor, time(3)), journal)?;
        let bred = counted(self.steering.cases, &format!("{} case", self.steering.subject.name()));
        let before = self.steering.cases;
        self.steering.flood(setting.builds.plain(journal.listener)?, (FLOOD, time(1)), journal)?;
        let mut extent =
            format!("{bred}, and {} at full speed", number(self.steering.cases - before));
        let Steering { corrected, left_out, .. } = self.steering;
        extent.extend((left_out > 0).then(|| {
            format!("; {} left out, as the base dies or takes too long", number(left_out))
        }));
        let count = number(corrected);
        Ok(match (corrected > 0).then(|| self.steering.subject.differing()) {
            None => Outcome::Passed(extent),
            Some(Differing::Corrects) => {
                Outcome::Passed(format!("{extent}; it corrects the base on {count}"))
            }
            Some(Differing::Accepted(what)) => {
                Outcome::Accepted(format!("{extent}; it differs from the base on {count}"), what)
            }
            Some(Differing::Mends(shown)) => {
                Outcome::ToReview(format!("{extent}; only the base panics on {count}"), shown)
            }
        })
    }

    /// Shrinks a failure in the plainest build that shows it. What only the traced build shows may
    /// be the tracing's doing, and so is no finding.
    fn confirm(
        &mut self,
        stop: Stop,
        setting: &Setting<'_>,
        journal: &mut Journal<'_>,
    ) -> Result<Outcome> {
        let (files, failure) = match stop {
            Stop::Failed(files, failure) => (files, *failure),
            Stop::Error(error) => return Err(error),
        };
        let (builds, subject) = (setting.builds, &*self.steering.subject);
        let last = files.last().expect("one failed");
        subject.vouch(last)?;
        journal.status(format_args!("{} {}; shrinking", subject.name(), failure.summary));
        let shrunk = |[base, program]: [&Program; 2]| {
            let pair = Pair::new(subject, program, &failure.engine, Some(base));
            let shrunk = |file: Vec<Case>| {
                let failure = Failure { case: file.len() - 1, ..failure.clone() };
                subject.finding(file, failure, &pair)
            };
            // State that outlives a solver needs the earlier files too.
            let has_earlier = files.len() > 1 && !failure.is_runaway;
            shrunk(last.clone()).or_else(|| has_earlier.then(|| shrunk(files.concat()))?)
        };
        let (is_foreign, base) = (subject.is_foreign(), setting.against_base());
        let finding = match shrunk(builds.plain(journal.listener)?) {
            Some(it) if is_foreign || it.kind() == Some(Kind::Misread) => Some(it.shown_by(&base)),
            Some(it) if it.is_readers() => Some(it.shown_by("--checked")),
            // Checks slow a build down, so only the plain one can show a hang.
            found if found.is_some() || failure.kind == Kind::Hang => found,
            _ => {
                let is_for_valgrind =
                    failure.kind == Kind::UndefinedBehaviour && setting.touches_unsafe;
                let by_valgrind =
                    || shrunk(builds.under_valgrind(is_foreign, journal.listener)?.each_ref());
                let finding = shrunk(builds.checked(is_foreign, journal.listener)?)
                    .or_else(|| is_for_valgrind.then(by_valgrind)?);
                let options = if is_foreign { &format!("--checked {base}") } else { "--checked" };
                finding.map(|it| it.shown_by(options))
            }
        };
        // A check that fired first may be the best clue.
        let clue = format!("Before it was shrunk, a build with checks {}", failure.summary);
        let with_clue = |mut it: Finding| {
            let is_other = failure.kind == Kind::Panic && !it.summary.contains(&failure.site);
            it.notes.extend(is_other.then_some(clue));
            Outcome::Refused(it)
        };
        finding.map(with_clue).ok_or_else(|| {
            self.suspects.push(last.clone());
            let (what, input) = (&failure.summary, subject.text(last));
            Error::Inconclusive(format!("once, and in no other build, it {what}:\n{input:.2000}"))
        })
    }
}

impl<'s> Setting<'s> {
    pub fn new(
        change: &'s Change,
        builds: &'s Builds,
        allowance: &'s Allowance,
        seed: u64,
        time: Option<Duration>,
    ) -> Self {
        let (commit, touches_unsafe) = (&change.commit, unsafety::is_touched(change));
        Self { builds, commit, seed, time, allowance, touches_unsafe, selection: "" }
    }

    /// The options with which `replay` compares the same two builds.
    pub fn against_base(&self) -> String {
        let factor = Some(self.allowance.factor).filter(|&it| it != Allowance::USUAL_FACTOR);
        let factor = factor.map_or(String::new(), |it| format!(" --worst-factor {it}"));
        format!("--base {:.12}{}{factor}", self.commit, self.selection)
    }
}
