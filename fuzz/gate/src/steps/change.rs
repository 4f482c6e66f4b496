//! The change on trial, and what it touches in the core.

use crate::probe::tracer::Edits;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use banrye_puzzles::{PuzzleName, Target};
use banrye_report::{ChangedFile, Line, Result};
use similar::{ChangeTag, TextDiff};

use crate::Checkout;
use crate::source::stage::hash;
use crate::source::tree::{Tree, normalized};

/// The two versions of the source that the gate compares.
pub struct Change {
    /// The base's.
    pub commit: String,
    pub base: Tree,
    /// The working tree.
    pub candidate: Tree,
}

impl Change {
    /// From the merge base of this revision and HEAD.
    pub fn since(checkout: &Checkout, revision: &str) -> Result<Self> {
        let commit = crate::source::tree::merge_base(checkout, revision)?;
        Ok(Self { base: Tree::at(checkout, &commit)?, candidate: Tree::working(checkout)?, commit })
    }
}

/// The same change gives the same seed, and another change new cases.
pub fn seed(base: &Tree, candidate: &Tree) -> u64 {
    let changed: Vec<_> = base
        .compiled_differences(candidate)
        .map(|path| (path, candidate.get(path).map(normalized)))
        .collect();
    hash(changed) % 1_000_000_000
}

/// The puzzles whose answers or speed the change can affect.
pub fn puzzles(base: &Tree, candidate: &Tree) -> Vec<PuzzleName> {
    let parts = base.changed_parts(candidate).unwrap_or_default();
    let only = parts.first().filter(|_| parts.len() == 1).and_then(|it| PuzzleName::parse(it));
    let is_apart = |puzzle: &PuzzleName| {
        let folder = Path::new("core/src").join(puzzle.name());
        // The reader takes the limits in `mod.rs`, and the other puzzle could take anything.
        let is_user = |path: &&PathBuf| {
            PuzzleName::ALL.iter().any(|it| path.starts_with(Path::new("core/src").join(it.name())))
                && !path.starts_with(&folder)
                && candidate.text(path).contains(puzzle.name())
        };
        base.differences(candidate).all(|path| path != folder.join("mod.rs"))
            && !candidate.0.keys().any(|path| is_user(&path))
    };
    only.filter(is_apart).map_or(PuzzleName::ALL.into(), |puzzle| vec![puzzle])
}

/// The targets for the parts of the core that changed.
/// All of them if anything else did, or nothing.
pub fn targets(base: &Tree, candidate: &Tree) -> Vec<Target> {
    let target = |part: &str| match part {
        "text" => Some(Target::Reader),
        _ => Some(Target::guided_for(PuzzleName::parse(part)?)),
    };
    let parts = base.changed_parts(candidate).filter(|parts| !parts.is_empty());

    parts
        .and_then(|parts| parts.into_iter().map(target).collect())
        .unwrap_or(Target::DIFFERENTIAL.into())
}

/// The places in the core where code was added, altered or taken out. A gap is marked by the lines
/// on both sides of it.
pub fn edits(base: &Tree, candidate: &Tree) -> Edits {
    let file = |path: &Path| {
        let (old, new) = (base.text(path), candidate.text(path));
        let diff = TextDiff::from_lines(&old, &new);
        let with_code = diff.ops().iter().filter(|op| {
            diff.iter_changes(op)
                .any(|line| line.tag() != ChangeTag::Equal && is_code(line.value()))
        });
        // These ranges count from 0, and lines from 1.
        let has_code =
            |range: &Range<usize>| new.lines().take(range.end).skip(range.start).any(is_code);
        let lines = with_code.map(|op| op.new_range()).flat_map(|new| match has_code(&new) {
            true => new.start + 1..=new.end,
            false => new.start..=new.end + 1,
        });
        Some((path.into(), BTreeSet::from_iter(lines))).filter(|(_, lines)| !lines.is_empty())
    };
    base.differences(candidate)
        .filter(|path| path.starts_with("core/src"))
        .filter_map(file)
        .collect()
}

/// Whether a line is more than blank space or a comment.
pub fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim().starts_with("//")
}

/// The added and altered lines in `core/src`, without counts.
pub fn lines(base: &Tree, candidate: &Tree) -> Vec<ChangedFile> {
    let file = |path: &Path| {
        let (old, new) = (base.text(path), candidate.text(path));
        let diff = TextDiff::from_lines(&old, &new);
        let added = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert);
        let lines: Vec<Line> = added
            .filter_map(|change| {
                Some(Line {
                    number: change.new_index()? + 1,
                    text: change.value().trim_end().into(),
                    runs: None,
                })
            })
            .collect();
        (!lines.is_empty()).then(|| ChangedFile { path: path.display().to_string(), lines })
    };
    base.differences(candidate)
        .filter(|path| path.starts_with("core/src"))
        .filter_map(file)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_file_at_the_root_changes_neither_the_seed_nor_the_puzzles() {
        let search = |text: &str| ("core/src/bricks/search.rs".into(), text.into());
        let base = Tree([search("old")].into());
        let with = |name: &str, code: &str| {
            let candidate = Tree([search(code), (name.into(), "1".into())].into());
            (seed(&base, &candidate), puzzles(&base, &candidate).len())
        };
        let plain = with("README.md", "new\n");
        assert_eq!([with("notes.txt", "new\n"), with("solution.rs", "new\r\n")], [(plain.0, 1); 2]);
        let pinned = with("rust-toolchain.toml", "new\n");
        assert!(pinned.0 != plain.0 && pinned.1 == 2);
        assert_eq!(with("table.bin", "include_bytes!(\"../../../table.bin\")").1, 2);
    }

    #[test]
    fn a_line_that_is_taken_out_is_an_edit_and_a_comment_is_none() {
        let tree = |text: &str| Tree([("core/src/a.rs".into(), text.into())].into());
        let edited = |new: &str| {
            Vec::from_iter(edits(&tree("a\nb\nc\n"), &tree(new)).into_values().flatten())
        };
        assert_eq!(edited("a\nB\nc\nd\n"), [2, 4]);
        assert_eq!(edited("a\nc\n"), [1, 2]);
        assert_eq!(edited("a\n// b\nc\n"), [1, 2, 3]);
        assert_eq!(edited("a\n// Why.\n\nb\nc\n"), [0; 0]);
    }

    #[test]
    fn a_puzzle_is_left_out_only_if_the_change_cannot_reach_it() {
        let reached = |changed: &[&str], pinball: &str| {
            let tree = |text: &str| {
                let files = changed.iter().map(|path| (path.into(), text.into()));
                Tree(files.chain([("core/src/pinball/ball.rs".into(), pinball.into())]).collect())
            };
            puzzles(&tree("old"), &tree("new")).iter().map(|it| it.name()).collect::<Vec<_>>()
        };
        let search = "core/src/bricks/search.rs";
        assert_eq!(reached(&[search, "README.md"], ""), ["bricks"]);
        assert_eq!(reached(&[search], "use crate::bricks::Mask;"), ["bricks", "pinball"]);
        let others = ["core/src/bricks/mod.rs", "core/src/text/lexer.rs", "core/src/lib.rs"];
        for other in others.into_iter().chain(["Cargo.toml", "core/src/pinball/track.rs"]) {
            assert_eq!(reached(&[search, other], ""), ["bricks", "pinball"], "{other}");
        }
        assert_eq!(reached(&[], ""), ["bricks", "pinball"]);
    }
}
