//! Source trees in memory. Git is only ever read, so the user's tree, index and branches stay as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use crate::error::{Context, Error, Result};
use crate::files;
use crate::process::{self, unix};
use crate::source::checkout::Checkout;

/// The files that a build can depend on, by their paths from the root.
#[derive(Hash)]
pub struct Tree(pub BTreeMap<PathBuf, Vec<u8>>);

pub fn merge_base(checkout: &Checkout, revision: &str) -> Result<String> {
    let ask = |arguments: &[&str], complaint: String| {
        let run = process::run(checkout.git().args(arguments))?;
        if run.succeeded() {
            Ok(run.stdout_text().trim().to_owned())
        } else {
            Err(Error::Usage(complaint))
        }
    };
    ask(
        &["rev-parse", "HEAD"],
        format!("`banrye gate` needs a git checkout, and {} is none", checkout.root.display()),
    )?;
    let commit = ask(
        &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")],
        format!("there is no revision `{revision}`"),
    )?;
    ask(
        &["merge-base", &commit, "HEAD"],
        format!("`{revision}` shares no history with HEAD; is this a shallow clone?"),
    )
}

/// Leaves out docs, and reports that were written into the checkout.
fn is_source(path: &Path) -> bool {
    let folders = ["core", "reference", "fuzz", "snapshots", ".cargo"];
    path.components().count() == 1 || folders.iter().any(|folder| path.starts_with(folder))
}

/// Whether the file can affect the `banrye` binary.
pub fn is_compiled(path: &Path) -> bool {
    let is_test = path.starts_with("snapshots")
        || path.starts_with("fuzz/faults")
        || path.components().any(|part| part == Component::Normal("tests".as_ref()));
    !is_test && path.extension().is_none_or(|extension| extension != "md")
}

fn listed(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

impl Tree {
    /// The working tree, with uncommitted changes and new files that git does not ignore.
    pub fn working(checkout: &Checkout) -> Result<Self> {
        let list = process::run(checkout.git().args([
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ]))?
        .or_fail("list the working tree")?;
        Self::read(&checkout.root, listed(&list.stdout).map(unix::path_from_bytes))
    }

    /// A commit's files, checked out through an index of our own into a temporary folder.
    pub fn at(checkout: &Checkout, commit: &str) -> Result<Self> {
        let scratch = files::scratch()?;
        let root = scratch.path().join("files");
        let prefix = format!("--prefix={}/", root.display());
        for arguments in [&["read-tree", commit][..], &["checkout-index", "--all", &prefix]] {
            let mut git = checkout.git();
            git.env("GIT_INDEX_FILE", scratch.path().join("index")).args(arguments);
            process::run(&mut git)?.or_fail("read the base")?;
        }
        Self::under(&root)
    }

    fn under(root: &Path) -> Result<Self> {
        let files = files::files_under(root).or_inconclusive("list the source")?;
        Self::read(root, files.iter().filter_map(|file| Some(file.strip_prefix(root).ok()?.into())))
    }

    fn read(root: &Path, paths: impl Iterator<Item = PathBuf>) -> Result<Self> {
        let read = |path: PathBuf| {
            let bytes = std::fs::read(root.join(&path))
                .or_inconclusive(format_args!("read {}", path.display()))?;
            Ok((path, bytes))
        };
        let sources = paths.filter(|path| is_source(path) && root.join(path).is_file());
        sources.map(read).collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// This tree after a patch of its `core/`.
    pub fn patched(&self, patch: &Path) -> Result<Self> {
        let scratch = files::scratch()?;
        for (path, bytes) in self.0.iter().filter(|(path, _)| path.starts_with("core")) {
            files::write(&scratch.path().join(path), bytes)?;
        }
        let mut git = Command::new("git");
        // Inside a repository, git would take the patch's paths from that one's root.
        git.current_dir(&scratch).env("GIT_DIR", "none").arg("apply").arg(patch);
        process::run(&mut git)?.or_fail(&format!("apply {}", patch.display()))?;
        Ok(self.with_core_of(&Self::under(scratch.path())?))
    }

    /// This tree with its `core/` replaced by the other's.
    pub fn with_core_of(&self, other: &Self) -> Self {
        let ours = self.0.iter().filter(|(path, _)| !path.starts_with("core"));
        let theirs = other.0.iter().filter(|(path, _)| path.starts_with("core"));
        Self(ours.chain(theirs).map(|(path, bytes)| (path.clone(), bytes.clone())).collect())
    }

    /// The paths that were added, deleted or changed.
    pub fn differences<'t>(&'t self, other: &'t Self) -> impl Iterator<Item = &'t Path> {
        let paths: BTreeSet<&Path> =
            self.0.keys().chain(other.0.keys()).map(PathBuf::as_path).collect();
        paths.into_iter().filter(|path| self.get(path) != other.get(path))
    }
}
