//! What went wrong in one run of a solution.

use banrye_harness::outcome::finding::Kind;

use super::messages;
use super::output::Output;
use crate::process::{Ending, Finished, system};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// `case` counts from 0.
    Wrong {
        case: usize,
    },
    /// `cause` is the exception, or else how the process ended.
    Crash {
        cause: String,
    },
    OutOfMemory,
    /// It ran out of time, or printed without end.
    Stuck,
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
        match run.ending {
            Ending::Stopped => return None,
            Ending::OutOfMemory => return Some(Self::OutOfMemory),
            Ending::TimedOut | Ending::Flooded => return Some(Self::Stuck),
            Ending::Exited(status) if status.success() => {}
            _ if messages::is_out_of_memory(&run.stderr) => return Some(Self::OutOfMemory),
            Ending::Exited(status) => {
                let cause = messages::exception(&run.stderr);
                return Some(Self::Crash {
                    cause: cause.unwrap_or_else(|| system::describe(status)),
                });
            }
        }
        let Some(answers) = &output.answers else { return Some(Self::Unreadable) };
        match answers
            .iter()
            .zip(expected)
            .position(|(answer, expected)| *answer != expected.to_string())
        {
            Some(case) => Some(Self::Wrong { case }),
            None => (!output.is_well_formed).then_some(Self::Misformatted),
        }
    }

    /// What a sanitizer reports, if anything.
    pub fn of_sanitizer(run: &Finished, source: Option<&str>) -> Option<Self> {
        let after =
            |marker: &str| run.stderr.lines().find_map(|line| Some(line.split_once(marker)?.1));
        let library_check =
            || run.stderr.lines().find(|line| line.contains("/c++/"))?.split_once("Assertion ");
        let memory_error = || {
            let report = after("ERROR: AddressSanitizer: ")?;
            let what =
                report.split(" on ").next()?.split(" 0x").next()?.split([':', '(']).next()?.trim();
            (!matches!(what, "ABRT" | "stack-overflow" | "FPE")).then(|| what.to_owned())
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
            (Self::Wrong { .. }, Self::Wrong { .. }) => true,
            _ => self == other,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Wrong { .. } => Kind::WrongAnswer,
            Self::Crash { .. } | Self::OutOfMemory => Kind::Crash,
            Self::Stuck => Kind::Hang,
            Self::Undefined { .. } => Kind::UndefinedBehaviour,
            Self::Misformatted | Self::Unreadable => Kind::OutputFormat,
        }
    }
}
