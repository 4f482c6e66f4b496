//! Turns a crashing input into a shrunk finding.
//!
//! Every candidate runs in the fuzz target itself. That binary has the edit under test, which
//! this one may lack, and it has the sanitizer.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::generate::sample::{MOST_CASES, Sample};
use banrye_harness::oracle::relation::relatives;
use banrye_harness::outcome::finding::{Failure, Finding, Kind, Oracle, Subject};
use banrye_harness::run::targets::{
    CASES_PREFIX, CORE_ALONE, FAILURE_PREFIX, FINDING_PREFIX, INVESTIGATE, SHOW_CASES, Target,
};
use banrye_harness::shrink::Shrinker;
use banrye_harness::{Puzzle, with_puzzle};

use super::build::Fuzzers;
use crate::error::{Context, Result};
use crate::process::{Ending, Finished, Job, interrupt};
use crate::{files, raw_input};

const PATIENCE: Duration = Duration::from_secs(60);
/// An input that takes this long is stuck. While shrinking, the shorter time stands in for it.
const TIMEOUT: Duration = Duration::from_secs(5);
const QUICK_TIMEOUT: Duration = Duration::from_millis(400);
/// What libFuzzer says of a stuck input.
const STUCK: &str = "libFuzzer: timeout";

/// The finding for a target's artifact. `log` is that of the campaign that crashed.
pub fn crash(fuzzers: &Fuzzers, target: &Target, artifact: &Path, log: &str) -> Result<Finding> {
    let bytes = std::fs::read(artifact).or_inconclusive("read the crashing input")?;
    let triage = Triage { command: &|| fuzzers.command(target.name), target: target.name };
    if let Some(name) = target.puzzle_name() {
        return with_puzzle!(name, P => triage.boards::<P>(&bytes, log)).map(with_build_note);
    }
    let (bytes, minimal) = minimized(fuzzers, target, bytes)?;
    files::write(artifact, &bytes)?;
    let failure = triage.failure(&bytes, TIMEOUT)?.unwrap_or_else(|| failure_in(target.name, log));
    Ok(Finding { minimal, ..raw_finding(&bytes, &failure) })
}

/// Shrinks the finding for a hang in `verify`, with this very program standing in for a fuzz target.
/// If the case does not hang there too, the finding stays as it is.
pub fn hang(finding: Finding) -> Finding {
    fn shrunk<P: Puzzle>(triage: &Triage<'_>, finding: &Finding) -> Option<Finding> {
        let mut cases: Vec<P::Case> = text::read(finding.input.as_bytes()).ok()?;
        cases.drain(..cases.len().saturating_sub(MOST_CASES));
        let failure =
            triage.failure(&Sample::<P>::encode(&cases), TIMEOUT).ok()?.filter(is_hang)?;
        let (failure, minimal) = triage.shrink::<P>(&mut cases, failure).ok()?;
        let engine = finding.bug.trim_end_matches(" hang");
        let summary = format!("{engine} does not finish within {TIMEOUT:?}");
        is_hang(&failure).then(|| Finding {
            summary,
            input: text::write(&cases),
            minimal,
            ..finding.clone()
        })
    }
    let (Some(Subject::Puzzle(puzzle)), Ok(program)) = (finding.subject(), std::env::current_exe())
    else {
        return finding;
    };
    let target = Target::guided_for(puzzle).name;
    let command = || {
        let mut command = Command::new(&program);
        command.args(["run-target", target]);
        command
    };
    with_puzzle!(puzzle, P => shrunk::<P>(&Triage { command: &command, target }, &finding))
        .unwrap_or(finding)
}

/// What libFuzzer shrinks raw bytes to, and whether it says that they are the smallest it can find.
fn minimized(fuzzers: &Fuzzers, target: &Target, bytes: Vec<u8>) -> Result<(Vec<u8>, bool)> {
    let folder = files::scratch()?;
    files::write(&folder.path().join("crash"), &bytes)?;
    let mut fuzzer = fuzzers.command_in(target.name, folder.path())?;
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

struct Triage<'t> {
    /// Runs the target on the file that is added to it.
    command: &'t dyn Fn() -> Command,
    target: &'t str,
}

