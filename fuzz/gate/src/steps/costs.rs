//! The gate's steps for cost on any case: "worst cases" and "memory".

use std::time::Duration;

use banrye_core::text;
use banrye_harness::{
    COST_CASES, CostSearch, FailingFile, File, Puzzle, Rules, Scale, shape, spectrum,
};
use banrye_process::interrupt;
use banrye_puzzles::with_puzzle;
use banrye_report::{Context, Error, Finding, Journal, Result, Status, counted, number};
use banrye_search::{Budget, Dice};

use super::cases::Cases;
use super::plain::PlainBuilds;
use super::step::StepResult;
use crate::Allowance;
use crate::probe::Lost;
use crate::probe::memory::{HeapMeter, SLACK};
use crate::probe::race::{Race, Timing};

/// A slowdown that does not fail is shown from this ratio, or from the one that can fail if that is lower.
const NOTABLE: f64 = 2.0;
/// The cells in the cases of one puzzle whose memory is compared.
const WEIGHED_CELLS: usize = 12_000_000;
/// Small cases cost little, and a memo for one kind of case shows only on many of that kind.
const WEIGHED_SMALL: usize = 4000;

/// Either step, and what it has seen so far.
pub struct CostStep<'s, 'l> {
    builds: &'s PlainBuilds,
    cases: &'s Cases,
    allowance: &'s Allowance,
    journal: &'s mut Journal<'l>,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    cases: u64,
    /// The highest of the candidate's costs over the base's.
    ratio: f64,
    /// What is held against the change, in words.
    objections: Vec<(Objection, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Objection {
    /// It has a finding.
    Refused,
    /// It would have one, but the author means it.
    Accepted,
    /// It is too small to refuse.
    ToReview,
}

impl<'s, 'l> CostStep<'s, 'l> {
    pub fn new(
        builds: &'s PlainBuilds,
        cases: &'s Cases,
        allowance: &'s Allowance,
        journal: &'s mut Journal<'l>,
    ) -> Self {
        Self { builds, cases, allowance, journal, seen: Seen::default() }
    }

    /// The costs that the author means are added to `accepted`.
    pub fn worst_cases(mut self, time: Option<Duration>, accepted: &mut Vec<String>) -> StepResult {
        let time = time.map(|time| time / self.cases.puzzles.len() as u32);
        for &puzzle in &self.cases.puzzles {
            with_puzzle!(puzzle, P => self.race::<P>(time))?;
        }
        self.conclude("time", accepted)
    }

    pub fn memory(mut self, accepted: &mut Vec<String>) -> StepResult {
        for &puzzle in &self.cases.puzzles {
            with_puzzle!(puzzle, P => self.weigh::<P>())?;
        }
        self.conclude("peak", accepted)
    }

    fn is_refused(&self) -> bool {
        self.seen.objections.iter().any(|(kind, _)| *kind == Objection::Refused)
    }

    fn conclude(self, measure: &str, accepted: &mut Vec<String>) -> StepResult {
        let (is_refused, Seen { cases, ratio, mut objections }) = (self.is_refused(), self.seen);
        objections.dedup();
        let meant = objections.iter().filter(|(kind, _)| *kind == Objection::Accepted);
        accepted.extend(meant.map(|(_, words)| words.clone()));
        let status = if objections.is_empty() { Status::Passed } else { Status::Review };
        let mut detail: String = objections.into_iter().map(|(_, words)| words + "; ").collect();
        let cases = counted(cases, "case");
        detail += &format!("{cases}, with at most {ratio:.1} times the base's {measure}");
        Ok((if is_refused { Status::Failed } else { status }, detail))
    }

    /// A finding, unless the author has accepted the cost.
    fn object(&mut self, finding: Finding, complaint: String) {
        if self.allowance.is_accepted {
            self.journal.report.exhibit(format!("Accepted: {}", finding.summary), &finding.input);
            let complaint = complaint + ", which was accepted";
            return self.seen.objections.push((Objection::Accepted, complaint));
        }
        let mut options = format!("--base {:.12}", self.builds.commit);
        if self.allowance.factor != Allowance::USUAL_FACTOR {
            options += &format!(" --worst-factor {}", self.allowance.factor);
        }
        self.journal.found(finding.shown_by(&options));
        self.seen.objections.push((Objection::Refused, complaint));
    }

    /// Shows a case whose cost is too small to refuse.
    fn remark<P: Rules>(&mut self, case: &P::Case, title: String, complaint: String) {
        let input = text::write(std::slice::from_ref(case));
        self.journal.report.exhibit(format!("For review: {title}"), &input);
        self.seen.objections.push((Objection::ToReview, complaint));
    }

    fn race<P: Puzzle>(&mut self, time: Option<Duration>) -> Result<()> {
        let (own, seed, probes) = (self.own::<P>()?, self.cases.seed, self.builds.probes::<P>()?);
        let starts = [own.clone(), spectrum::<P>(seed), self.cases.hardest::<P>()?].concat();
        let (races, expected) = (probes.len() as u32, starts.len() as f64 + COST_CASES as f64);
        for [base, candidate] in probes {
            if self.is_refused() {
                break;
            }
            let name = format!("{} {}", P::NAME, candidate.engine);
            let race = Race::<P>::new(candidate, Some(base), self.allowance.factor);
            let budget = match time {
                Some(time) => Budget::lasting(time / races, Some(&interrupt::FLAG)),
                None => Budget { cases: COST_CASES, deadline: None, stop: Some(&interrupt::FLAG) },
            };
            let mut search = CostSearch::new(&starts, seed, budget);
            let timed = self.time_own(&race, &own, &name).and_then(|own| {
                let progress = |tried| self.journal.progress(tried as f64 / expected, &name);
                Ok([own, race.search(&mut search, progress)?].concat())
            });
            self.seen.cases += search.tried();
            match timed {
                Ok(timed) => self.judge_times(&race, &timed, &name)?,
                Err(Lost::Error(error)) => return Err(error),
                Err(Lost::Died(finding)) => {
                    self.seen.objections.push((Objection::Refused, finding.summary.clone()));
                    self.journal.found(*finding);
                }
            }
        }
        Ok(())
    }

    /// Times the author's own cases, and notes the worst.
    fn time_own<P: Puzzle>(
        &mut self,
        race: &Race<P>,
        own: &[P::Case],
        name: &str,
    ) -> Result<Vec<(P::Case, Timing)>, Lost> {
        let timed: Vec<_> = own.iter().cloned().zip(race.time_with_care(own)?).collect();
        if let Some((case, timing)) = highest(&timed, Timing::ratio) {
            let number = own.iter().position(|other| other == case).unwrap_or(0) + 1;
            let among = counted(own.len(), "case");
            let note =
                format!("Of your {among}, {name} does worst on case {number}, which {timing}.");
            self.journal.report.note(note);
        }
        Ok(timed)
    }

    fn judge_times<P: Puzzle>(
        &mut self,
        race: &Race<P>,
        timed: &[(P::Case, Timing)],
        name: &str,
    ) -> Result<()> {
        let worst = highest(timed, |timing| timing.excess(race.factor));
        let (worst, (steepest, timing)) = (worst.zip(highest(timed, Timing::ratio)))
            .ok_or(Error::Inconclusive(format!("no {} case was timed", P::NAME)))?;
        self.seen.ratio = self.seen.ratio.max(timing.ratio());
        if race.fails(&worst.1) {
            self.journal.status(format_args!("{name} is slow on some cases; shrinking"));
            let complaint = format!("{} is slow on some cases", P::NAME);
            self.object(race.finding(worst.0.clone(), &worst.1), complaint);
        } else if timing.ratio() >= NOTABLE.min(race.factor) {
            let complaint = format!("a lesser slowdown in {}", P::NAME);
            self.remark::<P>(steepest, format!("{name} {timing}"), complaint);
        }
        Ok(())
    }

    fn weigh<P: Puzzle>(&mut self) -> Result<()> {
        let (dice, name) = (&mut Dice::seeded(self.cases.seed, 2), P::NAME);
        let mut file = [spectrum::<P>(self.cases.seed), self.cases.hardest::<P>()?].concat();
        file.sort_by_cached_key(|_| dice.below(1 << 30));
        file.truncate(WEIGHED_CELLS / (P::FULL_SIZE.1 * P::FULL_SIZE.2).max(3000) as usize);
        file.extend((0..WEIGHED_SMALL).map(|_| shape::mixed::<P>(dice, Scale::Small)));
        file.sort_by_cached_key(|_| dice.below(1 << 30));
        file.extend(self.own::<P>()?);
        for [base, candidate] in self.builds.probes::<P>()? {
            if self.is_refused() {
                break;
            }
            let (base, meter) = (HeapMeter(&base), HeapMeter(&candidate));
            let ((before, after), growth) = rayon::join(
                || (base.peaks::<P>(&file), meter.peaks::<P>(&file)),
                || meter.growth::<P>(&file),
            );
            let peaks: Vec<_> = file.iter().zip(before?.into_iter().zip(after?)).collect();
            let ratio =
                |&(before, after): &(i64, i64)| (after + SLACK) as f64 / (before + SLACK) as f64;
            let &(case, peak) =
                highest(&peaks, ratio).ok_or(Error::Inconclusive("no case was weighed".into()))?;
            self.seen.cases += file.len() as u64;
            self.seen.ratio = self.seen.ratio.max(ratio(&peak));
            match growth? {
                Some(_) if base.growth::<P>(&file)?.is_some() => {
                    let complaint = format!("{name}'s memory grows, as in the base");
                    self.seen.objections.push((Objection::ToReview, complaint));
                }
                Some(failure) => {
                    self.journal.status(format_args!("{name} {}; shrinking", failure.summary));
                    let failing = FailingFile::<P>::new(file.clone(), failure, &interrupt::FLAG);
                    self.object(
                        failing.in_haste().shrunk(&meter),
                        format!("{name}'s memory grows"),
                    );
                }
                None if ratio(&peak) > 2.0 => {
                    let ([before, after], engine) =
                        ([peak.0, peak.1].map(number), &candidate.engine);
                    let title = format!(
                        "{name} {engine} takes {after} bytes, against {before} in the base"
                    );
                    self.remark::<P>(case, title, format!("{name}'s peak more than doubles"));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn own<P: Rules>(&self) -> Result<File<P>> {
        let inputs = self.allowance.inputs.iter().filter(|(puzzle, _)| puzzle.name() == P::NAME);
        let files = inputs.map(|(_, input)| text::read(input.as_bytes()).or_usage("read an input"));
        Ok(files.collect::<Result<Vec<File<P>>>>()?.concat())
    }
}

pub fn highest<C, T>(items: &[(C, T)], measure: impl Fn(&T) -> f64) -> Option<&(C, T)> {
    items.iter().max_by(|a, b| measure(&a.1).total_cmp(&measure(&b.1)))
}
