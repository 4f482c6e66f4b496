//! Times a candidate against a base, case by case, and searches for where it falls furthest behind.

use std::fmt;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{
    CostSearch, FailingFile, Failure, File, Puzzle, Reading, Retrial, Rules, extremes,
};
use banrye_probe::Task;
use banrye_process::interrupt;
use banrye_report::{Error, Finding, Kind};

use super::checks::{Checks, Expected};
use super::launch::Probe;

/// These go first in every run. They warm it up, show how fast the machine is just then, and keep
/// the branch predictor from learning the other cases.
const TYPICAL_CASES: u64 = 48;
/// In nanoseconds. It is added to both sides of a ratio, since the clock cannot resolve less.
const SLACK: f64 = 100.0;
/// The turns that each side takes, and the laps in a turn.
const HASTY: (usize, u64) = (1, 2);
const CAREFUL: (usize, u64) = (4, 3);

/// Why a race has no result.
pub enum Lost {
    /// The candidate died or hung.
    Died(Box<Finding>),
    /// Anything else.
    Error(Error),
}

impl From<Error> for Lost {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// The least nanoseconds seen.
#[derive(Clone, Copy)]
pub struct Timing {
    pub candidate: f64,
    pub base: f64,
    /// The base's mean on typical full-size cases.
    pub typical: f64,
    with_reading: bool,
}

impl Timing {
    pub fn ratio(&self) -> f64 {
        (self.candidate + SLACK) / (self.base + SLACK)
    }

    /// At 1 or more, the case is both `factor` times slower than in the base and slower
    /// than a typical case.
    pub fn excess(&self, factor: f64) -> f64 {
        (self.ratio() / factor).min(self.candidate / self.typical)
    }
}

pub fn shown(nanoseconds: f64) -> String {
    format!("{:.1?}", Duration::from_nanos(nanoseconds as u64))
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [candidate, base, typical] = [self.candidate, self.base, self.typical].map(shown);
        let (work, ratio) =
            (if self.with_reading { "read and solve" } else { "solve" }, self.ratio());
        write!(
            f,
            "takes {candidate} to {work}, against {base} in the base: {ratio:.1} times as long. "
        )?;
        write!(f, "A typical full-size case takes the base {typical}")
    }
}

#[derive(Clone)]
pub struct Race<P: Rules> {
    pub candidate: Probe,
    /// Without a base, a case's excess is its multiple of the candidate's own typical case.
    pub base: Option<Probe>,
    pub factor: f64,
    /// The excess that fails.
    limit: f64,
    typical: File<P>,
}

impl<P: Puzzle> Race<P> {
    pub fn new(candidate: Probe, base: Option<Probe>, factor: f64) -> Self {
        let limit = if base.is_some() { 1.0 } else { f64::INFINITY };
        Self { candidate, base, factor, limit, typical: extremes::typical::<P>(TYPICAL_CASES) }
    }

    /// Searches until a case fails or the budget is spent. Returns the leaders, timed with care.
    pub fn search(
        &self,
        search: &mut CostSearch<'_, P>,
        progress: impl Fn(u64),
    ) -> Result<Vec<(P::Case, Timing)>, Lost> {
        let reading = |timing: &Timing| Reading {
            cost: timing.excess(self.factor),
            ratio: if self.base.is_some() { timing.ratio() } else { 1.0 },
            nanoseconds: timing.candidate,
        };
        let time =
            |cases: &[P::Case]| self.time(cases, HASTY).map(|it| it.iter().map(reading).collect());
        let mut confirmed = Vec::new();
        loop {
            let goes_on = search.round(time)?;
            progress(search.tried());
            if !goes_on || search.highest_cost() >= self.limit {
                let leaders = search.take_leaders();
                let timings = self.time_with_care(&leaders)?;
                let fails = timings.iter().any(|timing| self.fails(timing));
                confirmed.extend(leaders.into_iter().zip(timings));
                if fails || !goes_on {
                    return Ok(confirmed);
                }
            }
        }
    }

    pub fn fails(&self, timing: &Timing) -> bool {
        timing.excess(self.factor) >= self.limit
    }

    /// Alone on the machine, and in alternation.
    pub fn time_with_care(&self, cases: &[P::Case]) -> Result<Vec<Timing>, Lost> {
        self.time(cases, CAREFUL)
    }

