//! The gate's steps, in order. Those that can show a change to be wrong come first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use banrye_process::{self as process, Ending, background, interrupt, system};
use banrye_report::{Context, Error, Journal, Report, Result, Status, files};
use strum::IntoEnumIterator;

use super::bulk::Pair;
use super::cases::Cases;
use super::change::Change;
use super::checked::{CheckedBuild, SANITIZED};
use super::costs::CostStep;
use super::plain::PlainBuilds;
use super::steered;
use super::step::{GateStep, StepResult};
use super::suites::TestSuite;
use super::{bulk, change, lines, snapshots, speed, unsafety};
use crate::coverage::{COUNTERS, tools};
use crate::libfuzzer::Fuzzers;
use crate::probe::tracer::Tracer;
use crate::source::stage::{Stage, TRACED};
use crate::source::tree;
use crate::{GatePlan, libfuzzer};

pub struct Gate<'g, 'l> {
    pub plan: &'g GatePlan,

    pub change: &'g Change,
    pub cases: &'g Cases,
    pub stage: &'g Stage<'l>,
    pub journal: &'g mut Journal<'l>,
    /// Whether a step has shown that. The steps after it are skipped.
    pub is_wrong: bool,
    /// The costs that the author has accepted.
    pub accepted: Vec<String>,
}

/// What is built of other trees than the candidate.
struct BaseBuilds {
    binary: PathBuf,
    probe: Result<PathBuf>,
    /// The base's harness around the new core, if that differs from the candidate's.
    harness: Option<Result<PathBuf>>,
}

impl Gate<'_, '_> {
    pub fn run(&mut self) {
        let Self { change: change @ Change { base, candidate, .. }, stage, .. } = *self;
        // All that needs another tree comes first, so that the stage is left holding the candidate.
        let Some(binary) = self.build("the base", |stage| stage.binary(base)) else { return };
        let hybrid = base.with_core_of(candidate);
        let harness = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            self.journal.status("Building the base's harness around the new core");
            stage.binary(&hybrid)
        });
        let base = BaseBuilds { binary, harness, probe: PlainBuilds::base(stage, change) };
        let (timed, fixed): (Vec<_>, Vec<_>) = GateStep::iter().partition(|step| step.is_timed());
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
                self.journal.status(format_args!("Running: {name}"));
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
        let Self { change: change @ Change { base, candidate, .. }, stage, cases, plan, .. } =
            *self;
        let (journal, pair) = (&mut *self.journal, Pair { base: &built.binary, candidate: binary });
        let plain = || PlainBuilds::of(stage, change, built.probe.clone()?);
        let accepted = &mut self.accepted;
        match step {
            GateStep::Verify => self.verify(binary, true),
            GateStep::BaseHarness => self.verify_with(built.harness.clone()),
            GateStep::CheckedBuild => {
                let (build, touches_unsafe) =
                    (CheckedBuild::of(stage, candidate)?, unsafety::is_touched(base, candidate));
                build.check(&built.probe.clone()?, cases, touches_unsafe, journal)
            }
            GateStep::Steered => self.steer(&built.probe.clone()?),
            GateStep::Bulk => bulk::compare(&pair, cases, plan.time, journal),
            GateStep::CoreTests => TestSuite::Core.step(stage, cases.seed, journal),
            GateStep::Properties => TestSuite::Properties.step(stage, cases.seed, journal),
            GateStep::Snapshots => snapshots::check(stage, change, journal),
            GateStep::ChangedLines => lines::count(stage, candidate, cases, journal),
            GateStep::LibFuzzer => self.fuzz(binary),
            GateStep::WorstCases => CostStep::new(&plain()?, cases, &plan.allowance, journal)
                .worst_cases(plan.time, accepted),
            GateStep::Memory => {
                CostStep::new(&plain()?, cases, &plan.allowance, journal).memory(accepted)
            }
            GateStep::Speed => {
                speed::compare(&pair, &plain()?, &cases.puzzles, plan.threshold, journal)
            }
        }
    }

    /// In the order of their steps. With `--time`, `verify` goes by the clock too, and
    /// so there are none.
    fn later_builds(&self) -> Vec<Vec<Command>> {
        let (stage, targets) =
            (self.stage, change::targets(&self.change.base, &self.change.candidate));
        if self.plan.time.is_some() {
            return Vec::new();
        }
        let mut builds = vec![stage.probe_build(&SANITIZED)];
        let edits = change::edits(&self.change.base, &self.change.candidate);
        builds.extend((!edits.is_empty()).then(|| stage.probe_build(&TRACED)));
        builds.extend(
            [TestSuite::Core, TestSuite::Properties, TestSuite::Snapshots]
                .map(|it| it.build(stage)),
        );
        if lines::has_code(&self.journal.report.changes) && tools(stage.checkout()).is_some() {
            builds.push(stage.probe_build(&[COUNTERS]));
        }
        builds.push(stage.probe_build(&[]));
        // This one is long and often keeps only one core busy, so it does not wait its turn.
        let fuzzers = Fuzzers::building(stage.checkout(), &targets, false).map(|(cargo, _)| cargo);
        [builds, fuzzers.into_iter().collect()]
            .map(|queue| queue.into_iter().map(|cargo| cargo.command).collect())
            .into()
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

    fn steer(&mut self, base_probe: &Path) -> StepResult {
        let Change { base, candidate, .. } = self.change;
        let edits = change::edits(base, candidate);
        if edits.is_empty() {
            return Ok((
                Status::Passed,
                "there is no change to the core's code to steer by".into(),
            ));
        }
        let program = match self.stage.probe(candidate, &TRACED) {
            // The callbacks are known to link only on Linux. There a failure is never a skip.
            Err(error) if !cfg!(target_os = "linux") => {
                self.journal.report.exhibit("Log of the traced build".into(), &error.to_string());
                let why = "the core does not build with coverage callbacks here";
                return Ok((Status::Skipped, why.into()));
            }
            result => result?,
        };
        let tracer = Tracer::new(program, &edits)?;
        steered::search(&tracer, base_probe, self.cases, self.plan.time, self.journal)
    }

    fn verify_with(&mut self, base_harness: Option<Result<PathBuf>>) -> StepResult {
        const TROUBLE: &str = "it does not compile against the new core";
        match base_harness {
            None => Ok((
                self.journal.report.last_status(),
                "the same verify, since the harness is unchanged".into(),
            )),
            Some(Ok(binary)) => self.verify(&binary, false),
            Some(Err(_)) if self.plan.accept_api_change => {
                Ok((Status::Skipped, format!("{TROUBLE}, which was accepted")))
            }
            Some(Err(error)) => Err(Error::Inconclusive(format!(
                "{TROUBLE}; --accept-api-change goes on without it\n{error}"
            ))),
        }
    }

    fn verify(&mut self, binary: &Path, is_candidate: bool) -> StepResult {
        let mut arguments = [vec!["verify".into()], self.cases.options()].concat();
        arguments.extend(self.plan.time.map(|time| format!("--time={}ms", time.as_millis())));
        if is_candidate {
            arguments.push(format!("--keep={}", self.cases.kept.display()));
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
            format!("--time={}ms", self.plan.fuzz_time.as_millis()),
            format!("--seed={}", self.cases.seed as u32),
        ];
        let (status, headline) =
            self.campaign(binary, &[&["fuzz".into()], &options[..], &targets].concat())?;
        Ok((status, format!("{headline} of {}", targets.join(", "))))
    }
}
