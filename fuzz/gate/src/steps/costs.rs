//! The gate's steps for cost on any case: "worst cases" and "memory".

use std::path::PathBuf;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{COST_CASES, CostSearch, File, Puzzle, Rules, Scale, shape, spectrum};
use banrye_process::interrupt;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, Error, Finding, Journal, Result, Status, counted, number};
use banrye_search::{Budget, Dice};

use super::back_ends::{self, BackEndPair};
use super::cases::Cases;
use super::step::StepResult;
use crate::Allowance;
use crate::probe::Probe;
use crate::probe::memory::{HeapMeter, SLACK};
use crate::probe::race::{Lost, Race, Timing};
use crate::source::stage::Stage;
use crate::source::tree::Tree;

/// A slowdown that does not fail is shown from this ratio, or from the one that can fail if that is lower.
const NOTABLE: f64 = 2.0;
/// The cells in the cases of one puzzle whose memory is compared.
const WEIGHED_CELLS: usize = 12_000_000;
/// Small cases cost little, and a memo for one kind of case shows only on many of that kind.
const WEIGHED_SMALL: usize = 4000;

/// Plain builds of the two cores.
pub struct PlainBuilds<'r> {
    programs: [PathBuf; 2],
    pub allowance: &'r Allowance,
    /// The options that have `replay` compare the same two.
    replay: String,
}

/// What a step saw on one back end.
struct Seen {
    cases: u64,
    ratio: f64,
    objection: Option<Objection>,
}

/// What is held against a change's cost.
enum Objection {
    /// It has a finding.
    Refused(String),
    /// It would have one, but the author means it.
    Accepted(String),
    /// It is too small to refuse.
    ToReview(String),
}

impl Seen {
    fn is_refused(&self) -> bool {
        matches!(self.objection, Some(Objection::Refused(_)))
    }
}

impl<'r> PlainBuilds<'r> {
    /// `base` is its commit, and its probe.
    pub fn against(
        stage: &Stage<'_>,
        (commit, base): (&str, PathBuf),
        candidate: &Tree,
        allowance: &'r Allowance,
    ) -> Result<Self> {
        let programs = [base, stage.probe(candidate, &[])?];
        let mut replay = format!("--base {commit:.12}");
        if allowance.factor != Allowance::USUAL_FACTOR {
            replay += &format!(" --worst-factor {}", allowance.factor);
        }
        Ok(Self { programs, allowance, replay })
    }

    /// Both get the candidate's probe if the base's is another, so that they time the same work.
    pub fn base(stage: &Stage<'_>, base: &Tree, candidate: &Tree) -> Result<PathBuf> {
        // A change to the core's API may keep the candidate's probe from building around the base.
        let differs = base.differences(candidate).any(|path| path.starts_with("fuzz/probe"));
        let hybrid = differs.then(|| stage.probe(&candidate.with_core_of(base), &[]).ok());
        hybrid.flatten().map_or_else(|| stage.probe(base, &[]), Ok)
    }

    /// For each back end, the base's and the candidate's.
    pub fn probes<P: Rules>(&self) -> Result<Vec<[Probe; 2]>> {
        let probes = |BackEndPair { names, .. }| {
            [0, 1].map(|side| Probe::new(&self.programs[side], &names[side]))
        };
        Ok(self.back_ends(P::NAME)?.into_iter().map(probes).collect())
    }

    /// The same by name.
    pub fn back_ends(&self, puzzle: &str) -> Result<Vec<BackEndPair>> {
        back_ends::paired([&self.programs[0], &self.programs[1]], puzzle)
    }

    pub fn worst_cases(
        &self,
        cases: &Cases,
        time: Option<Duration>,
        accepted: &mut Vec<String>,
        journal: &mut Journal<'_>,
    ) -> StepResult {
        let time = time.map(|time| time / cases.puzzles.len() as u32);
        self.each_puzzle(
            cases,
            accepted,
            "time",
            |puzzle| with_puzzle!(puzzle, P => self.race::<P>(cases, time, journal)),
        )
    }

    pub fn memory(
        &self,
        cases: &Cases,
        accepted: &mut Vec<String>,
        journal: &mut Journal<'_>,
    ) -> StepResult {
        self.each_puzzle(
            cases,
            accepted,
            "peak",
            |puzzle| with_puzzle!(puzzle, P => self.weigh::<P>(cases, journal)),
        )
    }

    fn each_puzzle(
        &self,
        cases: &Cases,
        accepted: &mut Vec<String>,
        measure: &str,
        mut step: impl FnMut(PuzzleName) -> Result<Vec<Seen>>,
    ) -> StepResult {
        let mut seen = Vec::new();
        for &puzzle in &cases.puzzles {
            if !seen.iter().any(Seen::is_refused) {
                seen.extend(step(puzzle)?);
            }
        }
        let count = counted(seen.iter().map(|it| it.cases).sum::<u64>(), "case");
        let ratio = seen.iter().map(|it| it.ratio).fold(0.0, f64::max);
        let (mut status, mut parts) = (Status::Passed, Vec::new());
        for objection in seen.into_iter().filter_map(|it| it.objection) {
            let words;
            // A refusal ends the step, and so comes last.
            (status, words) = match objection {
                Objection::Refused(words) => (Status::Failed, words),
                Objection::ToReview(words) => (Status::Review, words),
                Objection::Accepted(words) => {
                    accepted.push(words.clone());
                    (Status::Review, words)
                }
            };
            parts.push(words);
        }
        accepted.dedup();
        parts.dedup();
        parts.push(format!("{count}, with at most {ratio:.1} times the base's {measure}"));
        Ok((status, parts.join("; ")))
    }

