//! The steps that search, over every subject that the change reaches.

use std::path::Path;

use banrye_core::text;
use banrye_harness::Puzzle;
use banrye_puzzles::with_puzzle;
use banrye_report::{Context, Journal, Kind, Result, Status};
use banrye_runtime::protocol::Seen;

use super::builds::{Build, under_valgrind};
use super::change::{self, Change};
use super::examination::{Examination, Examined, Outcome, Setting};
use super::step::{GateStep, StepResult};
use crate::subjects::{Reader, Solver};

pub struct Searches<'s> {
    pub setting: Setting<'s>,
    pub subjects: Vec<Box<dyn Examination>>,
    /// What the headline must say: costs that the author means, and checks that could not be made.
    pub remarks: Vec<String>,
}

impl<'s> Searches<'s> {
    /// `kept` is where `verify --keep` has saved its hardest cases.
    pub fn of(
        Change { base, candidate, .. }: &Change,
        kept: &Path,
        mut setting: Setting<'s>,
    ) -> Result<Self> {
        let ([has_reader, has_solvers], mut subjects) =
            (change::reaches_reader(base, candidate), Vec::<Box<dyn Examination>>::new());
        if has_reader {
            let own = setting
                .allowance
                .inputs
                .iter()
                .map(|(_, input)| vec![input.clone().into()])
                .collect();
            subjects.push(Box::new(Examined::new(
                Reader { own, may_differ: setting.allowance.is_api_change },
                setting.seed,
            )));
        }
        for puzzle in change::puzzles(base, candidate).into_iter().filter(|_| has_solvers) {
            subjects.push(with_puzzle!(puzzle, P => Box::new(Examined::new(solver::<P>(kept, &setting)?, setting.seed))));
        }
        setting.time = setting.time.map(|time| time / subjects.len() as u32);
        Ok(Self { setting, subjects, remarks: Vec::new() })
    }

    pub fn take(&mut self, step: GateStep, journal: &mut Journal<'_>) -> StepResult {
        let (mut status, mut extents) = (Status::Passed, Vec::new());
        for subject in &mut self.subjects {
            let is_cost =
                |kind: Option<Kind>| matches!(kind, Some(Kind::Slowdown | Kind::MemoryGrowth));
            let (extent, exhibit) = match subject.take(step, &self.setting, journal)? {
                Outcome::Passed(extent) => (extent, None),
                Outcome::ToReview(extent, [title, input]) => {
                    (extent, Some((format!("For review: {title}"), input)))
                }
                Outcome::Accepted(extent, difference) => {
                    self.remarks.push(format!("{difference}, which was accepted"));
                    status = Status::Review;
                    (extent, None)
                }
                Outcome::Refused(it)
                    if is_cost(it.kind()) && self.setting.allowance.is_accepted =>
                {
                    let cost = if step == GateStep::Memory {
                        "memory grows"
                    } else {
                        "some cases are slow"
                    };
                    self.remarks.push(format!("{cost}, which was accepted"));
                    (
                        format!("{cost}, which was accepted"),
                        Some((format!("Accepted: {}", it.summary), it.input)),
                    )
                }
                Outcome::Refused(finding) => {
                    let detail = finding.summary.clone();
                    journal.found(finding);
                    return Ok((Status::Failed, detail));
                }
            };
            if let Some((title, input)) = exhibit {
                journal.report.exhibit(title, &input);
                status = Status::Review;
            }
            extents.push(extent);
        }
        self.remarks.dedup();
        let extent = extents.join("; ");
        if step == GateStep::CheckedBuild {
            self.checks_made(extent, journal)
        } else {
            Ok((status, extent))
        }
    }

    fn checks_made(&mut self, extent: String, journal: &Journal<'_>) -> StepResult {
        let Setting { builds, touches_unsafe, .. } = self.setting;
        let plain = builds.get(Build::Plain, journal.listener)?;
        // valgrind hides the instruction sets that it lacks, and so the back ends for them.
        if touches_unsafe && under_valgrind(plain).is_none_or(|it| it.offers != plain.offers) {
            self.remarks.push(
                "uninitialized reads were not checked, as valgrind does not run this code here"
                    .into(),
            );
        }
        Ok(match builds.shortfall.get() {
            None => (Status::Passed, format!("under ASan and overflow checks: {extent}")),
            Some(why) => (
                if touches_unsafe { Status::CouldNotRun } else { Status::Review },
                format!("{why}; under overflow checks alone: {extent}"),
            ),
        })
    }

    /// What the steered search saw at each site, over all subjects.
    pub fn seen(&self) -> Vec<Seen> {
        let mut all = vec![Seen::NOTHING; self.setting.builds.sites.len()];
        for subject in &self.subjects {
            all.iter_mut().zip(subject.seen()).for_each(|(all, seen)| all.add(seen));
        }
        all
    }
}

fn solver<P: Puzzle>(kept: &Path, setting: &Setting<'_>) -> Result<Solver<P>> {
    let hardest = std::fs::read(kept.join(P::NAME).with_extension("txt"))
        .or_inconclusive("find the cases that verify kept")?;
    // A short `--time` can run out before guided search begins.
    let hardest = if hardest == b"0\n" { Ok(Vec::new()) } else { text::read(&hardest) };
    let inputs = setting.allowance.inputs.iter().filter(|(puzzle, _)| puzzle.name() == P::NAME);
    let own = inputs.map(|(_, input)| text::read(input.as_bytes()).or_usage("read an input"));
    Ok(Solver {
        own: own.collect::<Result<_>>()?,
        hardest: hardest.or_inconclusive("read the cases that verify kept")?,
    })
}
