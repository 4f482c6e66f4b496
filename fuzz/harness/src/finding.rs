//! A failed check, and the shrunk finding made from it.

use banrye_core::text;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::Puzzle;

/// A way for an engine to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Oracle {
    /// Its answer differs from `spec`'s, or `spec`'s from a recorded one.
    Answer,
    /// Its board after a shot, or its score for a launch, differs from `spec`'s.
    Step,
    /// Its best play, replayed on `spec`, does not achieve its answer.
    Play,
    /// Its answers on two related cases break their relation.
    Relation,
    /// A written case does not read back the same.
    Text,
    /// It went out of bounds where the ledger does not allow it.
    Access,
    /// A known defect's witness does not set it off.
    Witness,
    Panic,
    /// It killed its process, as a sanitizer or a stack overflow does.
    Crash,
}

impl Oracle {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Answer => "wrong-answer",
            Self::Step => "wrong-step",
            Self::Play => "wrong-play",
            Self::Relation => "broken-relation",
            Self::Text => "misread",
            Self::Access => "stray-access",
            Self::Witness => "silent-witness",
            Self::Panic => "panic",
            Self::Crash => "crash",
        }
    }
}

/// One failed check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub engine: String,
    pub family: String,
    pub oracle: Oracle,
    /// The source line or the relation at fault, where there is one.
    pub site: String,
    /// Counted from 0.
    pub case: usize,
    pub summary: String,
    pub expected: String,
    pub actual: String,
}

impl Failure {
    /// Whether a shrunk case still fails in this way.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.engine, self.oracle, &self.site) == (&other.engine, other.oracle, &other.site)
    }

    /// Names the bug. One wrong line upsets several oracles, so all wrong results count as one.
    pub fn bug(&self) -> String {
        match self.oracle {
            Oracle::Answer | Oracle::Step | Oracle::Play | Oracle::Relation => {
                format!("{} wrong result", self.family)
            }
            _ => format!("{} {} {}", self.family, self.oracle.kind(), self.site),
        }
    }

    pub fn into_finding<P: Puzzle>(self, cases: &[P::Case], minimal: bool) -> Finding {
        Finding {
            puzzle: P::NAME.into(),
            kind: self.oracle.kind().into(),
            bug: self.bug(),
            summary: format!("{}: {}", self.engine, self.summary),
            input: text::write(cases),
            expected: self.expected,
            actual: self.actual,
            minimal,
            ..Finding::default()
        }
    }
}

/// A counterexample as users keep it: text, never a seed. Part of the format of `report.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// Empty for the text reader's findings, whose input is no valid case of either puzzle.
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

impl Finding {
    /// A folder name made from the contents, so that saving a finding never replaces another.
    pub fn id(&self) -> String {
        let contents =
            [&self.bug, &self.input, &self.expected, &self.actual].map(String::as_str).join("\0");
        let puzzle = if self.puzzle.is_empty() { "reader" } else { &self.puzzle };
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
