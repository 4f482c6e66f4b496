//! The change on trial, and what it touches in the core.

use banrye_steer::sites::{self, Site};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use banrye_puzzles::{PuzzleName, Target};
use banrye_report::{ChangedFile, Line, Result};
use similar::{ChangeTag, TextDiff};

use crate::Checkout;
use crate::source::tree::{CORE_ROOT, Tree, normalized};
use banrye_runtime::digest;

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
    digest(changed) % 1_000_000_000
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

/// Whether the change can affect how text is read, and whether it can affect anything else.
pub fn reaches_reader(base: &Tree, candidate: &Tree) -> [bool; 2] {
    let is_solvers = |path: &Path| {
        let is_in =
            |puzzle: &PuzzleName| path.starts_with(Path::new("core/src").join(puzzle.name()));
        PuzzleName::ALL.iter().any(is_in)
            && !path.ends_with("mod.rs")
            && !candidate.text(path).contains("Layout")
    };
    let changed = || base.compiled_differences(candidate).filter(|path| !path.starts_with("fuzz"));
    [!changed().all(is_solvers), base.changed_parts(candidate) != Some(["text"].into())]
}

/// The tree with sites in the lines of the core that the other tree lacks, and in those that name
/// what such a line declares.
pub fn marked(tree: &Tree, other: &Tree) -> (Tree, Vec<Site>) {
    let (mut watched, mut marked, mut sites) =
        (BTreeMap::<&Path, BTreeSet<usize>>::new(), tree.clone(), Vec::new());
    let is_rust = |path: &&PathBuf| {
        path.starts_with("core/src")
            && path.extension() == Some("rs".as_ref())
            && !path.iter().any(|part| {
                ["test", "tests"].iter().any(|it| Path::new(part).file_stem() == Some(it.as_ref()))
            })
    };
    for file in lines(other, tree) {
        let changed = BTreeSet::from_iter(
            file.lines.iter().filter(|it| is_code(&it.text)).map(|it| it.number),
        );
        let names = sites::declared(&tree.text(file.path.as_ref()), &changed);
        for path in tree.0.keys().filter(is_rust) {
            let is_home = *path == Path::new(&file.path);
            // In another file, a field's name is more likely to mean something else.
            let is_name = |word: &str| {
                names.iter().any(|it| it == word)
                    && (is_home || word.starts_with(char::is_uppercase))
            };
            let is_watched = |&(line, number): &(&str, usize)| {
                is_home && changed.contains(&number)
                    || is_code(line)
                        && line.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_name)
            };
            watched
                .entry(path)
                .or_default()
                .extend(tree.text(path).lines().zip(1..).filter(is_watched).map(|it| it.1));
        }
    }
    for (path, lines) in watched.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        marked
            .0
            .insert(path.into(), sites::mark(path, &tree.text(path), &lines, &mut sites).into());
    }
    marked.0.entry(CORE_ROOT.into()).or_default().extend(sites::HOOKS.bytes());
    (marked, sites)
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
                    ..Line::default()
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
    fn a_line_that_is_taken_out_has_a_site_in_the_base_and_a_constant_where_it_is_used() {
        let source = "const N: u8 = 1;\nfn f() {\na();\nb(N);\n}\n";
        let tree = |text: &str| Tree([("core/src/a.rs".into(), text.into())].into());
        let sites = |old: &str, new: &str| {
            let [base, candidate] = [tree(source), tree(&source.replace(old, new))];
            [marked(&base, &candidate), marked(&candidate, &base)]
                .map(|(_, sites)| String::from_iter(sites.into_iter().map(|it| it.text)))
        };
        assert_eq!(sites("a();", "c();"), ["a();", "c();"]);
        assert_eq!(sites("a();", "// a();"), ["a();", ""]);
        assert_eq!(sites("= 1", "= 2"), ["b(N);"; 2]);
        assert_eq!(sites("a();", "// Why.\n\na();"), [""; 2]);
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
