//! What the gate shows of a change.

use serde::{Deserialize, Serialize};

use crate::{Line, counted};

/// The added and altered lines of one file of the core.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedFile {
    /// From the root of the checkout.
    pub path: String,
    /// Numbered as in the working tree.
    pub lines: Vec<Line>,
}

/// How many of the changed lines of code nothing ran.
pub fn never_ran(files: &[ChangedFile]) -> usize {
    files
        .iter()
        .flat_map(|file| &file.lines)
        .filter(|line| line.runs == Some(0) && !line.is_exempt)
        .count()
}

/// A snapshot that differs from the base's. Its text is empty where it does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnapshotChange {
    /// Says which of the snapshot files it is.
    pub name: String,
    /// Whether the working tree has the new one already.
    pub accepted: bool,
    /// The base's text.
    pub old: String,
    /// What the candidate prints.
    pub new: String,
}

/// What a changed snapshot means, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Meaning {
    #[strum(to_string = "another answer")]
    Answer,
    #[strum(to_string = "another best play, as good")]
    Play,
    #[strum(to_string = "other wording or drawing")]
    Text,
    #[strum(to_string = "new")]
    Added,
    #[strum(to_string = "removed")]
    Removed,
}

impl SnapshotChange {
    /// The snapshot tests hold each play to its answer, so one with the same answer is as good.
    pub fn meaning(&self) -> Meaning {
        let differ = |parts: fn(&str) -> Vec<&str>| parts(&self.old) != parts(&self.new);
        if self.old.is_empty() {
            Meaning::Added
        } else if self.new.is_empty() {
            Meaning::Removed
        } else if differ(|text| text.lines().filter(|line| line.starts_with('#')).collect()) {
            Meaning::Answer
        } else if differ(moves) {
            Meaning::Play
        } else {
            Meaning::Text
        }
    }
}

/// The numbers and headings in the captions that name a shot or a launch.
fn moves(text: &str) -> Vec<&str> {
    let captions =
        text.lines().filter(|line| line.starts_with("Shot ") || line.starts_with("Score "));
    let is_telling =
        |word: &&str| word.parse::<u32>().is_ok() || ["up", "down", "left", "right"].contains(word);
    captions.flat_map(|line| line.split([' ', ','])).filter(is_telling).collect()
}

/// Such as `answers unchanged; 5 best plays differ, all as good`.
pub fn summary(changes: &[SnapshotChange]) -> String {
    let count =
        |meaning: Meaning| changes.iter().filter(|change| change.meaning() == meaning).count();
    let mut parts = vec![match count(Meaning::Answer) {
        0 => "answers unchanged".into(),
        changed => format!("{} CHANGED", counted(changed, "answer")),
    }];
    parts.extend(match count(Meaning::Play) {
        0 => None,
        1 => Some("1 best play differs, and is as good".into()),
        plays => Some(format!("{plays} best plays differ, all as good")),
    });
    for (meaning, words) in [
        (Meaning::Text, "worded or drawn otherwise"),
        (Meaning::Added, "new"),
        (Meaning::Removed, "removed"),
    ] {
        parts.extend((count(meaning) > 0).then(|| format!("{} {words}", count(meaning))));
    }
    parts.join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "A loop.\n\n#1 4\nScore 4, from a launch right from row 1, column 2\n . .\n";

    fn change(from: &str, to: &str) -> SnapshotChange {
        SnapshotChange {
            name: String::new(),
            accepted: false,
            old: OLD.into(),
            new: OLD.replace(from, to),
        }
    }

    #[test]
    fn a_diff_is_summed_up_by_what_it_means() {
        let plays = [change("right", "left"), change("column 2", "column 3")];
        assert_eq!(summary(&plays), "answers unchanged; 2 best plays differ, all as good");
        let others = [
            change("4", "5"),
            change(" . .", " _ _"),
            change("a launch", "a ball"),
            change(OLD, ""),
        ];
        assert_eq!(summary(&others), "1 answer CHANGED; 2 worded or drawn otherwise; 1 removed");
    }
}
