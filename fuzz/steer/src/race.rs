//! Times a candidate against a base, case by case, and searches for where it falls furthest behind.

use std::fmt;
use std::time::Duration;

use banrye_report::{Failure, Finding, Kind, Retrial};
use banrye_runtime::protocol::{Answer, Reply};
use banrye_search::{Budget, Dice};
use rayon::prelude::*;

use crate::ladders::Ladders;
use crate::pair::{Pair, Stop, encode, singly};
use crate::subject::Case;
use banrye_runtime::digest;

/// In nanoseconds. It is added to both sides of a ratio, since the clock cannot resolve less.
const SLACK: f64 = 100.0;
/// In nanoseconds. Nobody knows what a foreign function's typical case is, so none below this is slow.
const FOREIGN_FLOOR: f64 = 20_000.0;
/// The turns that each side takes, and the laps in a turn.
const HASTY: (usize, usize) = (1, 2);
const CAREFUL: (usize, usize) = (4, 3);
/// What making and sending a case counts, in edges.
const CASE_WORK: f64 = 10_000.0;
/// The cases that are timed at once.
const BATCH: usize = 128;
/// The largest case that it breeds. A batch is held in memory several times over.
const MOST_BYTES: usize = 1 << 18;
/// A very slow case may have no slow neighbours, so there are this many ladders for cases with
/// different results. Two more are for the highest excess and the highest ratio of all.
const LINES: u64 = 14;

/// The least nanoseconds seen on a case.
#[derive(Clone)]
pub struct Timing {
    /// The one that was timed.
    pub case: Case,
    answer: Answer,
    /// The candidate's time.
    pub candidate: f64,
    /// The base's, or 0 if there is none.
    pub base: f64,
    /// The base's mean on typical cases.
    pub typical: f64,
}

impl Timing {
    /// The candidate's time over the base's.
    pub fn ratio(&self) -> f64 {
        (self.candidate + SLACK) / (self.base + SLACK)
    }
}

fn shown(nanoseconds: f64) -> String {
    format!("{:.1?}", Duration::from_nanos(nanoseconds as u64))
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [candidate, base, typical] = [self.candidate, self.base, self.typical].map(shown);
        write!(
            f,
            "takes {candidate}, against {base} in the base: {:.1} times as long. ",
            self.ratio()
        )?;
        write!(f, "A typical case takes the base {typical}")
    }
}

/// The slowest cases of a search, timed with care, and how many it tried.
type Leaders = (Vec<Timing>, u64);

/// Without a base, a case's excess is its multiple of the candidate's own typical case.
pub struct Race<'r> {
    pair: Pair<'r>,
    factor: f64,
    /// The excess that fails while shrinking.
    strict: f64,
    /// These go first in every run. They warm it up, show how fast the machine is just then, and
    /// keep the branch predictor from learning the other cases.
    typical: Vec<Case>,
    /// With this, the edges of a traced build stand for its nanoseconds, and a search ends after so many.
    most_work: Option<u64>,
}

impl<'r> Race<'r> {
    /// A case fails if it is `factor` times slower than in the base, and slower than a typical one.
    pub fn new(pair: Pair<'r>, factor: f64) -> Self {
        Self { typical: pair.subject.typical(), pair, factor, strict: 1.0, most_work: None }
    }

    /// One that counts a traced build's work, and so goes the same way on every run and machine.
    pub fn counted(pair: Pair<'r>, most_work: u64) -> Self {
        Self { most_work: Some(most_work), ..Self::new(pair, 1.0) }
    }

    /// At 1 or more, the case is both `factor` times slower than in the base and slower than a typical case.
    pub fn excess(&self, timing: &Timing) -> f64 {
        (timing.ratio() / self.factor).min(timing.candidate / self.floor(timing))
    }

    fn floor(&self, timing: &Timing) -> f64 {
        timing.typical.max(if self.pair.subject.is_foreign() { FOREIGN_FLOOR } else { 0.0 })
    }

    /// Without a base, nothing does.
    pub fn fails(&self, timing: &Timing) -> bool {
        self.pair.base.is_some() && self.excess(timing) >= 1.0
    }

