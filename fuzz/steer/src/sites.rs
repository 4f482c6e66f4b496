//! The places at which a traced build reports. The gate writes them into the changed lines.

use std::ops::RangeInclusive;
use std::path::PathBuf;

/// A place in the source at which a build reports.
#[derive(Clone)]
pub struct Site {
    /// Its file.
    pub path: PathBuf,
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// What it reports.
    pub kind: SiteKind,
    /// Its code, on one line.
    pub text: String,
    /// Whether some case must run it.
    pub standing: Standing,
}

/// Whether some case must run a site.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Standing {
    /// It must.
    Counted,
    /// Perhaps none can. It only leads to a panic or an error, may run while compiling, or is for other features.
    Exempt,
    /// The same, as it asks about the CPU. So it is never tilted either.
    AsksCpu,
}

/// What a site reports.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum SiteKind {
    /// Also an arm of a `match`, or the body of a closure.
    Statement,
    /// A comparison, or another test that decides a branch.
    Condition,
    /// An integer that is computed, stored or cast, or the lap of a loop.
    Value,
    /// That a `for` loop goes on. It always does, unless a tilt ends it early.
    Lap,
}
