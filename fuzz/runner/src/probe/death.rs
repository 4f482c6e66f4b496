//! Says how an engine died, from its probe's exit status and log.

use std::time::Duration;

use banrye_harness::outcome::finding::{Failure, HANG, Oracle, SANITIZER};
use banrye_probe::STUCK;

use crate::process::{Ending, Finished, system};

/// A case that takes this long is stuck.
pub const PATIENCE: Duration = Duration::from_secs(5);
pub const EXHAUSTED: &str = "exhausted memory";

/// `None` if it lived, or if what ended it was no fault of the engine's.
pub(super) fn of(run: &Finished, engine: &str, case: usize) -> Option<Failure> {
    let log = &run.stderr;
    let after = |marker: &str| Some(log.split_once(marker)?.1.trim_start());
    let (mut oracle, mut summary) = (Oracle::Crash, None);
    let site = match run.ending {
        Ending::OutOfMemory => EXHAUSTED.into(),
        Ending::Exited(status) if status.code() == Some(STUCK.into()) => {
            summary = Some(format!("does not finish within {PATIENCE:?}"));
            HANG.into()
        }
        Ending::Exited(status) if !matches!(status.code(), Some(0..=3)) => {
            if let Some((place, message)) =
                after("panicked at ").and_then(|rest| rest.split_once(":\n"))
            {
                let place = place.rsplit_once(':').map_or(place, |(line, _)| line);
                summary = Some(format!(
                    "panics at {place}: {}",
                    message.lines().next().unwrap_or_default()
                ));
                oracle = Oracle::Panic;
                place.into()
            } else if let Some(report) = after(&format!("ERROR: {SANITIZER}")) {
                format!("{SANITIZER} {}", report.split([' ', '\n']).next().unwrap_or_default())
            } else if log.contains("has overflowed its stack") {
                "a stack overflow".into()
            } else if log.contains("memory allocation of") {
                EXHAUSTED.into()
            } else {
                system::describe(status)
            }
        }
        _ => return None,
    };
    let mut summary = summary.unwrap_or(format!("dies of {site}"));
    let frames = core_frames(log);
    summary.extend(
        frames.first().filter(|_| oracle == Oracle::Crash).map(|first| format!(" in {first}")),
    );
    let access =
        log.lines().find(|line| line.starts_with("READ of") || line.starts_with("WRITE of"));
    let access = access.and_then(|line| line.split(" at 0x").next());
    let lines =
        [summary.as_str()].into_iter().chain(access).chain(frames.iter().map(String::as_str));
    Some(Failure {
        site,
        expected: "an answer\n".into(),
        actual: lines.flat_map(|line| [line, "\n"]).collect(),
        ..Failure::of_core(engine, oracle, case, summary.clone())
    })
}

/// The innermost functions of the core in a backtrace, each with its line if the build knows it.
fn core_frames(log: &str) -> Vec<String> {
    let lines: Vec<&str> = log.lines().map(str::trim).chain([""]).collect();
    let frame = |pair: &[&str]| {
        let function =
            pair[0].split_once(": ").filter(|(number, _)| number.parse::<u32>().is_ok())?.1;
        let line =
            pair[1].strip_prefix("at ").and_then(|path| Some(&path[path.rfind("core/src/")?..]));
        match line.filter(|_| !pair[1].contains("/library/")) {
            Some(line) => Some(format!("{function}, at {line}")),
            None => (function.trim_start_matches('<').starts_with("banrye_core"))
                .then(|| function.into()),
        }
    };
    let mut frames: Vec<String> = lines.windows(2).filter_map(frame).collect();
    frames.dedup();
    frames.truncate(6);
    frames
}
