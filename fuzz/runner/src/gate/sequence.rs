//! The gate's steps, in order. Those that can show a change to be wrong come first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::report::{Report, Status};

use super::bulk::{self, Pair};
use super::cases::Cases;
use super::checked::{CheckedBuild, SANITIZED};
use super::costs::PlainBuilds;
use super::step::{GatePlan, StepResult};
use super::suites::TestSuite;
use super::{change, lines, snapshots, speed, unsafety};
use crate::coverage::{COUNTERS, tools};
use crate::error::{Error, Result};
use crate::libfuzzer::Fuzzers;
use crate::process::{self, Ending, background, interrupt, system};
use crate::source::stage::Stage;
use crate::source::tree::{self, Tree};
use crate::{files, libfuzzer};

pub struct Gate<'g, 'l> {
    pub plan: &'g GatePlan,

    /// The base's.
    pub commit: &'g str,
    pub base: &'g Tree,
    pub candidate: &'g Tree,
    pub cases: &'g Cases,
    pub stage: &'g Stage<'l>,
    pub journal: &'g mut Journal<'l>,
}

impl Gate<'_, '_> {
    pub fn run(&mut self) {
        let (base, candidate, stage) = (self.base, self.candidate, self.stage);
        // All that needs another tree comes first, so that the stage is left holding the candidate.
        let Some(base_binary) = self.build("the base", |stage| stage.binary(base)) else { return };
        let hybrid = base.with_core_of(candidate);
        let base_harness = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            self.journal.status("Building the base's harness around the new core");
            stage.binary(&hybrid)
        });
        let base_probe =
            PlainBuilds::base(stage, base, candidate).map_err(|error| error.to_string());

        let mut binary = None;
        let builds = stage.put(candidate).map_or(Vec::new(), |()| self.later_builds());
        background::beside(builds, || {
            binary = self.build("the working tree", |stage| stage.build(candidate));
            let Some(candidate) = &binary else { return false };
            self.check(&Pair { base: &base_binary, candidate }, base_harness, &base_probe);
            !self.is_wrong()
        });
        let Some(binary) = binary else { return };

        // These go by the clock, and so have the machine to themselves.
        self.unless_wrong("libFuzzer", |gate| gate.fuzz(&binary));
        let builds = |gate: &Self| {
            let program = base_probe.clone().map_err(Error::Inconclusive)?;
            PlainBuilds::against(stage, (gate.commit, program), candidate, &gate.plan.allowance)
        };
        self.unless_wrong("worst cases", |gate| {
            builds(gate)?.worst_cases(gate.cases, gate.plan.time, gate.journal)
        });
        self.unless_wrong("memory", |gate| builds(gate)?.memory(gate.cases, gate.journal));
        self.unless_wrong("speed", |gate| {
            let pair = Pair { base: &base_binary, candidate: &binary };
            let builds = builds(gate)?;
            speed::compare(&pair, &builds, &gate.cases.puzzles, gate.plan.threshold, gate.journal)
        });
    }

    /// The steps that do a fixed amount of work.
    fn check(
        &mut self,
        pair: &Pair<'_>,
        base_harness: Option<Result<PathBuf>>,
        base_probe: &std::result::Result<PathBuf, String>,
    ) {
        let Self { base, candidate, stage, cases, plan, .. } = *self;
        self.unless_wrong("regression cases and verify", |gate| gate.verify(pair.candidate, true));
        self.unless_wrong("the base's harness", |gate| match base_harness {
            None => Ok((gate.journal.report.steps[0].status, "the same verify, since the harness is unchanged".into())),
            Some(Ok(binary)) => gate.verify(&binary, false),
            Some(Err(_)) if plan.accept_api_change => Ok((Status::Skipped, "it does not compile against the new core, which was accepted".into())),
            Some(Err(error)) => Err(Error::Inconclusive(format!("it does not compile against the new core; --accept-api-change goes on without it\n{error}"))),
        });
        self.unless_wrong("checked build", |gate| {
            let touches_unsafe = unsafety::is_touched(base, candidate);
            let base = base_probe.clone().map_err(Error::Inconclusive)?;
            CheckedBuild::of(stage, candidate)?.check(&base, cases, touches_unsafe, gate.journal)
        });
        self.unless_wrong("base against candidate", |gate| {
            bulk::compare(pair, cases, plan.time, gate.journal)
        });
        for (name, suite) in
            [("the core's tests", TestSuite::Core), ("properties", TestSuite::Properties)]
        {
            self.unless_wrong(name, |gate| suite.step(stage, cases.seed, gate.journal));
        }
        self.unless_wrong(SNAPSHOTS, |gate| snapshots::check(stage, base, candidate, gate.journal));
        self.unless_wrong("changed lines", |gate| {
            lines::count(stage, candidate, cases, gate.journal)
        });
    }

    /// In the order of their steps. With `--time`, `verify` goes by the clock too, and so there are none.
    fn later_builds(&self) -> Vec<Vec<Command>> {
        let (stage, targets) = (self.stage, change::targets(self.base, self.candidate));
        if self.plan.time.is_some() {
            return Vec::new();
        }
        let mut builds = vec![stage.probe_build(&SANITIZED)];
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
        vec![builds, fuzzers.into_iter().collect()]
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

    /// A snapshot that awaits review does not make a change wrong, so the steps after it still run.
    fn is_wrong(&self) -> bool {
        let mut steps = self.journal.report.steps.iter();
        steps.any(|step| step.status == Status::Failed && step.name != SNAPSHOTS)
    }

    fn unless_wrong(&mut self, name: &str, work: impl FnOnce(&mut Self) -> StepResult) {
        if self.is_wrong() {
            return self.journal.report.step(name, Status::Skipped, "the change is wrong already");
        }
        let started = Instant::now();
        let outcome = (!interrupt::requested()).then(|| {
            self.journal.status(format_args!("Running: {name}"));
            work(self)
        });
        match outcome.filter(|_| !interrupt::requested()) {
            None => self.journal.report.step(name, Status::CouldNotRun, "interrupted"),
            Some(Ok((status, detail))) => self.journal.report.step(name, status, detail),
            Some(Err(error)) => self.journal.report.could_not_run(name, &error),
        }
        self.journal.report.step_seconds.insert(name.into(), started.elapsed().as_secs_f64());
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
        let report =
            Report::load(out.path()).map_err(|error| Error::Inconclusive(error.to_string()))?;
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
        if !libfuzzer::is_installed() {
            return Ok((Status::Skipped, "cargo-fuzz is not installed".into()));
        }
        let targets = change::targets(self.base, self.candidate);
        let targets: Vec<String> = targets.into_iter().map(String::from).collect();
        let options = [
            format!("--time={}ms", self.plan.fuzz_time.as_millis()),
            format!("--seed={}", self.cases.seed as u32),
        ];
        let (status, headline) =
            self.campaign(binary, &[&["fuzz".into()], &options[..], &targets].concat())?;
        Ok((status, format!("{headline} of {}", targets.join(", "))))
    }
}

const SNAPSHOTS: &str = "snapshots";