    /// A finding, unless the author has accepted the cost.
    fn object(&self, finding: Finding, complaint: &str, journal: &mut Journal<'_>) -> Objection {
        if !self.allowance.is_accepted {
            journal.found(finding.shown_by(&self.replay));
            return Objection::Refused(complaint.into());
        }
        journal.report.exhibit(format!("Accepted: {}", finding.summary), &finding.input);
        Objection::Accepted(format!("{complaint}, which was accepted"))
    }

    fn race<P: Puzzle>(
        &self,
        cases: &Cases,
        time: Option<Duration>,
        journal: &mut Journal<'_>,
    ) -> Result<Vec<Seen>> {
        let own = self.own::<P>()?;
        let starts = [own.clone(), spectrum::<P>(cases.seed), cases.hardest::<P>()?].concat();
        let (mut seen, races) = (Vec::new(), self.probes::<P>()?.len() as u32);
        for [base, candidate] in self.probes::<P>()? {
            let name = format!("{} {}", P::NAME, candidate.engine);
            let race = Race::<P>::new(candidate, Some(base), self.allowance.factor);
            let budget = match time {
                Some(time) => Budget::lasting(time / races, Some(&interrupt::FLAG)),
                None => Budget { cases: COST_CASES, deadline: None, stop: Some(&interrupt::FLAG) },
            };
            let mut search = CostSearch::new(&starts, cases.seed, budget);
            let expected = starts.len() as f64 + COST_CASES as f64;
            let mut time_all = || -> std::result::Result<Vec<(P::Case, Timing)>, Lost> {
                let mut timed: Vec<_> =
                    own.iter().cloned().zip(race.time_with_care(&own)?).collect();
                if let Some((case, timing)) = highest(&timed, Timing::ratio) {
                    let number = own.iter().position(|other| other == case).unwrap_or(0) + 1;
                    let among = counted(own.len(), "case");
                    journal.report.note(format!(
                        "Of your {among}, {name} does worst on case {number}, which {timing}."
                    ));
                }
                timed.extend(race.search(&mut search, |tried| {
                    journal.progress(tried as f64 / expected, &name)
                })?);
                Ok(timed)
            };
            let timed = match time_all() {
                Ok(timed) => timed,
                Err(Lost::Error(error)) => return Err(error),
                Err(Lost::Died(finding)) => {
                    let objection = Some(Objection::Refused(finding.summary.clone()));
                    journal.found(*finding);
                    seen.push(Seen { cases: search.tried(), ratio: 0.0, objection });
                    break;
                }
            };
            let worst = highest(&timed, |timing| timing.excess(race.factor))
                .zip(highest(&timed, Timing::ratio));
            let (worst, (steepest, timing)) =
                worst.ok_or(Error::Inconclusive(format!("no {} case was timed", P::NAME)))?;
            let objection = if race.fails(&worst.1) {
                journal.status(format_args!("{name} is slow on some cases; shrinking"));
                Some(self.object(
                    race.finding(worst.0.clone(), &worst.1),
                    &format!("{} is slow on some cases", P::NAME),
                    journal,
                ))
            } else if timing.ratio() >= NOTABLE.min(race.factor) {
                journal.report.exhibit(
                    format!("For review: {name} {timing}"),
                    &text::write(std::slice::from_ref(steepest)),
                );
                Some(Objection::ToReview(format!("a lesser slowdown in {}", P::NAME)))
            } else {
                None
            };
            seen.push(Seen { cases: search.tried(), ratio: timing.ratio(), objection });
            if seen.iter().any(Seen::is_refused) {
                break;
            }
        }
        Ok(seen)
    }

    fn weigh<P: Puzzle>(&self, cases: &Cases, journal: &mut Journal<'_>) -> Result<Vec<Seen>> {
        let (mut file, dice) = (
            [spectrum::<P>(cases.seed), cases.hardest::<P>()?].concat(),
            &mut Dice::seeded(cases.seed, 2),
        );
        file.sort_by_cached_key(|_| dice.below(1 << 30));
        file.truncate(WEIGHED_CELLS / (P::FULL_SIZE.1 * P::FULL_SIZE.2).max(3000) as usize);
        file.extend((0..WEIGHED_SMALL).map(|_| shape::mixed::<P>(dice, Scale::Small)));
        file.sort_by_cached_key(|_| dice.below(1 << 30));
        file.extend(self.own::<P>()?);
        let mut seen = Vec::new();
        for [base, candidate] in self.probes::<P>()? {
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
            let objection = match growth? {
                Some(_) if base.growth::<P>(&file)?.is_some() => {
                    Some(Objection::ToReview(format!("{}'s memory grows, as in the base", P::NAME)))
                }
                Some(failure) => {
                    journal.status(format_args!("{} {}; shrinking", P::NAME, failure.summary));
                    Some(self.object(
                        meter.finding::<P>(file.clone(), failure),
                        &format!("{}'s memory grows", P::NAME),
                        journal,
                    ))
                }
                None if ratio(&peak) > 2.0 => {
                    let [before, after] = [peak.0, peak.1].map(|bytes| number(bytes as u64));
                    let title = format!(
                        "For review: {} {} takes {after} bytes, against {before} in the base",
                        P::NAME,
                        candidate.engine
                    );
                    journal.report.exhibit(title, &text::write(std::slice::from_ref(case)));
                    Some(Objection::ToReview(format!("{}'s peak more than doubles", P::NAME)))
                }
                None => None,
            };
            seen.push(Seen { cases: file.len() as u64, ratio: ratio(&peak), objection });
            if seen.iter().any(Seen::is_refused) {
                break;
            }
        }
        Ok(seen)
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
