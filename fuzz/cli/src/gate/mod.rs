//! `banrye gate`

mod snapshots;
mod speed;
mod stage;
mod statistics;
mod tree;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::args::{self, Out};
use crate::checkout::Checkout;
use crate::console::{self, Console, counted};
use crate::error::{Error, Result};
use crate::process::{self, Job};
use crate::report::{Recorder, Report, Status, Verdict, checkout_replay_command};
use crate::{fuzzer, interrupt};
use stage::Stage;
use tree::Tree;

/// Say whether the working tree is still right, unchanged in output, and no slower (needs a checkout)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye gate --base main")]
pub struct Options {
    /// Compare with the merge base of this revision and HEAD
    #[arg(long, value_name = "REV", default_value = "main")]
    base: String,
    /// The slowdown, in percent, that fails if it is also beyond the noise
    #[arg(long, value_name = "PERCENT", default_value_t = 5)]
    threshold: u16,
    /// How long libFuzzer runs
    #[arg(long, value_name = "D", default_value = "12s", value_parser = args::duration)]
    fuzz_time: Duration,
    /// Go on without the base's harness if it does not compile against the new core
    #[arg(long)]
    accept_api_change: bool,
    /// Where builds are kept between runs [default: target/gate]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let checkout = Checkout::find("gate")?;
    let commit = tree::merge_base(&checkout, &options.base)?;
    interrupt::listen();
    let (base, candidate) = (Tree::at(&checkout, &commit)?, Tree::working(&checkout)?);
    let mut recorder = Recorder::open("gate", &options.out.out)?;
    recorder.report.budget = format!("--base {commit:.12}");
    let stage = Stage::open(&options.cache.clone().unwrap_or(checkout.target.join("gate")))?;

    let mut gate = Gate { options, stage, recorder };
    gate.judge(&base, &candidate);
    let mut recorder = gate.recorder;
    list_for_review(&base, &candidate, &mut recorder.report);
    conclude(&mut recorder.report);
    recorder.finish(console)
}

struct Gate<'g> {
    options: &'g Options,
    stage: Stage,
    recorder: Recorder,
}

/// How a step went, and the words for its row.
type Outcome = Result<(Status, String)>;

