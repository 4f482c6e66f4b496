//! The gate's steps, in order. Those that can show a change to be wrong come first.

use std::path::{Path, PathBuf};

use banrye_process::{self as process, Ending, system};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Error, Journal, Report, Result, Status, files};
use strum::IntoEnumIterator;

use super::change::Change;
use super::examination::Setting;
use super::searches::Searches;
use super::step::{GateStep, StepResult};
use super::suites::{Suites, TestSuite};
use super::{reach, roster, snapshots};
use crate::source::stage::Stage;
use crate::source::tree;
use crate::{GatePlan, libfuzzer};

pub struct Gate<'g> {
    pub plan: &'g GatePlan,
    pub change: &'g Change,
    /// Those that the change can reach.
    pub puzzles: Vec<PuzzleName>,
    /// For `verify`'s hardest cases, and the list of the snapshots that were compared.
    pub scratch: &'g Path,
    pub stage: &'g Stage<'g>,
    pub setting: Setting<'g>,
}

impl Gate<'_> {
    /// Returns what the headline must say besides the steps.
    pub fn run(&self, journal: &mut Journal<'_>) -> Vec<String> {
        let Self {
            change: change @ Change { base, candidate, .. }, stage, scratch, setting, ..
        } = *self;
        let mut steps = Vec::from_iter(GateStep::iter().filter(|&it| it != GateStep::Example));
        steps.retain(|&it| it != GateStep::LibFuzzer || self.plan.fuzz_time.is_some());
        roster::announce(&steps, journal);
        // This comes first, so that the stage is left holding the candidate.
        let hybrid = base.with_core_of(candidate);
        let harness = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            journal.status("Building the base's harness around the new core");
            stage.binary(&hybrid)
        });
        journal.status("Building the working tree");
        let built = stage.build(candidate);
        let built =
            built.map_err(|it| journal.report.could_not_run("building the working tree", &it));
        let Ok(binary) = &built else { return Vec::new() };
        // They begin once `verify` has run.
        let mut searches = None;
        Suites::beside(stage, setting.seed, scratch, |suites| {
            roster::take(&steps, journal, |step, journal| match step {
                GateStep::Verify => self.verify(binary, true, journal),
                GateStep::BaseHarness => self.verify_with(harness.clone(), journal),
                GateStep::CoreTests => suites.step(TestSuite::Core, journal),
                GateStep::Properties => suites.step(TestSuite::Properties, journal),
                GateStep::Snapshots => snapshots::check(suites, stage, change, journal),
                GateStep::LibFuzzer => self.fuzz(binary, journal),
                _ => {
                    let begun = searches
                        .take()
                        .map_or_else(|| Searches::of(change, scratch, setting), Ok)?;
                    searches.insert(begun).take(step, journal)
                }
            })
        });
        searches.map_or(Vec::new(), |it| it.remarks)
    }

    fn verify_with(
        &self,
        base_harness: Option<Result<PathBuf>>,
        journal: &mut Journal<'_>,
    ) -> StepResult {
        const TROUBLE: &str = "it does not compile against the new core";
        match base_harness {
            None => Ok((
                journal.report.last_status(),
                "the same verify, since the harness is unchanged".into(),
            )),
            Some(Ok(binary)) => self.verify(&binary, false, journal),
            Some(Err(_)) if self.plan.allowance.is_api_change => {
                Ok((Status::Skipped, format!("{TROUBLE}, which was accepted")))
            }
            Some(Err(error)) => Err(Error::Inconclusive(format!(
                "{TROUBLE}; --accept-api-change goes on without it\n{error}"
            ))),
        }
    }

    fn verify(&self, binary: &Path, is_candidate: bool, journal: &mut Journal<'_>) -> StepResult {
        let mut arguments = vec!["verify".into(), format!("--seed={}", self.setting.seed)];
        if let [only] = &self.puzzles[..] {
            arguments.push(format!("--puzzle={}", only.name()));
        }
        arguments.extend(self.plan.time.map(|time| format!("--time={}ms", time.as_millis())));
        if is_candidate {
            arguments.push(format!("--keep={}", self.scratch.display()));
        }
        self.campaign(binary, &arguments, journal)
    }

    /// Runs a command of a freshly built `banrye`, and takes over its findings.
    fn campaign(
        &self,
        binary: &Path,
        arguments: &[String],
        journal: &mut Journal<'_>,
    ) -> StepResult {
        let (out, mut banrye, name) =
            (files::scratch()?, self.stage.command(binary), &arguments[0]);
        banrye.args(arguments).arg("--out").arg(out.path());
        let run = process::run_relayed(&mut banrye, journal.listener)?;
        if let (None, Ending::Exited(status)) = (run.exit_code(), run.ending) {
            if system::is_kill(status) {
                return Err(Error::Inconclusive(format!("{name} was ended from outside")));
            }
            journal.report.exhibit(format!("Log of {name}"), process::last_lines(&run.stderr, 20));
            return Ok((Status::Failed, format!("it died of {}", system::describe(status))));
        }
        let has_finding = run.exit_code() == Some(1);
        if !has_finding {
            run.or_fail(&format!("run {name}"))?;
        }
        let mut report = Report::load(out.path()).or_inconclusive("use its report")?;
        if report.interrupted && report.findings.is_empty() {
            return Err(Error::Inconclusive(format!("{name} was cut short")));
        }
        report.findings.into_iter().for_each(|saved| journal.found(saved.finding));
        let ours = &mut journal.report;
        report
            .searches
            .retain(|search| ours.searches.iter().all(|other| other.name != search.name));
        ours.searches.extend(report.searches);
        if ours.puzzles.is_empty() {
            ours.puzzles = report.puzzles;
        }
        Ok((if has_finding { Status::Failed } else { Status::Passed }, report.headline))
    }

    /// Spends the time on the targets for what changed, from an empty corpus.
    fn fuzz(&self, binary: &Path, journal: &mut Journal<'_>) -> StepResult {
        if libfuzzer::version(self.stage.checkout()).is_none() {
            return Ok((Status::Skipped, "cargo-fuzz is not installed".into()));
        }
        let targets = reach::targets(&self.change.base, &self.change.candidate);
        let targets: Vec<String> = targets.into_iter().map(|target| target.name().into()).collect();
        let options = [
            format!("--time={}ms", self.plan.fuzz_time.unwrap_or_default().as_millis()),
            format!("--seed={}", self.setting.seed as u32),
        ];
        let (status, headline) =
            self.campaign(binary, &[&["fuzz".into()], &options[..], &targets].concat(), journal)?;
        Ok((status, format!("{headline} of {}", targets.join(", "))))
    }
}
