//! Turns a crashing input into a shrunk finding.
//!
//! Every candidate runs in the fuzz target itself. That binary has the edit under test, which
//! this one may lack, and it has the sanitizer.

use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use banrye_harness::{
    CORE_ALONE, FAILURE_PREFIX, FINDING_PREFIX, FailingFile, Failure, File, INVESTIGATE, Puzzle,
    Retrial, Sample, Shapes,
};
use banrye_process::{Crash, Ending, Finished, Job, interrupt};
use banrye_puzzles::{Target, with_puzzle};
use banrye_report::{Context, Finding, Kind, Result, files};

use super::build::Fuzzers;
use banrye_steer::death;

const PATIENCE: Duration = Duration::from_secs(60);
/// An input that takes this long is stuck. While shrinking, the shorter time stands in for it.
const TIMEOUT: Duration = Duration::from_secs(5);
const QUICK_TIMEOUT: Duration = Duration::from_millis(400);

/// The finding for a target's artifact. `log` is that of the campaign that crashed.
pub fn crash(fuzzers: &Fuzzers, target: Target, artifact: &Path, log: &str) -> Result<Finding> {
    let bytes = std::fs::read(artifact).or_inconclusive("read the crashing input")?;
    let triage = Triage { fuzzers, target, variable: None };
    if let Some(name) = target.puzzle() {
        return with_puzzle!(name, P => triage.boards::<P>(&bytes, log))
            .map(|finding| with_options(finding, target));
    }
    let (bytes, minimal) = minimized(fuzzers, target, bytes)?;
    files::write(artifact, &bytes)?;
    let failure = triage.failure_on(&bytes, TIMEOUT).unwrap_or_else(|| failure_in(target, log));
    Ok(with_options(Finding { minimal, ..failure.on_text(String::new()).on_bytes(&bytes) }, target))
}

/// What libFuzzer shrinks raw bytes to, and whether it says that they are the smallest it can find.
fn minimized(fuzzers: &Fuzzers, target: Target, bytes: Vec<u8>) -> Result<(Vec<u8>, bool)> {
    let folder = files::scratch()?;
    files::write(&folder.path().join("crash"), &bytes)?;
    let mut fuzzer = fuzzers.command_in(target.name(), folder.path())?;
    fuzzer.args([
        "-minimize_crash=1",
        "-runs=50000",
        "-timeout=2",
        "-exact_artifact_path=smaller",
        "crash",
    ]);
    let run = Job { timeout: Some(PATIENCE), ..Job::default() }.run(&mut fuzzer)?;
    // There is no smaller file if the input was minimal already.
    Ok((
        std::fs::read(folder.path().join("smaller")).unwrap_or(bytes),
        run.stderr.contains("failed to minimize beyond"),
    ))
}

#[derive(Clone, Copy)]
struct Triage<'t> {
    fuzzers: &'t Fuzzers,
    target: Target,
    /// It is set for each run.
    variable: Option<&'t str>,
}

impl Triage<'_> {
    fn boards<P: Puzzle>(self, bytes: &[u8], log: &str) -> Result<Finding> {
        // A target that survives its failure shrinks it far sooner than a process for each
        // candidate could.
        let [inside, alone] =
            [INVESTIGATE, CORE_ALONE].map(|name| Self { variable: Some(name), ..self });
        if log.contains(FAILURE_PREFIX)
            && let Some(finding) =
                json_after(&inside.run(bytes, 4 * PATIENCE)?.stderr, FINDING_PREFIX)
        {
            return Ok(finding);
        }
        let cases = self.target.decode::<P>(bytes);
        let failure = Failure { case: cases.len() - 1, ..failure_in(self.target, log) };
        let mut failing = FailingFile::<P>::new(cases.clone(), failure, &interrupt::FLAG);
        let [alone, whole] = [alone, self].map(|it| OnBoards::<P>(it, PhantomData));
        if self.target.is_guided() && failing.adopt_culprit(&alone) {
            return Ok(failing.shrunk(&alone));
        } else if failing.adopt(&whole, [cases]) {
            return Ok(failing.shrunk(&whole));
        }
        let notes = vec!["It did not fail again when run alone.".into()];
        Ok(Finding { notes, ..failing.into_finding() })
    }

    fn run(&self, bytes: &[u8], timeout: Duration) -> Result<Finished> {
        let folder = files::scratch()?;
        let (file, mut command) =
            (folder.path().join("input"), self.fuzzers.command(self.target.name()));
        files::write(&file, bytes)?;
        command.envs(self.variable.map(|name| (name, "1"))).arg(file);
        Job { timeout: Some(timeout), ..Job::default() }.run(&mut command)
    }

    fn failure_on(&self, bytes: &[u8], timeout: Duration) -> Option<Failure> {
        let run = self.run(bytes, timeout).ok()?;
        match run.ending {
            Ending::TimedOut => Some(in_target(self.target, death::described(Crash::Timeout), "")),
            Ending::Exited(status) if !status.success() => {
                Some(failure_in(self.target, &run.stderr))
            }
            _ => None,
        }
    }
}