impl Gate<'_> {
    fn judge(&mut self, base: &Tree, candidate: &Tree) {
        let Some(base_binary) = self.build("the base", |stage| stage.binary(base)) else { return };
        // It is built first so that the stage is left holding the candidate, for its tests.
        let hybrid = base.with_core_of(candidate);
        let judge = hybrid.differences(candidate).any(tree::is_compiled).then(|| {
            console::status("Building the base's harness around the new core");
            self.stage.binary(&hybrid)
        });
        let Some(binary) = self.build("the working tree", |stage| stage.load(candidate)) else {
            return;
        };

        self.step("regression cases and verify", |gate| gate.campaign(&binary, &["verify"]));
        self.step("the base's judge", |gate| match judge {
            None => Ok((gate.recorder.report.steps[0].status, "the same as above, since only the core changed".into())),
            Some(Ok(binary)) => gate.campaign(&binary, &["verify"]),
            Some(Err(_)) if gate.options.accept_api_change => Ok((Status::Skipped, "it does not compile against the new core, which was accepted".into())),
            Some(Err(error)) => Err(Error::Inconclusive(format!("it does not compile against the new core; --accept-api-change goes on without it\n{error}"))),
        });
        self.step("properties", Self::properties);
        let is_wrong = self.recorder.report.steps.iter().any(|step| step.status == Status::Failed);
        self.step("snapshots", |gate| snapshots::check(&gate.stage, &mut gate.recorder.report));
        let pointless = || Ok((Status::Skipped, "the change is wrong already".into()));
        self.step("libFuzzer", |gate| if is_wrong { pointless() } else { gate.fuzz(&binary) });
        self.step("speed", |gate| {
            let threshold = f64::from(gate.options.threshold) / 100.0;
            if is_wrong {
                pointless()
            } else {
                speed::compare(&base_binary, &binary, threshold, &mut gate.recorder.report)
            }
        });
    }

    fn build(
        &mut self,
        what: &str,
        build: impl FnOnce(&Stage) -> Result<PathBuf>,
    ) -> Option<PathBuf> {
        console::status(format_args!("Building {what}"));
        build(&self.stage)
            .map_err(|error| self.could_not_run(&format!("building {what}"), &error))
            .ok()
    }

    fn step(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Outcome) {
        if interrupt::requested() {
            return self.recorder.report.step(name, Status::CouldNotRun, "interrupted");
        }
        console::status(format_args!("Running: {name}"));
        match work(self) {
            _ if interrupt::requested() => {
                self.recorder.report.step(name, Status::CouldNotRun, "interrupted")
            }
            Ok((status, detail)) => self.recorder.report.step(name, status, detail),
            Err(error) => self.could_not_run(name, &error),
        }
    }

    fn could_not_run(&mut self, name: &str, error: &Error) {
        let message = error.to_string();
        let (summary, log) = message.split_once('\n').unwrap_or((&message, ""));
        self.recorder.report.step(name, Status::CouldNotRun, summary.trim_end_matches(':'));
        if !log.is_empty() {
            self.recorder.report.exhibit(format!("Log of {name}"), log);
        }
    }

    /// Runs a command of a freshly built `banrye`, and takes over its findings.
    fn campaign(&mut self, binary: &Path, arguments: &[&str]) -> Outcome {
        let out = crate::files::scratch()?;
        let mut banrye = self.stage.command(binary);
        let run = Job { graceful: true, ..Job::default() }
            .run(banrye.args(arguments).arg("--out").arg(out.path()))?;
        if let (None, process::Ending::Exited(status)) = (run.exit_code(), run.ending) {
            self.recorder
                .report
                .exhibit(format!("Log of {}", arguments[0]), process::last_lines(&run.stderr, 20));
            return Ok((Status::Failed, format!("it died of {}", crate::unix::describe(status))));
        }
        let run = if run.exit_code() == Some(1) {
            run
        } else {
            run.or_fail(&format!("run {}", arguments[0]))?
        };
        let report = Report::load(out.path())?;
        for saved in report.findings {
            self.recorder.save(saved.finding, checkout_replay_command);
        }
        if self.recorder.report.puzzles.is_empty() {
            self.recorder.report.puzzles = report.puzzles;
        }
        Ok((if run.succeeded() { Status::Passed } else { Status::Failed }, report.headline))
    }

    fn properties(&mut self) -> Outcome {
        let run = self.stage.test("properties", &[])?;
        let output = run.stdout_text();
        let passed = output
            .lines()
            .filter(|line| line.starts_with("test ") && line.ends_with(" ok"))
            .count();
        if !run.succeeded() {
            self.recorder
                .report
                .exhibit("Log of the properties".into(), process::last_lines(&output, 60));
            return Ok((Status::Failed, "a property fails or hangs".into()));
        }
        if passed == 0 {
            return Err(Error::Inconclusive("no property ran".into()));
        }
        Ok((Status::Passed, format!("{passed} hold")))
    }

    fn fuzz(&mut self, binary: &Path) -> Outcome {
        if !fuzzer::is_installed() {
            return Ok((Status::Skipped, "cargo-fuzz is not installed".into()));
        }
        self.campaign(
            binary,
            &["fuzz", "--time", &humantime::format_duration(self.options.fuzz_time).to_string()],
        )
    }
}

/// Edits to what does the judging are allowed, but someone should read them.
fn list_for_review(base: &Tree, candidate: &Tree, report: &mut Report) {
    let is_judge = |path: &&Path| {
        ["reference", "fuzz", "snapshots"].iter().any(|folder| path.starts_with(folder))
    };
    let edited: Vec<&Path> = base.differences(candidate).filter(is_judge).collect();
    if edited.is_empty() {
        return;
    }
    report.step(
        "edits to the judge",
        Status::Review,
        format!("{}, listed below", counted(edited.len(), "file")),
    );
    let line = |path: &&Path| match (base.get(path), candidate.get(path)) {
        (None, _) => format!("added    {}\n", path.display()),
        (_, None) => format!("deleted  {}\n", path.display()),
        _ => format!("changed  {}\n", path.display()),
    };
    let title =
        "For review: edits to the reference, harness, ledger, regression cases or snapshots";
    report.exhibit(title.into(), &edited.iter().map(line).collect::<String>());
    for path in edited
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "snap"))
    {
        report.exhibit(
            format!("Accepted in the working tree: {}", path.display()),
            &snapshots::diff(base.get(path), candidate.get(path)),
        );
    }
}

fn conclude(report: &mut Report) {
    let named = |status: Status| {
        let steps = report.steps.iter().filter(|step| step.status == status);
        Some(steps.map(|step| step.name.as_str()).collect::<Vec<_>>().join(", "))
            .filter(|names| !names.is_empty())
    };
    (report.verdict, report.headline) =
        match (named(Status::Failed), named(Status::CouldNotRun), named(Status::Skipped)) {
            (Some(failed), ..) => (Verdict::Fail, format!("do not merge; failed: {failed}")),
            (_, Some(unrun), _) => (Verdict::Inconclusive, format!("could not run: {unrun}")),
            (.., Some(skipped)) => {
                (Verdict::Pass, format!("this change may merge; skipped: {skipped}"))
            }
            _ => (Verdict::Pass, "this change may merge".into()),
        };
}
