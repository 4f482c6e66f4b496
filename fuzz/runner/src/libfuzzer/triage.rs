//! Turns a crashing input into a shrunk finding.
//!
//! Every candidate runs in the fuzz target itself. That binary has the edit under test, which
//! this one may lack, and it has the sanitizer.

use std::path::Path;
use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::Puzzle;
use banrye_harness::generate::sample::Sample;
use banrye_harness::outcome::finding::{Failure, Finding, Kind, Oracle};
use banrye_harness::run::targets::{
    CASES_PREFIX, FAILURE_PREFIX, FINDING_PREFIX, INVESTIGATE, SHOW_CASES,
};
use banrye_harness::shrink::Shrinker;

use super::build::Fuzzers;
use crate::error::{Context, Result};
use crate::process::{self, Ending, Finished, Job, interrupt};

const PATIENCE: Duration = Duration::from_secs(60);
/// A small board that takes this long is stuck.
const TIMEOUT: Duration = Duration::from_secs(2);

pub struct Triage<'t> {
    pub fuzzers: &'t Fuzzers,
    pub target: &'t str,
}

impl Triage<'_> {
    /// The finding for a target that takes boards. `log` is that of the campaign that crashed.
    pub fn boards<P: Puzzle>(&self, bytes: &[u8], log: &str) -> Result<Finding> {
        // A target that survives its failure shrinks it far sooner than a process for each candidate could.
        if log.contains(FAILURE_PREFIX)
            && let Some(finding) =
                json_after(&self.run(bytes, INVESTIGATE, 2 * PATIENCE)?.stderr, FINDING_PREFIX)
        {
            return Ok(with_build_note(finding));
        }
        let first = self.run(bytes, SHOW_CASES, TIMEOUT)?;
        let shown: Option<String> = json_after(&first.stderr, CASES_PREFIX);
        let Some(mut cases) = shown.and_then(|input| text::read::<P::Case>(input.as_bytes()).ok())
        else {
            return Ok(Finding {
                puzzle: P::NAME.into(),
                ..raw_finding(bytes, &crash(self.target, log))
            });
        };
        let Some(mut failure) = self.failure(&first) else {
            let mut finding = crash(self.target, log).into_finding::<P>(&cases, false);
            finding.notes.push("It did not fail again when run alone.".into());
            return Ok(finding);
        };

        let started = Instant::now();
        let should_stop = || interrupt::requested() || started.elapsed() > PATIENCE;
        let minimal =
            Shrinker::for_engines::<P>(&cases, &should_stop).shrink::<P>(&mut cases, |files| {
                let run = self.run(&Sample::<P>::encode(&files[0]), SHOW_CASES, TIMEOUT).ok()?;
                // A board that now fails a more direct oracle shows the same bug more plainly.
                failure = self.failure(&run).filter(|other| other.bug() == failure.bug())?;
                Some(0)
            });
        Ok(with_build_note(failure.into_finding::<P>(&cases, minimal)))
    }

    /// The finding for a target that takes raw bytes. libFuzzer shrinks the artifact in place.
    pub fn bytes(&self, artifact: &Path, log: &str) -> Result<Finding> {
        let smaller = artifact.with_extension("min");
        let mut fuzzer = self.fuzzers.command(self.target);
        fuzzer.args(["-minimize_crash=1", "-runs=50000", "-timeout=2"]);
        fuzzer.arg(format!("-exact_artifact_path={}", smaller.display())).arg(artifact);
        Job { timeout: Some(PATIENCE), ..Job::default() }.run(&mut fuzzer)?;
        // There is no smaller file if the artifact was minimal already.
        _ = std::fs::rename(smaller, artifact);
        let bytes = std::fs::read(artifact).or_inconclusive("read the crashing input")?;
        let failure = self
            .failure(&self.run(&bytes, SHOW_CASES, TIMEOUT)?)
            .unwrap_or_else(|| crash(self.target, log));
        Ok(raw_finding(&bytes, &failure))
    }

    /// Runs the target on one input, with this variable set.
    fn run(&self, bytes: &[u8], variable: &str, timeout: Duration) -> Result<Finished> {
        let file = tempfile::NamedTempFile::new()
            .and_then(|file| std::fs::write(&file, bytes).map(|()| file));
        let file = file.or_inconclusive("write a temporary file")?;
        let mut fuzzer = self.fuzzers.command(self.target);
        Job { timeout: Some(timeout), ..Job::default() }
            .run(fuzzer.env(variable, "1").arg(file.path()))
    }

    fn failure(&self, run: &Finished) -> Option<Failure> {
        match run.ending {
            Ending::TimedOut => Some(crash(self.target, "SUMMARY: libFuzzer: timeout")),
            Ending::Exited(status) if !status.success() => Some(crash(self.target, &run.stderr)),
            _ => None,
        }
    }
}

fn with_build_note(mut finding: Finding) -> Finding {
    if matches!(finding.kind(), Some(Kind::Crash | Kind::Panic)) {
        finding.notes.push(
            "Found in a fuzz build, whose overflow checks and sanitizer a release build lacks."
                .into(),
        );
    }
    finding
}

fn json_after<T: serde::de::DeserializeOwned>(log: &str, prefix: &str) -> Option<T> {
    serde_json::from_str(log.lines().find_map(|line| line.strip_prefix(prefix))?).ok()
}

/// The failure that a log tells of: an oracle's, a panic outside the engines, or libFuzzer's own.
fn crash(target: &str, log: &str) -> Failure {
    json_after(log, FAILURE_PREFIX).unwrap_or_else(|| {
        let after = |marker: &str| {
            log.lines().find_map(|line| Some(line.split_once(marker)?.1.trim_end_matches(':')))
        };
        let cause =
            after("panicked at ").or_else(|| after("SUMMARY: ")).unwrap_or("an unknown cause");
        Failure {
            engine: target.into(),
            family: "fuzz target".into(),
            oracle: Oracle::Crash,
            // Addresses and mangled names follow, and differ from build to build.
            site: cause.split(' ').take(2).collect::<Vec<_>>().join(" "),
            case: 0,
            summary: format!("dies: {cause}"),
            expected: "no crash\n".into(),
            actual: format!("{}\n", process::last_lines(log, 30)),
        }
    })
}

fn raw_finding(bytes: &[u8], failure: &Failure) -> Finding {
    Finding {
        kind: failure.oracle.kind().into(),
        bug: failure.bug(),
        summary: format!("{}: {}", failure.engine, failure.summary),
        input: String::from_utf8_lossy(bytes).into(),
        expected: failure.expected.clone(),
        actual: failure.actual.clone(),
        notes: vec![format!("The exact bytes: {}", bytes.escape_ascii())],
        ..Finding::default()
    }
}
