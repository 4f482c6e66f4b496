//! A counterexample, as it is stored.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// What a finding shows. It displays as it is stored, such as `wrong-answer`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    WrongAnswer,
    WrongStep,
    WrongPlay,
    BrokenRelation,
    Misread,
    StrayAccess,
    SilentWitness,
    Panic,
    Crash,
    Hang,
    UndefinedBehaviour,
    OutputFormat,
    StateLeak,
    TimeLimit,
    Unsteady,
    Slowdown,
    MemoryGrowth,
}

/// A counterexample as users keep it: text, never a seed. Its fields hold the stored
/// spellings; code asks [`Finding::kind`] .
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub puzzle: String,
    pub kind: String,
    /// Findings of one puzzle with the same `bug` are duplicates.
    pub bug: String,
    pub summary: String,
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// Whether shrinking ran until no step still failed.
    pub minimal: bool,
    pub notes: Vec<String>,
}

/// Begins the `bug` of a regression file that is itself at fault.
pub const REGRESSION_CASE: &str = "regression case";
/// Format 1 keeps the options for `replay` in a note that begins so.
const SHOWN_BY: &str = "It shows only where replay is given ";

impl Finding {
    /// `None` for a kind that only a later release knows.
    pub fn kind(&self) -> Option<Kind> {
        self.kind.parse().ok()
    }

    /// Whether its input is for the text reader, and no valid case of any puzzle.
    pub fn is_readers(&self) -> bool {
        self.puzzle.is_empty()
    }

    /// Whether it is about what every run starts with, so that no input shows it.
    pub fn is_of_the_start(&self) -> bool {
        self.kind() == Some(Kind::SilentWitness) || self.bug.starts_with(REGRESSION_CASE)
    }

    /// Notes that it takes these options for `banrye replay` to show it.
    pub fn shown_by(mut self, options: &str) -> Self {
        self.notes.push(format!("{SHOWN_BY}{options}"));
        self
    }

    pub fn replay_options(&self) -> Option<&str> {
        self.notes.iter().find_map(|note| note.strip_prefix(SHOWN_BY))
    }

    /// A folder name made from the contents, so that saving a finding never replaces another.
    pub fn id(&self) -> String {
        let contents =
            [&self.bug, &self.input, &self.expected, &self.actual].map(String::as_str).join("\0");
        let puzzle = if self.is_readers() { "reader" } else { &self.puzzle };
        // A finding may come from someone's report file, and must not name a path of its own.
        let name =
            format!("{puzzle}-{}", self.kind).replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        format!("{name}-{:08x}", xxh64(contents.as_bytes(), 0) as u32)
    }
}

/// Answers as the judge wants them.
pub fn judge_output(answers: &[i64]) -> String {
    let (mut output, mut digits) = (String::new(), itoa::Buffer::new());
    for (index, &answer) in answers.iter().enumerate() {
        output.extend(["#", digits.format(index + 1), " "]);
        output.extend([digits.format(answer), "\n"]);
    }
    output
}
