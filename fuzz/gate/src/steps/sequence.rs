//! The gate's steps, in order. Those that can show a change to be wrong come first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use banrye_process::{self as process, Ending, background, interrupt, system};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Error, Journal, Report, Result, Status, files};
use strum::IntoEnumIterator;

use super::builds::Build;
use super::change::Change;
use super::examination::Setting;
use super::searches::Searches;
use super::step::{GateStep, StepResult};
use super::suites::TestSuite;
use super::{change, lines, snapshots, speed};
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
    /// Whether a step has shown the change to be wrong. The steps after it are skipped.
    pub is_wrong: bool,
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
        let names = Vec::from_iter(
            self.steps()
                .map(<&str>::from)
                .zip(1..)
                .map(|(name, number)| format!("{number}. {name}")),
        );
        self.journal.status(format_args!("Steps: {}", names.join("; ")));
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
        let (timed, fixed): (Vec<_>, Vec<_>) = self.steps().partition(|step| step.is_timed());
        let mut binary = None;
        background::beside(
            stage.put(candidate).map_or(Vec::new(), |()| self.later_builds()),
            || {
                binary = self.build("the working tree", |stage| stage.build(candidate));
                binary.iter().for_each(|binary| self.take(&fixed, &base, binary));
                binary.is_some() && !self.is_wrong
            },
        );
        binary.iter().for_each(|binary| self.take(&timed, &base, binary));
        self.searches.map_or(Vec::new(), |it| it.remarks)
    }

    fn steps(&self) -> impl Iterator<Item = GateStep> + use<> {
        let has_fuzzer = self.plan.fuzz_time.is_some();
        GateStep::iter().filter(move |&step| step != GateStep::LibFuzzer || has_fuzzer)
    }

    /// Adds each step to the report. `binary` is the candidate's.
    fn take(&mut self, steps: &[GateStep], base: &BaseBuilds, binary: &Path) {
        for &step in steps {
            let (name, started): (&str, _) = (step.into(), Instant::now());
            if self.is_wrong {
                self.journal.report.step(name, Status::Skipped, "the change is wrong already");
                continue;
            }
            let result = (!interrupt::requested()).then(|| {
                let (number, all) =
                    (self.steps().take_while(|&it| it <= step).count(), self.steps().count());
                self.journal.status(format_args!("Step {number} of {all}: {name}"));
                self.work(step, base, binary)
            });
            let report = &mut self.journal.report;
            match result.filter(|_| !interrupt::requested()) {
                None => report.step(name, Status::CouldNotRun, "interrupted"),
                Some(Ok((status, detail))) => report.step(name, status, detail),
                Some(Err(error)) => report.could_not_run(name, &error),
            }
            // A snapshot that awaits review does not make a change wrong.
            self.is_wrong = report.last_status() == Status::Failed && step != GateStep::Snapshots;
            report.step_seconds.insert(name.into(), started.elapsed().as_secs_f64());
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
            GateStep::ChangedLines => self.count_lines(),
            GateStep::LibFuzzer => self.fuzz(binary),
            GateStep::Speed => {
                let probes = [
                    builds.get(Build::PlainBase, self.journal.listener)?,
                    builds.get(Build::Plain, self.journal.listener)?,
                ];
                speed::compare(
                    [&built.binary, binary],
                    probes,
                    &self.puzzles,
                    plan.threshold,
                    self.journal,
                )
            }
        }
    }

    fn count_lines(&mut self) -> StepResult {
        let (report, name) = (&mut self.journal.report, <&str>::from(GateStep::Steered));
        let has_ended =
            report.steps.iter().any(|step| step.name == name && step.status == Status::Passed);
        let searches = self
            .searches
            .as_mut()
            .filter(|_| has_ended)
            .ok_or(Error::Inconclusive(format!("the {name} did not run to its end")))?;
        let is_accepted = self.plan.allowance.is_unreached_accepted;
        if let Some(error) = self.setting.builds.unmarked.get() {
            report.exhibit("Log of the build with sites".into(), &error.to_string());
            let status = if is_accepted { Status::Review } else { Status::CouldNotRun };
            return Ok((
                status,
                "banrye cannot count these lines; --accept-unreached goes on without that".into(),
            ));
        }
        Ok(lines::judge(
            &mut report.changes,
            &self.setting.builds.sites,
            &searches.seen(),
            is_accepted,
        ))
    }

    /// With `--time`, `verify` goes by the clock too, and so there are none.
    fn later_builds(&self) -> Vec<Vec<Command>> {
        let tests = [TestSuite::Core, TestSuite::Properties, TestSuite::Snapshots]
            .map(|it| it.build(self.stage).command);
        // This one is long and often keeps only one core busy, so it does not wait its turn.
        let targets = change::targets(&self.change.base, &self.change.candidate);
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
        let targets = change::targets(&self.change.base, &self.change.candidate);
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
