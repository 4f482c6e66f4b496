//! The gate's steps, in order. Those that can show a change to be wrong come first.

use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_process::{self as process, Ending, background, system};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Error, Journal, Report, Result, Status, files};

use super::builds::Build;
use super::change::Change;
use super::examination::Setting;
use super::roster::Roster;
use super::searches::Searches;
use super::step::{GateStep, StepResult};
use super::suites::TestSuite;
use super::{reach, snapshots, speed};
use crate::libfuzzer::Fuzzers;
use crate::source::stage::Stage;
use crate::source::tree;
use crate::{GatePlan, libfuzzer};

pub struct Gate<'g, 'l> {
    pub plan: &'g GatePlan,

    pub change: &'g Change,
    /// Those that the change can reach.
    pub puzzles: Vec<PuzzleName>,
    /// Where `verify` saves its hardest cases.
    pub kept: &'g Path,
    pub stage: &'g Stage<'l>,
    pub journal: &'g mut Journal<'l>,
    pub setting: Setting<'g>,
    /// They begin once `verify` has run.
    pub searches: Option<Searches<'g>>,
    pub roster: Roster,
}

/// What is built of other trees than the candidate.
struct BaseBuilds {
    binary: PathBuf,

    /// The base's harness around the new core, if that differs from the candidate's.
    harness: Option<Result<PathBuf>>,
}

