//! The steps that search, over every subject that the change reaches.

use std::path::Path;
use std::sync::Arc;

use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Error, Journal, Kind, Result, Status, counted, never_ran};
use banrye_runtime::protocol::Seen;
use banrye_steer::subject::{Case, Subject};
use banrye_subjects::{Reader, cases_in, solver};

use super::change::Change;
use super::examination::{Examined, Outcome, Setting};
use super::lines::{self, Unrun};
use super::step::{GateStep, StepResult};
use super::{reach, speed};

pub struct Searches<'s> {
    pub subjects: Vec<(Setting<'s>, Examined)>,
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
            (reach::reaches_reader(base, candidate), Vec::<Arc<dyn Subject>>::new());
        if has_reader {
            let inputs = setting.allowance.inputs.iter();
            let own = inputs.map(|(_, input)| vec![Case::new(input.as_bytes())]).collect();
            subjects.push(Arc::new(Reader { own, may_differ: setting.allowance.is_api_change }));
        }
        for puzzle in reach::puzzles(base, candidate).into_iter().filter(|_| has_solvers) {
            subjects.push(solver_with(puzzle, kept, &setting)?);
        }
        setting.time = setting.time.map(|time| time / subjects.len() as u32);
        let subjects = subjects.into_iter().map(|it| (setting, Examined::new(it, setting.seed)));
        Ok(Self { subjects: subjects.collect(), remarks: Vec::new() })
    }

    pub fn take(&mut self, step: GateStep, journal: &mut Journal<'_>) -> StepResult {
        if step == GateStep::ChangedLines {
            return self.count_lines(journal);
        } else if step == GateStep::Speed {
            self.subjects.iter().try_for_each(|(setting, it)| it.time(setting, journal))?;
            return Ok(speed::conclusion(&journal.report.speed));
        }
        let (mut status, mut extents) = (Status::Passed, Vec::new());
        for (setting, subject) in &mut self.subjects {
            let is_cost =
                |kind: Option<Kind>| matches!(kind, Some(Kind::Slowdown | Kind::MemoryGrowth));
            let (extent, exhibit) = match subject.take(step, setting, journal)? {
                Outcome::Passed(extent) => (extent, None),
                Outcome::ToReview(extent, [title, input]) => {
                    (extent, Some((format!("For review: {title}"), input)))
                }
                Outcome::Accepted(extent, difference) => {
                    self.remarks.push(format!("{difference}, which was accepted"));
                    status = Status::Review;
                    (extent, None)
                }
                Outcome::Refused(it) if is_cost(it.kind()) && setting.allowance.is_accepted => {
                    let cost = if step == GateStep::Memory {
                        "memory grows"
                    } else {
                        "some cases are slow"
                    };
                    let remark = format!("{cost}, which was accepted");
                    self.remarks.push(remark.clone());
                    (remark, Some((format!("Accepted: {}", it.summary), it.input)))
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
        let Setting { builds, touches_unsafe, .. } = self.subjects[0].0;
        let [_, plain] = builds.plain(journal.listener)?;
        let valgrind = || builds.under_valgrind(false, journal.listener);
        // valgrind hides the instruction sets that it lacks, and so the back ends for them.
        if touches_unsafe && valgrind().is_none_or(|[_, it]| it.offers != plain.offers) {
            self.remarks.push(
                "uninitialized reads were not checked, as valgrind does not run this code here"
                    .into(),
            );
        }
        Ok(match self.subjects.iter().find_map(|(it, _)| it.builds.shortfall.get()) {
            None => (Status::Passed, format!("under ASan and overflow checks: {extent}")),
            Some(why) => (
                if touches_unsafe { Status::CouldNotRun } else { Status::Review },
                format!("{why}; under overflow checks alone: {extent}"),
            ),
        })
    }

    fn count_lines(&mut self, journal: &mut Journal<'_>) -> StepResult {
        let (report, name) = (&mut journal.report, GateStep::Steered.to_string());
        let search = report.steps.iter().find(|it| it.name == name);
        if !search.is_some_and(|it| matches!(it.status, Status::Passed | Status::Review)) {
            return Err(Error::Inconclusive(format!("the {name} did not run to its end")));
        }
        let Setting { builds, allowance, selection, .. } = self.subjects[0].0;
        let mut seen = vec![Seen::NOTHING; builds.sites.len()];
        for (_, subject) in &self.subjects {
            seen.iter_mut().zip(&subject.steering.seen).for_each(|(all, seen)| all.add(seen));
        }
        let is_example = !selection.is_empty();
        let has_met = self.subjects.iter().any(|(_, it)| it.steering.has_met_the_change());
        let (unrun, status, excuse) = match allowance.is_unreached_accepted {
            true => (Unrun::Accepted, Status::Review, ", which was accepted"),
            false if is_example && has_met => (Unrun::Listed, Status::Review, ""),
            false => (Unrun::Refused, Status::CouldNotRun, ""),
        };
        let unmarked = builds.unmarked.get();
        let mut sites = Vec::from_iter(builds.sites.iter().zip(&seen));
        sites.retain(|(site, _)| unmarked.is_none_or(|it| !it.0.contains(&site.path)));
        let row = lines::judge(&mut report.changes, &sites, unrun);
        if let count @ 1.. = never_ran(&report.changes) {
            self.remarks.push(format!("{} never ran{excuse}", counted(count, "changed line")));
        }
        let (trouble, advice) = if let Some((files, error)) = unmarked {
            report.exhibit("Log of the build with sites".into(), &error.to_string());
            let trouble =
                format!("banrye cannot count the lines of {}", counted(files.len(), "file"));
            (trouble, "; --accept-unreached goes on without that")
        } else if is_example && !has_met {
            self.remarks.push(format!("no changed line ran{excuse}"));
            let advice = "; have the example call the changed code, or pass --accept-unreached";
            ("no changed line of a library ran".into(), advice)
        } else {
            return Ok(row);
        };
        Ok((status, trouble + if unrun == Unrun::Refused { advice } else { excuse }))
    }
}

fn solver_with(puzzle: PuzzleName, kept: &Path, setting: &Setting<'_>) -> Result<Arc<dyn Subject>> {
    let hardest = std::fs::read(kept.join(puzzle.name()).with_extension("txt"))
        .or_inconclusive("find the cases that verify kept")?;
    // A short `--time` can run out before guided search begins.
    let hardest = if hardest == b"0\n" { Ok(Vec::new()) } else { cases_in(puzzle, &hardest) };
    let inputs = setting.allowance.inputs.iter().filter(|(its, _)| *its == puzzle);
    let own = inputs.map(|(_, input)| cases_in(puzzle, input.as_bytes()).or_usage("read an input"));
    Ok(solver(
        puzzle,
        own.collect::<Result<_>>()?,
        hardest.or_inconclusive("read the cases that verify kept")?,
    ))
}