    /// Times the starts, and breeds from the slowest until a case fails or the budget is spent.
    pub fn search(
        &self,
        mut starts: &[Case],
        seed: u64,
        budget: Budget<'_>,
        progress: &dyn Fn(u64, f64),
    ) -> Result<Leaders, Stop> {
        let (mut ladders, mut confirmed, mut tried) =
            (Ladders::<u64, Timing>::default(), Vec::new(), 0);
        let (mut spent, batches) =
            (0.0, if self.most_work.is_some() { 4 } else { rayon::current_num_threads().min(4) });
        let (subject, end) = (self.pair.subject, budget.cases.saturating_add(starts.len() as u64));
        loop {
            let (dice, count) = (
                &mut Dice::seeded(seed, 3 << 40 | tried),
                (BATCH * batches).div_ceil(subject.scarcity()),
            );
            let mut cases =
                starts.split_off(..starts.len().min(count)).unwrap_or_default().to_vec();
            cases.resize_with(count, || {
                let parent = ladders.pick(dice).filter(|_| dice.chance(80));
                let child = parent
                    .and_then(|(.., it)| subject.vary(dice, &it.case, &it.answer))
                    .unwrap_or_else(|| subject.fresh(dice));
                if child.bytes().len() <= MOST_BYTES { child } else { subject.tiny(dice) }
            });
            let timed: Result<Vec<_>, Stop> =
                cases.par_chunks(BATCH).map(|cases| self.time(cases, HASTY)).collect();
            let timed = timed?.concat();
            for timing in &timed {
                let [excess, ratio] =
                    [self.excess(timing), timing.ratio()].map(|it| (it * 1e4) as u64);
                for (line, score) in [
                    (LINES, excess),
                    (LINES + 1, ratio),
                    (digest(&timing.answer.result) % LINES, excess),
                ] {
                    ladders.offer(line, score, timing);
                }
            }
            tried += count as u64;
            spent += timed.iter().map(|it| it.candidate + CASE_WORK).sum::<f64>();
            let worked = self.most_work.map_or(0.0, |most| spent / most as f64);
            progress(tried, worked);
            // Of those that clearly fail, this is the quickest to confirm and to shrink.
            let clear = timed.iter().filter(|it| self.fails(it) && self.excess(it) >= 4.0);
            if let Some(quickest) = clear.min_by(|a, b| a.candidate.total_cmp(&b.candidate)) {
                confirmed.extend(self.time_with_care(std::slice::from_ref(&quickest.case))?);
                if confirmed.iter().any(|timing| self.fails(timing)) {
                    return Ok((confirmed, tried));
                }
            }
            let is_over = budget.is_over() || tried >= end || worked >= 1.0;
            if is_over || timed.iter().any(|timing| self.fails(timing)) {
                // Noise may be all that made them lead.
                let leaders = [LINES, LINES + 1]
                    .into_iter()
                    .flat_map(|line| ladders.take(line).into_iter().take(12));
                confirmed
                    .extend(self.time_with_care(&leaders.map(|it| it.case).collect::<Vec<_>>())?);
                if is_over || confirmed.iter().any(|timing| self.fails(timing)) {
                    return Ok((confirmed, tried));
                }
            }
        }
    }

    /// Alone on the machine, and in alternation.
    pub fn time_with_care(&self, cases: &[Case]) -> Result<Vec<Timing>, Stop> {
        self.time(cases, CAREFUL)
    }

    /// Each lap has a new solver, so that none can remember its answers. Empty if the base dies on a case.
    fn time(&self, cases: &[Case], (turns, laps): (usize, usize)) -> Result<Vec<Timing>, Stop> {
        let file = [&self.typical[..], &self.pair.fit_to_measure(cases)?].concat();
        // A traced build gives its work by the file.
        let runs = self.most_work.map_or_else(|| encode(&vec![&file; laps]), |_| singly(&file));
        let (mut least, mut answers) = (vec![[f64::INFINITY; 2]; file.len()], Vec::new());
        let sides = [self.pair.candidate].into_iter().chain(self.pair.base).enumerate();
        for (side, probe) in (0..turns).flat_map(|_| sides.clone()) {
            let replies = match probe.run(&runs)? {
                (replies, None) => replies,
                (_, Some(_)) if side == 1 => return Ok(Vec::new()),
                (_, Some(death)) => return Err(Stop::Failed(vec![file], death.into())),
            };
            answers.clear();
            for Reply { readings, last, .. } in replies {
                for reading in readings {
                    let cost = self.most_work.map_or(reading.nanoseconds, |_| last.work());
                    let least = &mut least[answers.len() % file.len()][side];
                    *least = least.min(cost as f64);
                    answers.push(reading.answer);
                }
            }
        }
        // The very first case also pays for the solver's memory.
        let (has_base, warm) = (self.pair.base.is_some(), &least[1..self.typical.len()]);
        let typical =
            warm.iter().map(|it| it[usize::from(has_base)]).sum::<f64>() / warm.len() as f64;
        let timed = file.into_iter().zip(answers).zip(least).skip(self.typical.len());
        Ok(timed
            .map(|((case, answer), [candidate, base])| Timing {
                case,
                answer,
                candidate,
                base: if has_base { base } else { 0.0 },
                typical,
            })
            .collect())
    }

    /// The failure of a timing that fails, on the case with this index.
    pub fn failure_of(&self, case: usize, timing: &Timing) -> Failure {
        let allowed = (self.factor * timing.base).max(self.floor(timing));
        Failure::new(Kind::Slowdown, timing.to_string())
            .showing(format!("under {}\n", shown(allowed)), shown(timing.candidate) + "\n")
            .of_core(self.pair.candidate.back_end, case)
    }

    /// Shrinking stops well short of the limit, so that the case fails again on a noisy day.
    pub fn finding(mut self, timing: &Timing) -> Option<Finding> {
        self.strict = self.excess(timing).sqrt().min(2.0);
        self.pair.subject.finding(vec![timing.case.clone()], self.failure_of(0, timing), &self)
    }
}

impl Retrial<Case> for Race<'_> {
    fn group(&self) -> usize {
        16
    }

    fn failure(&self, file: &[Case]) -> Option<Failure> {
        let timing = self.time_with_care(file).ok()?.pop()?;
        self.fails(&timing).then(|| self.failure_of(0, &timing))
    }

    fn first_failing(&self, files: &[Vec<Case>], _: &Failure) -> Option<usize> {
        let fail = |cases: &[Case], care: (usize, usize)| {
            self.time(cases, care)
                .unwrap_or_default()
                .into_iter()
                .map(|it| self.excess(&it) >= self.strict)
        };
        let mut suspects = fail(&files.concat(), HASTY).zip(0..).filter(|&(fails, _)| fails);
        suspects.find_map(|(_, index)| fail(&files[index], (2, 2)).next()?.then_some(index))
    }
}