/// A target that takes this puzzle's cases.
struct OnBoards<'t, P>(Triage<'t>, PhantomData<P>);

impl<P: Shapes> Retrial<P::Case> for OnBoards<'_, P> {
    fn group(&self) -> usize {
        1
    }

    fn failure(&self, file: &[P::Case]) -> Option<Failure> {
        self.0.failure_on(&Sample::<P>::encode(file), TIMEOUT)
    }

    fn first_failing(&self, files: &[File<P>], like: &Failure) -> Option<usize> {
        let timeout = if like.kind == Kind::Hang { QUICK_TIMEOUT } else { TIMEOUT };
        let failure = self.0.failure_on(&Sample::<P>::encode(&files[0]), timeout)?;
        (failure.bug() == like.bug()).then_some(0)
    }
}

/// Says what `replay` needs to show it.
fn with_options(finding: Finding, target: Target) -> Finding {
    match finding.kind() {
        _ if target == Target::BlogDefects => finding.shown_by("--strict"),
        Some(Kind::Crash | Kind::Panic | Kind::UndefinedBehaviour) => finding.shown_by("--checked"),
        _ => finding,
    }
}

fn json_after<T: serde::de::DeserializeOwned>(log: &str, prefix: &str) -> Option<T> {
    serde_json::from_str(log.lines().find_map(|line| line.strip_prefix(prefix))?).ok()
}

/// The failure that a log tells of: an oracle's, a panic outside the engines, or libFuzzer's own.
fn failure_in(target: Target, log: &str) -> Failure {
    json_after(log, FAILURE_PREFIX).unwrap_or_else(|| {
        let unnamed =
            || death::dying_of(Kind::Crash, "a deadly signal, such as from a stack overflow");
        in_target(target, Crash::in_log(log).map_or_else(unnamed, death::described), log)
    })
}

fn in_target(target: Target, failure: Failure, log: &str) -> Failure {
    let failure = failure.showing("no crash\n", account(log)).of(target.name(), 0);
    Failure { family: "fuzz target".into(), ..failure }
}

/// The log from the cause on. Under a sanitizer, its end is only the bottom of a backtrace.
fn account(log: &str) -> String {
    const MOST: usize = 30;
    let lines: Vec<&str> = log.trim_end().lines().collect();
    let is_cause = |line: &&str| line.contains("panicked at ") || line.contains("ERROR: ");
    let start = lines.iter().position(is_cause).unwrap_or(lines.len().saturating_sub(MOST));
    lines[start..].iter().take(MOST).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_on_raw_bytes_has_the_kind_of_its_cause() {
        let logs = [
            "SUMMARY: libFuzzer: timeout",
            "SUMMARY: AddressSanitizer: bad-free",
            "panicked at a.rs:1:1:",
            "SUMMARY: libFuzzer: deadly signal",
        ];
        let kinds = logs.map(|log| failure_in(Target::Reader, log).on_text(String::new()).kind);
        assert_eq!(kinds, ["hang", "undefined-behaviour", "panic", "crash"]);
    }

    #[test]
    fn a_long_backtrace_does_not_push_out_the_message() {
        let log =
            format!("Running\nthread 'a' panicked at b.rs:1:\nwhy\n{}", "#1 frame\n".repeat(50));
        assert!(
            failure_in(Target::Reader, &log)
                .actual
                .starts_with("thread 'a' panicked at b.rs:1:\nwhy\n")
        );
    }
}
