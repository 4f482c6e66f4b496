//! How often lines of the core ran.

use serde::{Deserialize, Serialize};

/// One source file's lines of code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileLines {
    /// From the root of the checkout.
    pub path: String,
    /// The lines that compile to anything.
    pub code: u64,
    /// The lines of code that nothing ran.
    pub never_ran: Vec<Line>,
}

/// A line of the core's source, with its count of runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// The code on it, for a report to quote.
    pub text: String,
    /// How often it ran. `None` for a comment, a declaration and the like.
    pub runs: Option<u64>,
    /// Whether it need not run, as it asks about the CPU or only leads to a panic or an error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_exempt: bool,
    /// In words, each branch on it that only ever went one way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

/// The lines that ran, and all lines of code.
pub fn total(files: &[FileLines]) -> (u64, u64) {
    let code = files.iter().map(|file| file.code).sum::<u64>();
    (code.saturating_sub(files.iter().map(|file| file.never_ran.len() as u64).sum()), code)
}
