//! One subject's steps for cost on any case: "worst cases" and "memory".

use banrye_process::interrupt;
use banrye_report::{Error, Journal, Result, counted, number};
use banrye_runtime::protocol::Reply;
use banrye_search::{Budget, Dice};
use banrye_steer::launch::Probe;
use banrye_steer::memory::{LeakMeter, SLACK};
use banrye_steer::pair::Stop;
use banrye_steer::race::{Race, Timing};

use super::examination::{Examined, Outcome, Setting};
use banrye_steer::subject::Case;

/// How much of what is [known](Examined::known) each step meets.
const TIMED_VOLUME: usize = 12_000_000;
const WEIGHED_VOLUME: usize = 5_000_000;
/// The cases that are then bred by the clock, on each back end.
const TIMED_CASES: u64 = 1_000;
/// Small cases cost little, and a memo for one kind of case shows only on many of that kind.
const WEIGHED_TINY: usize = 4_000;
/// A cost that does not fail is shown from this multiple of the base's.
const NOTABLE: f64 = 2.0;

impl Examined {
    /// Work has nominated the first of the known cases, and the clock has the last word.
    pub fn race(&self, setting: &Setting<'_>, journal: &mut Journal<'_>) -> Result<Outcome, Stop> {
        let (subject, pairs) =
            (&*self.steering.subject, self.pairs(setting.builds.plain(journal.listener)?));
        let (own, factor, turns) =
            (subject.own().concat(), setting.allowance.factor, pairs.len() as u32);
        let known = [self.suspects.clone(), self.known(TIMED_VOLUME)].concat();
        let starts = Vec::from_iter(known.into_iter().filter_map(|mut file| file.pop()));
        let (mut cases, mut steepest) = (0, Vec::new());
        for pair in pairs {
            let mut name = subject.name().to_owned();
            name.extend((!subject.is_foreign()).then(|| format!(" {}", pair.candidate.back_end)));
            let race = Race::new(pair, factor);
            let usual = Budget {
                cases: TIMED_CASES / subject.scarcity() as u64,
                deadline: None,
                stop: Some(&interrupt::FLAG),
            };
            let budget =
                setting.time.map_or(usual, |time| Budget::lasting(time / turns, usual.stop));
            let progress = |tried: u64, _| {
                journal.progress(tried as f64 / (starts.len() as u64 + TIMED_CASES) as f64, &name)
            };
            let own_timed = race.time_with_care(&own)?;
            let (leaders, tried) = race.search(&starts, setting.seed, budget, &progress)?;
            if let Some((timing, number)) = highest(own_timed.iter().zip(1..), |it| it.0.ratio()) {
                let among = counted(own.len(), "case");
                journal.report.note(format!(
                    "Of your {among}, {name} does worst on case {number}, which {timing}."
                ));
            }
            let timed = [own_timed, leaders].concat();
            if let Some(worst) = highest(&timed, |it| race.excess(it)).filter(|it| race.fails(it)) {
                journal.status(format_args!("{name} is slow on some cases; shrinking"));
                let unsteady =
                    Error::Inconclusive(format!("{name} was slow on a case once, and not again"));
                let finding = race.finding(worst).ok_or(unsteady)?;
                return Ok(Outcome::Refused(finding.shown_by(&setting.against_base())));
            }
            steepest.extend(highest(timed, Timing::ratio).map(|timing| (name, timing)));
            cases += tried;
        }
        let (name, timing) = highest(steepest, |it| it.1.ratio())
            .ok_or(Error::Inconclusive(format!("no {} case was timed", subject.name())))?;
        let cases = counted(cases, &format!("{} case", subject.name()));
        let extent = format!("{cases}, with at most {:.1} times the base's time", timing.ratio());
        Ok(match timing.ratio() >= NOTABLE.min(factor) {
            true => Outcome::ToReview(
                extent,
                [format!("{name} {timing}"), subject.text(&[timing.case])],
            ),
            false => Outcome::Passed(extent),
        })
    }

    pub fn weigh(&self, setting: &Setting<'_>, journal: &Journal<'_>) -> Result<Outcome, Stop> {
        let (subject, name) = (&*self.steering.subject, self.steering.subject.name());
        let (mut cases, dice) =
            (self.known(WEIGHED_VOLUME).concat(), &mut Dice::seeded(setting.seed, 3));
        cases.extend((0..WEIGHED_TINY / subject.scarcity()).map(|_| subject.tiny(dice)));
        cases.sort_by_cached_key(|_| dice.below(1 << 30));
        let pairs = self.pairs(setting.builds.plain(journal.listener)?);
        let (cases, mut peaks, mut remark) = (pairs[0].fit_to_measure(&cases)?, Vec::new(), None);
        for pair in pairs.iter().map(|it| it.map(|probe| Probe { is_weighed: true, ..probe })) {
            let [meter, base] = [pair.candidate, pair.base.expect("just given")]
                .map(|it| LeakMeter::new(subject, it));
            let (compared, growth) = rayon::join(
                || pair.hold(&Vec::from_iter(cases.chunks(1))),
                || meter.growth(&cases),
            );
            let peak = |reply: &Reply| reply.readings[0].peak;
            peaks.extend(
                compared?.replies.iter().zip(&cases).filter_map(|((base, ours), case)| {
                    Some((peak(base.as_ref()?), peak(ours), case))
                }),
            );
            let Some(failure) = growth? else { continue };
            let what = format!("{name} {}", failure.summary);
            if base.growth(&cases)?.is_some() {
                remark = Some([format!("{what}, as the base does"), String::new()]);
                continue;
            }
            journal.status(format_args!("{what}; shrinking"));
            let unsteady = Error::Inconclusive(format!("{what} once, and not again"));
            let finding = subject.finding(cases.clone(), failure, &meter).ok_or(unsteady)?;
            return Ok(Outcome::Refused(finding.shown_by(&setting.against_base())));
        }
        let ratio = |&(before, after, _): &(i64, i64, &Case)| {
            (after + SLACK) as f64 / (before + SLACK) as f64
        };
        let worst @ (before, after, case) =
            highest(peaks, ratio).ok_or(Error::Inconclusive("no case was weighed".into()))?;
        let title =
            format!("{name} takes {} bytes, against {} in the base", number(after), number(before));
        let remark = remark
            .or((ratio(&worst) > NOTABLE)
                .then(|| [title, subject.text(std::slice::from_ref(case))]));
        let cases = counted(cases.len(), &format!("{name} case"));
        let extent = format!("{cases}, with at most {:.1} times the base's peak", ratio(&worst));
        Ok(remark
            .map_or(Outcome::Passed(extent.clone()), |remark| Outcome::ToReview(extent, remark)))
    }
}

pub fn highest<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().max_by(|a, b| measure(a).total_cmp(&measure(b)))
}