impl<'g> Gate<'g, '_> {
    /// Returns what the headline must say besides the steps.
    pub fn run(mut self) -> Vec<String> {
        let Self { change: Change { base, candidate, .. }, stage, .. } = self;
        // All that needs another tree comes first, so that the stage is left holding the candidate.
        let Some(binary) = self.build("the base", |stage| stage.binary(base)) else {
            return Vec::new();
        };
        let hybrid = base.with_core_of(candidate);
        let harness = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            self.journal.status("Building the base's harness around the new core");
            stage.binary(&hybrid)
        });
        let base = BaseBuilds { binary, harness };
        let (timed, fixed): (Vec<_>, Vec<_>) =
            self.roster.steps.iter().copied().partition(|step| step.is_timed());
        let mut binary = None;
        background::beside(
            stage.put(candidate).map_or(Vec::new(), |()| self.later_builds()),
            || {
                binary = self.build("the working tree", |stage| stage.build(candidate));
                binary.iter().for_each(|binary| self.take(&fixed, &base, binary));
                binary.is_some() && self.roster.is_over.is_none()
            },
        );
        binary.iter().for_each(|binary| self.take(&timed, &base, binary));
        self.searches.map_or(Vec::new(), |it| it.remarks)
    }

    /// Adds each step to the report. `binary` is the candidate's.
    fn take(&mut self, steps: &[GateStep], base: &BaseBuilds, binary: &Path) {
        for &step in steps {
            if self.roster.begin(step, self.journal) {
                let result = self.work(step, base, binary);
                self.roster.end(step, result, self.journal);
            }
        }
    }

    fn work(&mut self, step: GateStep, built: &BaseBuilds, binary: &Path) -> StepResult {
        let Self { change, stage, plan, setting: Setting { builds, seed, .. }, .. } = *self;
        match step {
            GateStep::Verify => self.verify(binary, true),
            GateStep::BaseHarness => self.verify_with(built.harness.clone()),
            GateStep::Steered
            | GateStep::CheckedBuild
            | GateStep::WorstCases
            | GateStep::ChangedLines
            | GateStep::Memory => {
                let searches = self
                    .searches
                    .take()
                    .map_or_else(|| Searches::of(change, self.kept, self.setting), Ok)?;
                self.searches.insert(searches).take(step, self.journal)
            }
            GateStep::CoreTests => TestSuite::Core.step(stage, seed, self.journal),
            GateStep::Properties => TestSuite::Properties.step(stage, seed, self.journal),
            GateStep::Snapshots => snapshots::check(stage, change, self.journal),
            GateStep::Example => unreachable!("the core has no such step"),
            GateStep::LibFuzzer => self.fuzz(binary),
            GateStep::Speed => {
                let probes = [
                    builds.get(Build::PlainBase, self.journal.listener)?,
                    builds.get(Build::Plain, self.journal.listener)?,
                ];
                // Every back end uses the reader.
                let [has_reader, _] = reach::reaches_reader(&change.base, &change.candidate);
                let searches = self.searches.as_ref().filter(|_| !has_reader);
                speed::compare(
                    [&built.binary, binary],
                    probes,
                    &self.puzzles,
                    &|puzzle, back_end| {
                        searches.is_some_and(|it| it.spares(puzzle, back_end, probes[1]))
                    },
                    plan.threshold,
                    self.journal,
                )
            }
        }
    }

    /// With `--time`, `verify` goes by the clock too, and so there are none.
    fn later_builds(&self) -> Vec<Vec<Command>> {
        let tests = [TestSuite::Core, TestSuite::Properties, TestSuite::Snapshots]
            .map(|it| it.build(self.stage).command);
        // This one is long and often keeps only one core busy, so it does not wait its turn.
        let targets = reach::targets(&self.change.base, &self.change.candidate);
        let fuzzers = self
            .plan
            .fuzz_time
            .and_then(|_| Fuzzers::building(self.stage.checkout(), &targets, false).ok());
        let queues =
            vec![tests.into(), fuzzers.map(|(cargo, _)| cargo.command).into_iter().collect()];
        if self.plan.time.is_some() { Vec::new() } else { queues }
    }

    fn build(
        &mut self,
        what: &str,
        build: impl FnOnce(&Stage<'_>) -> Result<PathBuf>,
    ) -> Option<PathBuf> {
        self.journal.status(format_args!("Building {what}"));
        build(self.stage)
            .map_err(|error| self.journal.report.could_not_run(&format!("building {what}"), &error))
            .ok()
    }

    fn verify_with(&mut self, base_harness: Option<Result<PathBuf>>) -> StepResult {
        const TROUBLE: &str = "it does not compile against the new core";
        match base_harness {
            None => Ok((
                self.journal.report.last_status(),
                "the same verify, since the harness is unchanged".into(),
            )),
            Some(Ok(binary)) => self.verify(&binary, false),
            Some(Err(_)) if self.plan.allowance.is_api_change => {
                Ok((Status::Skipped, format!("{TROUBLE}, which was accepted")))
            }
            Some(Err(error)) => Err(Error::Inconclusive(format!(
                "{TROUBLE}; --accept-api-change goes on without it\n{error}"
            ))),
        }
    }

    fn verify(&mut self, binary: &Path, is_candidate: bool) -> StepResult {
        let mut arguments = vec!["verify".into(), format!("--seed={}", self.setting.seed)];
        if let [only] = &self.puzzles[..] {
            arguments.push(format!("--puzzle={}", only.name()));
        }
        arguments.extend(self.plan.time.map(|time| format!("--time={}ms", time.as_millis())));
        if is_candidate {
            arguments.push(format!("--keep={}", self.kept.display()));
        }
        self.campaign(binary, &arguments)
    }

    /// Runs a command of a freshly built `banrye`, and takes over its findings.
    fn campaign(&mut self, binary: &Path, arguments: &[String]) -> StepResult {
        let (out, mut banrye) = (files::scratch()?, self.stage.command(binary));
        let run = process::run_relayed(
            banrye.args(arguments).arg("--out").arg(out.path()),
            self.journal.listener,
        )?;
        if let (None, Ending::Exited(status)) = (run.exit_code(), run.ending) {
            if system::is_kill(status) {
                return Err(Error::Inconclusive(format!(
                    "{} was ended from outside",
                    arguments[0]
                )));
            }
            self.journal
                .report
                .exhibit(format!("Log of {}", arguments[0]), process::last_lines(&run.stderr, 20));
            return Ok((Status::Failed, format!("it died of {}", system::describe(status))));
        }
        let run = if run.exit_code() == Some(1) {
            run
        } else {
            run.or_fail(&format!("run {}", arguments[0]))?
        };
        let report = Report::load(out.path()).or_inconclusive("use its report")?;
        if report.interrupted && report.findings.is_empty() {
            return Err(Error::Inconclusive(format!("{} was cut short", arguments[0])));
        }
        report.findings.into_iter().for_each(|saved| self.journal.found(saved.finding));
        let ours = &mut self.journal.report;
        let new: Vec<_> = report
            .searches
            .into_iter()
            .filter(|search| ours.searches.iter().all(|other| other.name != search.name))
            .collect();
        ours.searches.extend(new);
        if ours.puzzles.is_empty() {
            ours.puzzles = report.puzzles;
        }
        Ok((if run.succeeded() { Status::Passed } else { Status::Failed }, report.headline))
    }

    /// Spends the time on the targets for what changed, from an empty corpus.
    fn fuzz(&mut self, binary: &Path) -> StepResult {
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
            self.campaign(binary, &[&["fuzz".into()], &options[..], &targets].concat())?;
        Ok((status, format!("{headline} of {}", targets.join(", "))))
    }
}
