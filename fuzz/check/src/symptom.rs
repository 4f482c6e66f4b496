//! What went wrong in one run of a solution.

use banrye_process::{Crash, Ending, Finished, Stream, system};
use banrye_report::Kind;

use crate::messages::{self, Cause};
use crate::output::Output;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// On this case, counted from 0.
    Wrong(usize),
    Crash(Cause),
    OutOfMemory,
    /// It ran out of time.
    Stuck,
    /// It wrote more than any answers take.
    Flooded(Stream),
    /// `line` is known at once from UBSan, but from ASan only in a symbolized run.
    Undefined {
        what: String,
        line: Option<u32>,
    },
    /// The answers are right, but the judge would not accept how they are printed.
    Misformatted,
    /// There is no telling which answers it gave.
    Unreadable,
}

impl Symptom {
    pub fn of(run: &Finished, output: &Output, expected: &[i64]) -> Option<Self> {
        let wrong = output.first_wrong(expected).map(Self::Wrong);
        let status = match run.ending {
            Ending::Stopped => return wrong,
            Ending::TimedOut => return wrong.or(Some(Self::Stuck)),
            Ending::Flooded(stream) => return Some(Self::Flooded(stream)),
            Ending::OutOfMemory => return Some(Self::OutOfMemory),
            Ending::Exited(status) => status,
        };
        if status.success() && output.answers.is_some() {
            return wrong.or((!output.is_well_formed).then_some(Self::Misformatted));
        }
        // An exception that is caught and printed, or that ends one thread, leaves exit code 0.
        Some(match messages::exception(&run.stderr) {
            Some(Cause::OutOfMemory(_)) => Self::OutOfMemory,
            Some(cause) => Self::Crash(cause),
            None if status.success() => Self::Unreadable,
            None => Self::Crash(Cause::Ending(status)),
        })
    }

    /// Whether it ended by a signal that comes from outside.
    pub fn is_kill(&self) -> bool {
        matches!(self, Self::Crash(Cause::Ending(status)) if system::is_kill(*status))
    }

    /// What a sanitizer reports, if anything.
    pub fn of_sanitizer(run: &Finished, source: Option<&str>) -> Option<Self> {
        let after =
            |marker: &str| run.stderr.lines().find_map(|line| Some(line.split_once(marker)?.1));
        // libstdc++ has a capital, and libc++ has none.
        let library_check = || {
            let mut lines = run.stderr.lines().filter(|line| line.contains("/c++/"));
            lines.find_map(|line| line.split_once("Assertion ").or(line.split_once("assertion ")))
        };
        let memory_error = || match Crash::in_log(&run.stderr)? {
            Crash::Sanitizer(what) if !matches!(what, "ABRT" | "FPE") => Some(what.to_owned()),
            _ => None,
        };
        let what = after("runtime error: ").map(String::from);
        let what = what
            .or_else(|| Some(format!("a library container is misused: {}", library_check()?.1)))
            .or_else(memory_error)?;
        Some(Self::Undefined { what, line: messages::line_in(&run.stderr, source?) })
    }

    /// Whether a smaller input still fails in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined { line, .. }, Self::Undefined { line: other, .. }) => line == other,
            (Self::Wrong(_), Self::Wrong(_)) => true,
            _ => self == other,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Wrong(_) => Kind::WrongAnswer,
            Self::Crash(_) | Self::OutOfMemory => Kind::Crash,
            Self::Stuck | Self::Flooded(_) => Kind::Hang,
            Self::Undefined { .. } => Kind::UndefinedBehaviour,
            Self::Misformatted | Self::Unreadable => Kind::OutputFormat,
        }
    }
}
