//! A counterexample, as it is stored.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// What a finding shows. It displays as it is stored, such as `wrong-answer`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// An answer differs from the right one.
    WrongAnswer,
    /// A single shot or launch has another effect than in `spec`.
    WrongStep,
    /// The best play, replayed on `spec`, does not achieve the answer.
    WrongPlay,
    /// Answers that must fit together do not, as those to a case and its mirror image.
    BrokenRelation,
    /// The text reader refuses a valid input, or takes it for another.
    Misread,
    /// A port goes out of bounds where the blog's code is not known to.
    StrayAccess,
    /// A known defect does not fire on the case that is kept to show it.
    SilentWitness,
    /// Rust code panicked, in an engine or in the reader.
    Panic,
    /// The process died, as from a signal, an exception or a lack of memory.
    Crash,
    /// It does not finish, or it writes without end.
    Hang,
    /// A sanitizer reported an error.
    UndefinedBehaviour,
    /// A solution prints its answers in a form that the judge would not take.
    OutputFormat,
    /// A solution fails on a case only after it has met others.
    StateLeak,
    /// A solution is far too slow for the judge's limit.
    TimeLimit,
    /// A solution behaves differently from run to run on one input.
    Unsteady,
    /// A change makes one case much slower than it is in the base.
    Slowdown,
    /// A change makes a solver take much more memory, or leak it.
    MemoryGrowth,
    /// Two versions of someone's function give different answers.
    Difference,
}

/// A counterexample as users keep it: text, never a seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// `bricks`, `pinball` or `example`. Empty for a finding about the text reader.
    pub puzzle: String,
    /// A [`Kind`] as text, so that a report with an unknown one still opens.
    pub kind: String,
    /// Findings of one puzzle with the same `bug` are duplicates.
    pub bug: String,
    /// What went wrong, in one sentence.
    pub summary: String,
    /// The text that shows the failure, usually cases in the judge's format.
    pub input: String,
    /// What should have come of the input.
    pub expected: String,
    /// What came of it instead.
    pub actual: String,
    /// Whether shrinking ran until no step still failed.
    pub minimal: bool,
    /// Remarks that are shown below the summary, such as the likely mistake.
    pub notes: Vec<String>,
    /// For an example's finding, the bytes that make each line of `input`, in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<String>,
}

/// Begins the `bug` of a regression file that is itself at fault.
pub const REGRESSION_CASE: &str = "regression case";
/// Begins the note in which a finding keeps its options for `replay`.
pub(crate) const SHOWN_BY: &str = "It shows only where replay is given ";

impl Finding {
    /// `None` for a kind that only a later release knows.
    pub fn kind(&self) -> Option<Kind> {
        self.kind.parse().ok()
    }

    /// Whether its input is for the text reader, and no valid case of any puzzle.
    pub fn is_readers(&self) -> bool {
        self.puzzle.is_empty()
    }

    /// Whether it is about a regression file or a known defect's witness. Every run checks those
    /// first, and replaying the input would not show it.
    pub fn is_of_the_start(&self) -> bool {
        self.kind() == Some(Kind::SilentWitness) || self.bug.starts_with(REGRESSION_CASE)
    }

    /// Notes that it takes these options for `banrye replay` to show it.
    pub fn shown_by(mut self, options: &str) -> Self {
        self.notes.push(format!("{SHOWN_BY}{options}"));
        self
    }

    /// The options that [`shown_by`](Self::shown_by) noted, if any.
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
