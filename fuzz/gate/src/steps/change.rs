//! The change on trial, and its lines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use banrye_marking::{self as marking, declarations::declared};
use banrye_report::{ChangedFile, Line, Result};
use banrye_runtime::digest;

use banrye_steer::sites::Site;
use similar::{ChangeTag, TextDiff};

use crate::Checkout;

use crate::source::tree::{CORE_ROOT, Tree, merge_base, normalized};

/// The two versions of the source that the gate compares.
pub struct Change {
    /// The base's.
    pub commit: String,
    pub base: Tree,
    /// The working tree.
    pub candidate: Tree,
    /// The files of the code under test, on either side.
    pub library: BTreeSet<PathBuf>,
    /// The roots of the crates that those may be compiled into.
    pub roots: BTreeSet<PathBuf>,
}

/// The files of one side that have sites in them, and those sites.
#[derive(Default)]
pub struct Marks {
    pub files: BTreeMap<PathBuf, String>,
    pub sites: Vec<Site>,
}

impl Change {
    /// To the core, from the merge base of this revision and HEAD.
    pub fn since(checkout: &Checkout, revision: &str) -> Result<Self> {
        let commit = merge_base(checkout, revision)?;
        Ok(Self::of_core(Tree::at(checkout, &commit)?, Tree::working(checkout)?, commit))
    }

    /// The working tree on both sides.
    pub fn none(checkout: &Checkout) -> Result<Self> {
        Tree::working(checkout).map(|tree| Self::of_core(tree.clone(), tree, String::new()))
    }

    pub fn of_core(base: Tree, candidate: Tree, commit: String) -> Self {
        let library = base
            .0
            .keys()
            .chain(candidate.0.keys())
            .filter(|it| it.starts_with("core/src"))
            .cloned()
            .collect();
        Self { commit, base, candidate, library, roots: [CORE_ROOT.into()].into() }
    }

    /// The same change gives the same seed, and another change new cases.
    pub fn seed(&self) -> u64 {
        let changed = self.base.compiled_differences(&self.candidate);
        digest(Vec::from_iter(changed.map(|path| (path, self.candidate.get(path).map(normalized)))))
            % 1_000_000_000
    }

    /// The base and the candidate, or the other way round.
    pub fn sides(&self, is_from_base: bool) -> [&Tree; 2] {
        if is_from_base { [&self.base, &self.candidate] } else { [&self.candidate, &self.base] }
    }

    /// The library's lines that one side has and the other lacks, without counts.
    pub fn lines(&self, is_of_base: bool) -> Vec<ChangedFile> {
        let [tree, other] = self.sides(is_of_base);
        let file = |path: &Path| {
            let (old, new) = (other.text(path), tree.text(path));
            let diff = TextDiff::from_lines(&old, &new);
            let added = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert);
            let line = |it: similar::Change<&str>| {
                Some(Line {
                    number: it.new_index()? + 1,
                    text: it.value().trim_end().into(),
                    ..Line::default()
                })
            };
            let lines = Vec::from_iter(added.filter_map(line));
            (!lines.is_empty()).then(|| ChangedFile { path: path.display().to_string(), lines })
        };
        tree.differences(other)
            .filter(|path| self.library.contains(*path))
            .filter_map(file)
            .collect()
    }

    /// With sites in one side's [`lines`](Self::lines), and in those that name what such a line declares.
    pub fn marks(&self, is_of_base: bool) -> Marks {
        let ([tree, _], mut marks) = (self.sides(is_of_base), Marks::default());
        let own = BTreeMap::from_iter(self.lines(is_of_base).into_iter().map(|file| {
            let changed = BTreeSet::from_iter(
                file.lines.iter().filter(|it| is_code(&it.text)).map(|it| it.number),
            );
            let names = declared(&tree.text(file.path.as_ref()), &changed);
            (PathBuf::from(file.path), (changed, BTreeSet::from_iter(names)))
        }));
        // In another file, a field's name is more likely to mean something else.
        let shared = BTreeSet::from_iter(
            own.values()
                .flat_map(|it| &it.1)
                .filter(|it| it.starts_with(char::is_uppercase))
                .cloned(),
        );
        let is_test = |path: &Path| {
            path.iter().any(|part| {
                ["test", "tests"].iter().any(|it| Path::new(part).file_stem() == Some(it.as_ref()))
            })
        };
        let is_rust = |path: &&PathBuf| path.extension() == Some("rs".as_ref()) && !is_test(path);
        for path in self
            .library
            .iter()
            .filter(is_rust)
            .filter(|it| own.contains_key(*it) || !shared.is_empty())
        {
            let (text, (mut lines, names)) =
                (tree.text(path), own.get(path).cloned().unwrap_or_default());
            let is_name = |word: &str| names.contains(word) || shared.contains(word);
            let has_name = |line: &str| {
                is_code(line) && line.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_name)
            };
            lines.extend(text.lines().zip(1..).filter(|it| has_name(it.0)).map(|it| it.1));
            if !lines.is_empty() {
                marks
                    .files
                    .insert(path.clone(), marking::mark(path, &text, &lines, &mut marks.sites));
            }
        }
        marks
    }

    /// One side with these files in place of its own, and with the hooks that they call.
    pub fn marked(&self, is_of_base: bool, files: &BTreeMap<PathBuf, String>) -> Tree {
        let (mut tree, is_constant) = (
            self.sides(is_of_base)[0].clone(),
            files.values().any(|it| marking::has_constant_sites(it)),
        );
        tree.0.extend(files.iter().map(|(path, text)| (path.clone(), text.clone().into())));
        for root in &self.roots {
            let rooted = marking::rooted(&tree.text(root), is_constant);
            tree.0.entry(root.clone()).and_modify(|bytes| *bytes = rooted.into());
        }
        tree
    }
}

/// Whether a line is more than blank space or a comment.
pub fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim().starts_with("//")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_taken_out_has_a_site_in_the_base_and_a_constant_where_it_is_used() {
        let source = "const N: u8 = 1;\nfn f() {\na();\nb(N);\n}\n";
        let tree = |text: &str| Tree([("core/src/a.rs".into(), text.into())].into());
        let sites = |old: &str, new: &str| {
            let change =
                Change::of_core(tree(source), tree(&source.replace(old, new)), String::new());
            [true, false].map(|side| {
                String::from_iter(change.marks(side).sites.into_iter().map(|it| it.text))
            })
        };
        assert_eq!(sites("a();", "c();"), ["a();", "c();"]);
        assert_eq!(sites("a();", "// a();"), ["a();", ""]);
        assert_eq!(sites("= 1", "= 2"), ["b(N);"; 2]);
        assert_eq!(sites("a();", "// Why.\n\na();"), [""; 2]);
    }
}
