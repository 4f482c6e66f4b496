//! Says how an engine died, from its probe's exit status and log.

use std::process::ExitStatus;
use std::time::Duration;

use banrye_process::{Crash, system};
use banrye_report::{Failure, Kind};
use banrye_runtime::protocol::{BLOATED, STUCK};

/// A case that takes this long is stuck.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// The folder that holds the copy of a foreign repository. It marks that one's frames.
pub const REPOSITORY: &str = "repository-copy";

/// `None` if what ended it was no fault of the engine's.
pub(super) fn of(status: ExitStatus, log: &str) -> Option<Failure> {
    let mut failure = match (status.code(), Crash::in_log(log)) {
        _ if system::is_kill(status) => return None,
        (Some(BLOATED), _) => described(Crash::OutOfMemory),
        (Some(STUCK), _) => described(Crash::Timeout),
        (_, Some(crash)) => described(crash),
        _ => dying_of(Kind::Crash, &system::describe(status)),
    };
    let frames = core_frames(log);
    let place = frames.first().filter(|_| failure.kind != Kind::Panic);
    failure.summary.extend(place.map(|frame| format!(" in {frame}")));
    let access =
        log.lines().find(|line| line.starts_with("READ of") || line.starts_with("WRITE of"));
    let access = access.and_then(|line| line.split(" at 0x").next());
    let lines = [&*failure.summary].into_iter().chain(access).chain(frames.iter().map(|it| &**it));
    let actual: String = lines.flat_map(|line| [line, "\n"]).collect();
    Some(failure.showing("an answer\n", actual))
}

/// The failure that a crash is, for the probe and the fuzz targets alike.
pub fn described(crash: Crash<'_>) -> Failure {
    match crash {
        Crash::Panic { place, message } => Failure::of_panic([place, message].map(String::from)),
        Crash::Timeout => Failure::new(Kind::Hang, format!("does not finish within {PATIENCE:?}")),
        Crash::Sanitizer(error) => {
            dying_of(Kind::UndefinedBehaviour, &format!("AddressSanitizer: {error}"))
        }
        Crash::Uninitialized => dying_of(Kind::UndefinedBehaviour, "a use of uninitialized memory"),
        Crash::StackOverflow => dying_of(Kind::Crash, "a stack overflow"),
        Crash::OutOfMemory => {
            Failure { is_runaway: true, ..dying_of(Kind::Crash, "exhausted memory") }
        }
    }
}

/// The failure of dying of this cause.
pub fn dying_of(kind: Kind, cause: &str) -> Failure {
    Failure::new(kind, format!("dies of {cause}")).at(cause)
}

/// The innermost functions of the core in a backtrace, each with its line if the build knows it.
fn core_frames(log: &str) -> Vec<String> {
    let lines: Vec<&str> = log.lines().map(str::trim).chain([""]).collect();
    fn inside(path: &str) -> Option<&str> {
        let foreign = path.split_once(REPOSITORY).and_then(|(_, it)| it.get(1..));
        foreign.or_else(|| Some(&path[path.rfind("core/src/")?..]))
    }
    let frame = |pair: &[&str]| {
        let function =
            pair[0].split_once(": ").filter(|(number, _)| number.parse::<u32>().is_ok())?.1;
        let line = pair[1].strip_prefix("at ").and_then(inside);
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

#[cfg(all(test, unix))]
mod tests {

    use super::*;

    fn death(script: &str) -> Option<(Kind, String)> {
        let run = std::process::Command::new("sh").args(["-c", script]).output().unwrap();
        of(run.status, str::from_utf8(&run.stderr).unwrap())
            .map(|failure| (failure.kind, failure.summary))
    }

    #[test]
    fn a_sanitizers_report_is_a_death_whatever_the_exit_code() {
        for code in [1, 3, 134] {
            let report = "ERROR: AddressSanitizer: attempting double-free\nSUMMARY: AddressSanitizer: double-free";
            assert_eq!(
                death(&format!("echo '{report}' >&2; exit {code}")),
                Some((Kind::UndefinedBehaviour, "dies of AddressSanitizer: double-free".into()))
            );
        }
    }

    #[test]
    fn a_kill_from_outside_is_not_blamed_on_the_code() {
        assert_eq!(death("kill -9 $$"), None);
        assert_eq!(death("exit 0"), Some((Kind::Crash, "dies of exit code 0".into())));
    }
}
