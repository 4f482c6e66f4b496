//! One subject's way through the steps that search: steered search, checked build, worst cases and
//! memory. The first breeds the cases for the others.

use std::sync::Arc;
use std::time::Duration;

use banrye_harness::Failure;

use banrye_report::{Error, Finding, Journal, Kind, Result, counted, number};

use banrye_search::Dice;
use banrye_steer::launch::Program;
use banrye_steer::pair::{Expected, Pair, Stop};
use banrye_steer::steering::{Steering, Traced};

use rayon::prelude::*;

use super::builds::{Build, Builds, under_valgrind};
use super::step::{Allowance, GateStep};
use banrye_steer::subject::{Case, Differing, Subject};

/// How much of what is known each step meets, by [`Steering::sample`].
const SANITIZED_VOLUME: usize = 30_000_000;
const VALGRIND_VOLUME: usize = 4_000_000;
const VALGRIND: &str = "valgrind";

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
            GateStep::Steered => match self.steer(setting, 1, journal) {
                // Traced frames are larger. With a stack to match, what overflows it overflows in any build.
                Err(Stop::Failed(files, failure))
                    if failure.kind == Kind::Crash && !failure.is_runaway =>
                {
                    match self.confirm(Stop::Failed(files, failure), setting, journal) {
                        Err(_) => self.steer(setting, 16, journal),
                        confirmed => return confirmed,
                    }
                }
                result => result,
            },
            GateStep::CheckedBuild => self.sanitize(setting, journal),
            GateStep::WorstCases => return self.race(setting, journal),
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
    pub fn pairs<'p>(
        &'p self,
        candidate: &'p Program,
        expected: Expected<&'p Program>,
    ) -> Vec<Pair<'p>> {
        self.steering
            .reached(candidate)
            .into_iter()
            .map(|back_end| Pair::new(&*self.steering.subject, candidate, back_end, expected))
            .collect()
    }

    /// The traced builds get so many times the usual stack.
    fn steer(
        &mut self,
        setting: &Setting<'_>,
        stacks: usize,
        journal: &Journal<'_>,
    ) -> Result<Outcome, Stop> {
        let (get, time) = (
            |which| setting.builds.get(which, journal.listener),
            |quarters: u32| setting.time.map(|it| it / 4 * quarters),
        );

        let roomy = |which| {
            let mut program = get(which)?.again();
            program.stack *= stacks;
            Ok::<_, Error>(program)
        };
        let (candidate, base) = (&roomy(Build::Traced)?, &roomy(Build::TracedBase)?);
        let traced = Traced { candidate, base, sites: &setting.builds.sites };
        self.steering.steer(&traced, &self.starts, (setting.allowance.factor, time(3)), journal)?;
        let bred = counted(self.steering.cases, &format!("{} case", self.steering.subject.name()));
        let before = self.steering.cases;
        self.steering.flood([get(Build::PlainBase)?, get(Build::Plain)?], time(1), journal)?;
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

    /// Each file meets a new solver, whose buffers have never been larger, and then one that is used.
    fn sanitize(&mut self, setting: &Setting<'_>, journal: &Journal<'_>) -> Result<Outcome, Stop> {
        let subject = Arc::clone(&self.steering.subject);
        let name = subject.name();
        let meet = |pairs: Vec<Pair<'_>>, mut files: Vec<Vec<Case>>, tool: &str| {
            let (mut alone, dice) = (
                Vec::from_iter(
                    files.iter().filter(|it| it.len() == 1 && subject.has_state()).step_by(2),
                ),
                &mut Dice::seeded(setting.seed, 2),
            );
            alone.sort_by_cached_key(|_| dice.below(1 << 30));
            files.extend(Vec::from_iter(
                alone.chunks(16).map(|files| files.iter().map(|it| it[0].clone()).collect()),
            ));
            let runs = Vec::from_iter(
                files.chunks(64).flat_map(|files| pairs.iter().map(move |pair| (pair, files))),
            );
            let (mut met, mut left_out, round_size) =
                (0, 0, if subject.is_foreign() { 4 } else { 24 });
            for (round, done) in runs.chunks(round_size).zip(0..) {
                journal.progress(
                    f64::from(done) * round_size as f64 / runs.len() as f64,
                    format_args!("{name} under {tool}"),
                );
                for compared in Vec::from_par_iter(
                    round.par_iter().with_max_len(1).map(|(pair, files)| pair.hold(files)),
                ) {
                    for (_, reply) in compared?.replies {
                        met += reply.readings.len();
                        left_out += usize::from(reply.readings.is_empty());
                    }
                }
                // Each costs a new process, which under valgrind takes a second.
                if left_out > if tool == VALGRIND { 20 } else { 500 } {
                    break;
                }
            }
            if met == 0 {
                return Err(Error::Inconclusive(format!(
                    "the base of {name} survives no input under {tool}"
                ))
                .into());
            }
            let rest =
                (left_out > 0).then(|| format!(" (the base fails on {} more)", number(left_out)));
            Ok::<_, Stop>(
                counted(met / pairs.len(), &format!("{name} case")) + &rest.unwrap_or_default(),
            )
        };
        let [base, checked] = self.checked(setting, journal)?;
        let mut extent =
            meet(self.pairs(checked, Expected::Base(base)), self.known(SANITIZED_VOLUME), "ASan")?;
        // A stray access may leave no trace at any site, so unsafe code meets new cases here too.
        if setting.touches_unsafe {
            let (before, programs) = (self.steering.cases, [base, checked]);
            self.steering.flood(programs, setting.time.map(|it| it / 4), journal)?;
            extent += &format!(" and {} new ones", number(self.steering.cases - before));
        }
        if let Some([base, valgrind]) = self.under_valgrind(setting, journal) {
            let pairs = self.pairs(&valgrind, Expected::Base(&base));
            extent += &format!(
                ", and {} under valgrind",
                meet(pairs, self.known(VALGRIND_VOLUME), VALGRIND)?
            );
        }
        Ok(Outcome::Passed(extent))
    }

    /// The base and the checked candidate. What a foreign base does wrong too is not the change's doing,
    /// so it gets the same checks.
    fn checked<'s>(
        &self,
        setting: &Setting<'s>,
        journal: &Journal<'_>,
    ) -> Result<[&'s Program; 2]> {
        let base =
            if self.steering.subject.is_foreign() { Build::CheckedBase } else { Build::PlainBase };
        Ok([
            setting.builds.get(base, journal.listener)?,
            setting.builds.get(Build::Checked, journal.listener)?,
        ])
    }

    /// The same for valgrind, if it is called for and runs.
    fn under_valgrind(&self, setting: &Setting<'_>, journal: &Journal<'_>) -> Option<[Program; 2]> {
        let get = |which| {
            setting.builds.get(which, journal.listener).ok().filter(|_| setting.touches_unsafe)
        };
        let base = get(Build::PlainBase)?;
        Some([
            if self.steering.subject.is_foreign() { under_valgrind(base)? } else { base.again() },
            under_valgrind(get(Build::Plain)?)?,
        ])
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
        let (get, subject) =
            (|which| setting.builds.get(which, journal.listener), &*self.steering.subject);
        let last = files.last().expect("one failed");
        subject.vouch(last)?;
        journal.status(format_args!("{} {}; shrinking", subject.name(), failure.summary));
        let shrunk = |[base, program]: [&Program; 2]| {
            let pair = Pair::new(subject, program, &failure.engine, Expected::Base(base));
            // State that outlives a solver needs the earlier files too.
            let tries = [
                Some(last.clone()),
                (files.len() > 1 && !failure.is_runaway).then(|| files.concat()),
            ];
            tries.into_iter().flatten().find_map(|file| {
                subject.finding(
                    file.clone(),
                    Failure { case: file.len() - 1, ..failure.clone() },
                    &pair,
                )
            })
        };
        let finding = match shrunk([get(Build::PlainBase)?, get(Build::Plain)?]) {
            Some(it) if self.steering.subject.is_foreign() => {
                Some(it.shown_by(&setting.against_base()))
            }
            Some(it) if !it.is_readers() => Some(it),
            Some(it) if it.kind() == Some(Kind::Misread) => {
                Some(it.shown_by(&setting.against_base()))
            }
            Some(it) => Some(it.shown_by("--checked")),
            // Checks slow a build down, so only the plain one can show a hang.
            None if failure.kind == Kind::Hang => None,
            None => {
                let valgrind = || shrunk(self.under_valgrind(setting, journal)?.each_ref());
                let (is_undefined, base) = (
                    failure.kind == Kind::UndefinedBehaviour,
                    if self.steering.subject.is_foreign() {
                        setting.against_base()
                    } else {
                        String::new()
                    },
                );
                let finding = shrunk(self.checked(setting, journal)?)
                    .or_else(|| is_undefined.then(valgrind).flatten());
                finding.map(|it| it.shown_by(format!("--checked {base}").trim_end()))
            }
        };
        // A check that fired first may be the best clue.
        let with_clue =
            |mut it: Finding| {
                let is_other = failure.kind == Kind::Panic && !it.summary.contains(&failure.site);
                it.notes.extend(is_other.then(|| {
                    format!("Before it was shrunk, a build with checks {}", failure.summary)
                }));
                Outcome::Refused(it)
            };
        finding.map(with_clue).ok_or_else(|| {
            self.suspects.push(last.clone());
            Error::Inconclusive(format!(
                "once, and in no other build, it {}:\n{:.2000}",
                failure.summary,
                subject.text(last)
            ))
        })
    }
}

impl Setting<'_> {
    /// The options with which `replay` compares the same two builds.
    pub fn against_base(&self) -> String {
        let factor = Some(self.allowance.factor).filter(|&it| it != Allowance::USUAL_FACTOR);
        format!(
            "--base {:.12}{}{}",
            self.commit,
            self.selection,
            factor.map_or(String::new(), |it| format!(" --worst-factor {it}"))
        )
    }
}