impl Triage<'_> {
    fn boards<P: Puzzle>(&self, bytes: &[u8], log: &str) -> Result<Finding> {
        // A target that survives its failure shrinks it far sooner than a process for each candidate could.
        if log.contains(FAILURE_PREFIX)
            && let Some(finding) =
                json_after(&self.run(bytes, INVESTIGATE, 4 * PATIENCE)?.stderr, FINDING_PREFIX)
        {
            return Ok(finding);
        }
        let first = self.run(bytes, SHOW_CASES, TIMEOUT)?;
        let shown: Option<String> = json_after(&first.stderr, CASES_PREFIX);
        let Some(mut cases) = shown.and_then(|input| text::read::<P::Case>(input.as_bytes()).ok())
        else {
            return Ok(Finding {
                puzzle: P::NAME.into(),
                ..raw_finding(bytes, &failure_in(self.target, log))
            });
        };
        let Some(failure) = self.failure_of(&first) else {
            let mut finding = failure_in(self.target, log).into_finding::<P>(&cases, false);
            finding.notes.push("It did not fail again when run alone.".into());
            return Ok(finding);
        };
        let (failure, minimal) = self.shrink::<P>(&mut cases, failure)?;
        let kind = if is_hang(&failure) { Kind::Hang.into() } else { failure.oracle.kind() };
        Ok(Finding { kind: kind.into(), ..failure.into_finding::<P>(&cases, minimal) })
    }

    /// Returns how the shrunk cases fail, and whether shrinking got to the end. Where the core
    /// dies on a relative of the case that was checked, that relative is the one kept.
    fn shrink<P: Puzzle>(
        &self,
        cases: &mut Vec<P::Case>,
        failure: Failure,
    ) -> Result<(Failure, bool)> {
        let (failure, minimal) = self.shrink_under::<P>(SHOW_CASES, cases, failure)?;
        if failure.oracle != Oracle::Crash {
            return Ok((failure, minimal));
        }
        let timeout = if is_hang(&failure) { QUICK_TIMEOUT } else { TIMEOUT };
        let relatives = cases.last().into_iter().flat_map(relatives::<P>).map(|case| vec![case]);
        for file in std::iter::once(cases.clone()).chain(relatives).collect::<Vec<_>>() {
            if self
                .failure_of(&self.run(&Sample::<P>::encode(&file), CORE_ALONE, timeout)?)
                .is_none()
            {
                continue;
            } else if file == *cases {
                break;
            }
            *cases = file;
            return self.shrink_under::<P>(CORE_ALONE, cases, failure);
        }
        Ok((failure, minimal))
    }

    fn shrink_under<P: Puzzle>(
        &self,
        variable: &str,
        cases: &mut Vec<P::Case>,
        failure: Failure,
    ) -> Result<(Failure, bool)> {
        let (started, mut smaller) = (Instant::now(), cases.clone());
        let should_stop = || interrupt::requested() || started.elapsed() > PATIENCE;
        let timeout = if is_hang(&failure) { QUICK_TIMEOUT } else { TIMEOUT };
        let fails = |file: &[P::Case], timeout: Duration| -> Result<Option<Failure>> {
            Ok(self
                .failure_of(&self.run(&Sample::<P>::encode(file), variable, timeout)?)
                .filter(|other| other.bug() == failure.bug()))
        };
        let minimal = Shrinker::for_engines::<P>(cases, &should_stop)
            .shrink::<P>(&mut smaller, |files| fails(&files[0], timeout).ok()?.map(|_| 0));
        let Some(confirmed) = fails(&smaller, TIMEOUT)? else { return Ok((failure, false)) };
        *cases = smaller;
        Ok((confirmed, minimal))
    }

    /// Runs the target on one input, with this variable set.
    fn run(&self, bytes: &[u8], variable: &str, timeout: Duration) -> Result<Finished> {
        let file = tempfile::NamedTempFile::new()
            .and_then(|file| std::fs::write(&file, bytes).map(|()| file));
        let file = file.or_inconclusive("write a temporary file")?;
        Job { timeout: Some(timeout), ..Job::default() }
            .run((self.command)().env(variable, "1").arg(file.path()))
    }

    fn failure(&self, bytes: &[u8], timeout: Duration) -> Result<Option<Failure>> {
        Ok(self.failure_of(&self.run(bytes, SHOW_CASES, timeout)?))
    }

    fn failure_of(&self, run: &Finished) -> Option<Failure> {
        match run.ending {
            Ending::TimedOut => Some(failure_in(self.target, &format!("SUMMARY: {STUCK}"))),
            Ending::Exited(status) if !status.success() => {
                Some(failure_in(self.target, &run.stderr))
            }
            _ => None,
        }
    }
}

fn is_hang(failure: &Failure) -> bool {
    failure.site == STUCK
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
fn failure_in(target: &str, log: &str) -> Failure {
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
            summary: format!(
                "dies: {}",
                cause.replace("deadly signal", "deadly signal, such as from a stack overflow")
            ),
            expected: "no crash\n".into(),
            actual: account(log),
        }
    })
}

/// The log from the cause on. Under a sanitizer, its end is only the bottom of a backtrace.
fn account(log: &str) -> String {
    const MOST: usize = 30;
    let lines: Vec<&str> = log.trim_end().lines().collect();
    let is_cause = |line: &&str| line.contains("panicked at ") || line.contains("ERROR: ");
    let start = lines.iter().position(is_cause).unwrap_or(lines.len().saturating_sub(MOST));
    lines[start..].iter().take(MOST).flat_map(|line| [line, "\n"]).collect()
}

fn raw_finding(bytes: &[u8], failure: &Failure) -> Finding {
    Finding {
        kind: failure.oracle.kind().into(),
        bug: failure.bug(),
        summary: format!("{}: {}", failure.engine, failure.summary),
        expected: failure.expected.clone(),
        actual: failure.actual.clone(),
        ..raw_input::finding_on(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_backtrace_does_not_push_out_the_message() {
        let log =
            format!("Running\nthread 'a' panicked at b.rs:1:\nwhy\n{}", "#1 frame\n".repeat(50));
        assert!(
            failure_in("reader", &log).actual.starts_with("thread 'a' panicked at b.rs:1:\nwhy\n")
        );
    }
}
