//! Source trees in memory. Git is only ever read, so the user's tree, index and branches stay as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use crate::checkout::Checkout;
use crate::error::{Context, Error, Result};
use crate::process::{self, Job};
use crate::unix;

/// The files that a build can depend on, by their paths from the root.
#[derive(Hash)]
pub struct Tree(pub BTreeMap<PathBuf, Vec<u8>>);

fn git(checkout: &Checkout) -> Command {
    let mut git = checkout.command("git");
    git.env("GIT_OPTIONAL_LOCKS", "0");
    git
}

pub fn merge_base(checkout: &Checkout, revision: &str) -> Result<String> {
    let ask = |arguments: &[&str], complaint: String| {
        let run = process::run(git(checkout).args(arguments))?;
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
        || path.components().any(|part| part == Component::Normal("tests".as_ref()));
    !is_test && path.extension().is_none_or(|extension| extension != "md")
}

fn listed(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

impl Tree {
    /// The working tree, with uncommitted changes and new files that git does not ignore.
    pub fn working(checkout: &Checkout) -> Result<Self> {
        let list = process::run(git(checkout).args([
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ]))?
        .or_fail("list the working tree")?;
        let paths = listed(&list.stdout)
            .map(unix::path_from_bytes)
            .filter(|path| is_source(path) && checkout.root.join(path).is_file());
        let read = |path: PathBuf| {
            let bytes = std::fs::read(checkout.root.join(&path))
                .or_inconclusive(format_args!("read {}", path.display()))?;
            Ok((path, bytes))
        };
        paths.map(read).collect::<Result<_>>().map(Self)
    }

    pub fn at(checkout: &Checkout, commit: &str) -> Result<Self> {
        let list = process::run(git(checkout).args(["ls-tree", "-r", "-z", commit]))?
            .or_fail("list the base")?;
        // Each entry is `MODE TYPE ID`, a tab, and the path.
        let entry = |entry: &[u8]| {
            let (about, path) = entry.split_at(entry.iter().position(|&byte| byte == b'\t')?);
            let id = std::str::from_utf8(about).ok()?.split_once(" blob ")?.1;
            Some((unix::path_from_bytes(&path[1..]), format!("{id}\n")))
        };
        let (paths, ids): (Vec<PathBuf>, String) =
            listed(&list.stdout).filter_map(entry).filter(|(path, _)| is_source(path)).unzip();

        let request = tempfile::tempfile().and_then(|mut file| {
            file.write_all(ids.as_bytes()).and_then(|()| file.rewind()).map(|()| file)
        });
        let job = Job {
            input: Some(request.or_inconclusive("write a temporary file")?),
            ..Job::default()
        };
        let blobs = job
            .run(git(checkout).args(["cat-file", "--batch=%(objectsize)"]))?
            .or_fail("read the base")?
            .stdout;
        let mut rest = blobs.as_slice();
        let blob = |path: PathBuf| {
            let (size, body) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
            let (bytes, after) =
                body.split_at_checked(std::str::from_utf8(size).ok()?.trim().parse().ok()?)?;
            rest = after.get(1..)?;
            Some((path, bytes.to_vec()))
        };
        paths
            .into_iter()
            .map(blob)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("git left out a file")
            .or_inconclusive("read the base")
    }

    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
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
