//! Source trees in memory. Git is only ever read, so the user's tree, index and branches stay as they are.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::string::FromUtf8Error;

use crate::error::{Context, Error, Result};
use crate::files;
use crate::process::{self, system};
use crate::source::checkout::Checkout;

/// A version's files, by their paths from the root.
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
    // Git's own words tell a missing repository from one that it refuses, such as another user's.
    let head = process::run(checkout.git().args(["rev-parse", "HEAD"]))?;
    if !head.succeeded() {
        return Err(Error::Usage(format!(
            "`banrye gate` needs a git checkout, and of {} git says:\n{}",
            checkout.root.display(),
            head.stderr.trim_end()
        )));
    }
    let commit = ask(
        &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")],
        format!("there is no revision `{revision}`"),
    )?;
    ask(
        &["merge-base", &commit, "HEAD"],
        format!("`{revision}` shares no history with HEAD; is this a shallow clone?"),
    )
}

/// Whether a file that git does not track counts. This leaves out reports written into the checkout.
fn is_source(path: &Path) -> bool {
    let folders = ["core", "reference", "fuzz", "snapshots", ".cargo", ".ci", ".config", ".github"];
    path.components().count() == 1 || folders.iter().any(|folder| path.starts_with(folder))
}

/// Whether the file can affect the `banrye` binary.
pub fn is_compiled(path: &Path) -> bool {
    let is_apart = ["snapshots", "fuzz/faults", "docs", ".ci", ".github"]
        .iter()
        .any(|folder| path.starts_with(folder));
    let is_test = path.components().any(|part| part == Component::Normal("tests".as_ref()))
        && !path.components().any(|part| part == Component::Normal("src".as_ref()));
    !is_apart && !is_test && path.extension().is_none_or(|extension| extension != "md")
}

/// Text with Unix line ends, so that `core.autocrlf` makes no difference.
fn normalized(bytes: Vec<u8>) -> Vec<u8> {
    String::from_utf8(bytes)
        .map_or_else(FromUtf8Error::into_bytes, |text| text.replace("\r\n", "\n").into_bytes())
}

fn listed(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

impl Tree {
    /// The working tree, with uncommitted changes and new files that git does not ignore.
    pub fn working(checkout: &Checkout) -> Result<Self> {
        let list = |options: &[&str]| -> Result<Vec<PathBuf>> {
            let run = process::run(checkout.git().args(["ls-files", "-z"]).args(options))?
                .or_fail("list the working tree")?;
            Ok(listed(&run.stdout).map(system::path_from_bytes).collect())
        };
        let new =
            list(&["--others", "--exclude-standard"])?.into_iter().filter(|path| is_source(path));
        Self::read(&checkout.root, list(&["--cached"])?.into_iter().chain(new))
    }

    /// A commit's files, checked out through an index of our own into a temporary folder.
    pub fn at(checkout: &Checkout, commit: &str) -> Result<Self> {
        let scratch = files::scratch()?;
        let root = scratch.path().join("files");
        let prefix = format!("--prefix={}/", root.display());
        let git = |arguments: &[&str]| {
            let mut git = checkout.git();
            git.env("GIT_INDEX_FILE", scratch.path().join("index")).args(arguments);
            process::run(&mut git)?.or_fail(&format!("read commit {commit:.12}"))
        };
        // The project may be a folder of a larger repository now, and have had its own back then.
        let up = git(&["rev-parse", "--show-cdup"])?.stdout_text();
        let top = if up.trim().is_empty() { "." } else { up.trim() };
        git(&["read-tree", &format!("{commit}:./")]).or_else(|_| git(&["read-tree", commit]))?;
        git(&["-C", top, "checkout-index", "--all", &prefix])?;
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
            Ok((path, normalized(bytes)))
        };
        let sources = paths.filter(|path| root.join(path).is_file());
        sources.map(read).collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// Empty if there is no such file.
    pub fn text(&self, path: &Path) -> Cow<'_, str> {
        String::from_utf8_lossy(self.get(path).unwrap_or_default())
    }

    /// The folders of `core/src` in which the other tree differs. `None` if any other compiled file does.
    pub fn changed_parts<'t>(&'t self, other: &'t Self) -> Option<BTreeSet<&'t str>> {
        let part = |path: &'t Path| path.strip_prefix("core/src").ok()?.parent()?.iter().next();
        let changed = self.differences(other).filter(|path| is_compiled(path));
        changed.map(|path| part(path)?.to_str()).collect()
    }

    /// Release 0.1.0 has none, and its `verify` lacks the options that came with it.
    pub fn has_probe(&self) -> bool {
        self.get("fuzz/probe/Cargo.toml".as_ref()).is_some()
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
