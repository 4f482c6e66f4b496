//! What a change to the core can affect.

use std::path::{Path, PathBuf};

use banrye_puzzles::{PuzzleName, Target};

use crate::source::tree::Tree;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::steps::change::Change;

    #[test]
    fn a_stray_file_at_the_root_changes_neither_the_seed_nor_the_puzzles() {
        let search = |text: &str| ("core/src/bricks/search.rs".into(), text.into());
        let base = Tree([search("old")].into());
        let with = |name: &str, code: &str| {
            let candidate = Tree([search(code), (name.into(), "1".into())].into());
            let count = puzzles(&base, &candidate).len();
            (Change::of_core(base.clone(), candidate, String::new()).seed(), count)
        };
        let plain = with("README.md", "new\n");
        assert_eq!([with("notes.txt", "new\n"), with("solution.rs", "new\r\n")], [(plain.0, 1); 2]);
        let pinned = with("rust-toolchain.toml", "new\n");
        assert!(pinned.0 != plain.0 && pinned.1 == 2);
        assert_eq!(with("table.bin", "include_bytes!(\"../../../table.bin\")").1, 2);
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
