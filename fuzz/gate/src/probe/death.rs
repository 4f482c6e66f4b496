//! Says how an engine died, from its probe's exit status and log.

use std::time::Duration;

use banrye_harness::Failure;
use banrye_probe::{REFUSED, STUCK};
use banrye_process::{Crash, Ending, Finished, system};
use banrye_report::Kind;

/// A case that takes this long is stuck.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// `None` if it lived, or if what ended it was no fault of the engine's.
pub(super) fn of(run: &Finished, engine: &str, case: usize) -> Option<Failure> {
    let log = &run.stderr;
    let mut failure = match (run.ending, run.exit_code(), Crash::in_log(log)) {
        (Ending::OutOfMemory, ..) => described(Crash::OutOfMemory),
        (_, Some(code), _) if code == i32::from(STUCK) => described(Crash::Timeout),
        (_, Some(code), _) if code == i32::from(REFUSED) => {
            Failure::new(Kind::Misread, format!("refuses a valid input: {}", log.trim_end()))
        }
        // The probe's own errors have these codes.
        // On Windows so do ASan's, which the log tells apart.
        (_, Some(0), _) | (_, Some(1..=3), None) => return None,
        (Ending::Exited(_), _, Some(crash)) => described(crash),
        (Ending::Exited(status), ..) => dying_of(Kind::Crash, &system::describe(status)),
        _ => return None,
    };
    let frames = core_frames(log);
    let place = frames.first().filter(|_| failure.kind != Kind::Panic);
    failure.summary.extend(place.map(|frame| format!(" in {frame}")));
    let access =
        log.lines().find(|line| line.starts_with("READ of") || line.starts_with("WRITE of"));
    let access = access.and_then(|line| line.split(" at 0x").next());
    let lines = [&*failure.summary].into_iter().chain(access).chain(frames.iter().map(|it| &**it));
    let actual: String = lines.flat_map(|line| [line, "\n"]).collect();
    Some(failure.showing("an answer\n", actual).of_core(engine, case))
}

/// The failure that a crash is, for the probe and the fuzz targets alike.
pub fn described(crash: Crash<'_>) -> Failure {
    match crash {
        Crash::Panic { place, message } => Failure::of_panic([place, message].map(String::from)),
        Crash::Timeout => Failure::new(Kind::Hang, format!("does not finish within {PATIENCE:?}")),
        Crash::Sanitizer(error) => {
            dying_of(Kind::UndefinedBehaviour, &format!("AddressSanitizer: {error}"))
        }
        Crash::StackOverflow => dying_of(Kind::Crash, "a stack overflow"),
        Crash::OutOfMemory => {
            Failure { is_runaway: true, ..dying_of(Kind::Crash, "exhausted memory") }
        }
    }
}

pub fn dying_of(kind: Kind, cause: &str) -> Failure {
    Failure::new(kind, format!("dies of {cause}")).at(cause)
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

#[cfg(all(test, unix))]
mod tests {
    use banrye_process as process;

    use super::*;

    fn death(script: &str) -> Option<(Kind, String)> {
        let run = process::run(std::process::Command::new("sh").args(["-c", script]));
        of(&run.unwrap(), "core", 0).map(|failure| (failure.kind, failure.summary))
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
        assert_eq!(death("echo 'error: no such engine' >&2; exit 2"), None);
    }

    #[test]
    fn refusing_a_valid_input_is_a_failure() {
        let refusal = death(&format!("echo 'line 2: no' >&2; exit {REFUSED}"));
        assert_eq!(refusal, Some((Kind::Misread, "refuses a valid input: line 2: no".into())));
    }
}
