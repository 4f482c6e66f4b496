//! A failed check, and the shrunk finding made from it.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::name::PuzzleName;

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
    /// The stored spelling of its findings' [`Kind`].
    pub fn kind(self) -> &'static str {
        let kind = match self {
            Self::Answer => Kind::WrongAnswer,
            Self::Step => Kind::WrongStep,
            Self::Play => Kind::WrongPlay,
            Self::Relation => Kind::BrokenRelation,
            Self::Text => Kind::Misread,
            Self::Access => Kind::StrayAccess,
            Self::Witness => Kind::SilentWitness,
            Self::Panic => Kind::Panic,
            Self::Crash => Kind::Crash,
        };
        kind.into()
    }
}

/// What a finding shows. It displays as it is stored, such as `wrong-answer`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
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

/// What a finding's input is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Puzzle(PuzzleName),
    /// The text reader, whose input is no valid case of any puzzle.
    Reader,
}

/// The site of a crash that is a hang.
pub const HANG: &str = "hang";
/// The sites of failures in which the answers are right, and the cost is wrong.
pub const SLOWDOWN: &str = "slowdown";
pub const GROWTH: &str = "growth";
/// Starts the site of a crash that a sanitizer caused.
pub const SANITIZER: &str = "AddressSanitizer:";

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
    /// With no site, and no outputs yet.
    pub fn of_core(engine: &str, oracle: Oracle, case: usize, summary: String) -> Self {
        let [site, expected, actual] = Default::default();
        let (engine, family) = (engine.into(), "core".into());
        Self { engine, family, oracle, site, case, summary, expected, actual }
    }

    pub fn kind(&self) -> &'static str {
        match self.site.as_str() {
            HANG => Kind::Hang.into(),
            SLOWDOWN => Kind::Slowdown.into(),
            GROWTH => Kind::MemoryGrowth.into(),
            site if site.starts_with(SANITIZER) => Kind::UndefinedBehaviour.into(),
            _ => self.oracle.kind(),
        }
    }

    /// Whether a shrunk case still fails in this way.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.engine, self.oracle, &self.site) == (&other.engine, other.oracle, &other.site)
    }

    pub(crate) fn is_wrong_result(&self) -> bool {
        matches!(self.oracle, Oracle::Answer | Oracle::Step | Oracle::Play | Oracle::Relation)
    }

    /// Names the bug. One wrong line upsets several oracles, so all wrong results count as one.
    pub fn bug(&self) -> String {
        if self.is_wrong_result() {
            return format!("{} wrong result", self.family);
        }
        format!("{} {} {}", self.family, self.oracle.kind(), self.site)
    }
}

/// A counterexample as users keep it: text, never a seed. Its fields hold the stored
/// spellings; code asks [`Finding::kind`] and [`Finding::subject`].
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

const SHOWN_BY: &str = "It shows only where replay is given ";

impl Finding {
    /// `None` for a kind that only a later release knows.
    pub fn kind(&self) -> Option<Kind> {
        self.kind.parse().ok()
    }

    /// `None` for a puzzle that only a later release knows.
    pub fn subject(&self) -> Option<Subject> {
        match self.puzzle.as_str() {
            "" => Some(Subject::Reader),
            name => PuzzleName::parse(name).map(Subject::Puzzle),
        }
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
        let puzzle = if self.subject() == Some(Subject::Reader) { "reader" } else { &self.puzzle };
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