    /// Empty if the base dies on one of the cases.
    fn time(&self, cases: &[P::Case], (turns, laps): (usize, u64)) -> Result<Vec<Timing>, Lost> {
        let file = [text::write(&[&self.typical[..], cases].concat())];
        // For each side and case: solving alone, and with reading.
        let mut least =
            [(); 2].map(|()| vec![[f64::INFINITY; 2]; self.typical.len() + cases.len()]);
        for (side, probe) in
            (0..turns).flat_map(|_| [&self.candidate].into_iter().chain(&self.base).enumerate())
        {
            let Some(times) = probe.run_on(P::NAME, Task::Time, laps, &file)?.files.pop() else {
                return if side == 0 { Err(self.death(cases)) } else { Ok(Vec::new()) };
            };
            if times.len() != least[side].len() {
                return Err(Error::Inconclusive("the probe left out some cases".into()).into());
            }
            for (least, [read, solve]) in least[side].iter_mut().zip(times) {
                *least = [least[0].min(solve as f64), least[1].min((read + solve) as f64)];
            }
        }
        let (has_base, [candidate, base]) = (self.base.is_some(), &least);
        // The very first case also pays for the solver's memory.
        let warm = &least[usize::from(has_base)][1..self.typical.len()];
        let typical =
            [0, 1].map(|part| warm.iter().map(|it| it[part]).sum::<f64>() / warm.len() as f64);
        let worse_part = |index: usize| {
            let [solving, whole] = [0, 1].map(|part| Timing {
                candidate: candidate[index][part],
                base: if has_base { base[index][part] } else { 0.0 },
                typical: typical[part],
                with_reading: part == 1,
            });
            let excess = |timing: Timing| timing.excess(self.factor);
            if has_base && whole.ratio() > solving.ratio() && excess(whole) > excess(solving) {
                whole
            } else {
                solving
            }
        };
        Ok((self.typical.len()..candidate.len()).map(worse_part).collect())
    }

    fn death(&self, cases: &[P::Case]) -> Lost {
        let checks = Checks { probe: &self.candidate, expected: Expected::Nothing };
        let whole = [&self.typical[..], cases].concat();
        let files: Vec<&[P::Case]> = cases.chunks(1).chain([&whole[..]]).collect();
        let finding =
            |(index, death): (usize, Failure)| checks.finding::<P>(files[index].to_vec(), death);
        match checks.first::<P>(&files).map(|first| first.and_then(finding)) {
            Ok(Some(finding)) => Lost::Died(Box::new(finding)),
            Ok(None) => {
                Error::Inconclusive("the probe died once, and not on the same cases again".into())
                    .into()
            }
            Err(error) => error.into(),
        }
    }

    pub fn failure_of(&self, case: usize, timing: &Timing) -> Failure {
        let allowed = (self.factor * timing.base).max(timing.typical);
        Failure::new(Kind::Slowdown, timing.to_string())
            .showing(format!("under {}\n", shown(allowed)), shown(timing.candidate) + "\n")
            .of_core(&self.candidate.engine, case)
    }

    /// Shrinking stops well short of the limit, so that the case fails again on a noisy day.
    pub fn finding(&self, case: P::Case, timing: &Timing) -> Finding {
        let strict = Self { limit: timing.excess(self.factor).sqrt().min(2.0), ..self.clone() };
        let failing =
            FailingFile::<P>::new(vec![case], self.failure_of(0, timing), &interrupt::FLAG);
        failing.in_haste().shrunk(&SlownessRetrial { strict, race: self })
    }
}

struct SlownessRetrial<'s, P: Rules> {
    strict: Race<P>,
    race: &'s Race<P>,
}

impl<P: Puzzle> Retrial<P> for SlownessRetrial<'_, P> {
    const GROUP: usize = 16;

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        let timing = self.race.time_with_care(file).ok()?.pop()?;
        self.race.fails(&timing).then(|| self.race.failure_of(0, &timing))
    }

    fn first_failing(&self, files: &[File<P>], _: &Failure) -> Option<usize> {
        let fail = |cases: &[P::Case], care: (usize, u64)| {
            let timings = self.strict.time(cases, care).unwrap_or_default().into_iter();
            timings.map(|timing| self.strict.fails(&timing))
        };
        let mut suspects = fail(&files.concat(), HASTY).zip(0..).filter(|&(fails, _)| fails);
        suspects.find_map(|(_, index)| fail(&files[index], (2, 2)).next()?.then_some(index))
    }
}
