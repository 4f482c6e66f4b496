//! The source tree, for the commands that build it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_process as process;
use banrye_report::{Context, Error, Result, Revision};
use serde_json::Value;

/// A copy of banrye's source on disk, or of a repository with examples.
pub struct Checkout {
    /// The folder with the workspace's `Cargo.toml`.
    pub root: PathBuf,
    /// Where its builds go.
    pub target: PathBuf,
}

impl Checkout {
    /// The checkout that holds the current folder.
    pub fn find(command: &str) -> Result<Self> {
        let here = std::env::current_dir().or_usage("find the current folder")?;
        let is_root = |folder: &&Path| {
            ["Cargo.toml", "core", "fuzz/fuzz_targets"]
                .iter()
                .all(|part| folder.join(part).exists())
        };
        let advice =
            if command == "gate" { ". For a crate of your own, give --example NAME" } else { "" };
        let root = here.ancestors().find(is_root).ok_or_else(|| {
            Error::Usage(format!("`banrye {command}` builds banrye's source, so it needs a checkout: run it inside a clone of the repository{advice}"))
        })?;
        let mut checkout = Self { root: root.into(), target: root.join("target") };
        // If cargo cannot read the workspace, the first build says why.
        let workspace = checkout.ask("cargo", &["metadata", "--no-deps", "--format-version=1"]);
        let workspace: Value =
            serde_json::from_str(&workspace.unwrap_or_default()).unwrap_or_default();
        checkout.target =
            workspace["target_directory"].as_str().map_or(checkout.target, PathBuf::from);
        Ok(checkout)
    }

    /// `None` unless it is a git checkout.
    pub fn revision(&self) -> Option<Revision> {
        self.revision_of(&["core", "reference", "fuzz", "Cargo.toml", "Cargo.lock"])
    }

    /// It is dirty if any of these has changed.
    pub(crate) fn revision_of(&self, sources: &[&str]) -> Option<Revision> {
        let changes = self.ask("git", &[&["status", "--porcelain", "--"], sources].concat());
        let commit = self.ask("git", &["rev-parse", "HEAD"]).ok()?;
        Some(Revision { commit, dirty: !changes.ok()?.is_empty() })
    }

    /// The submodule or other repository at a path in this one, if there is one.
    pub(crate) fn inner(&self, path: &Path) -> Option<Self> {
        let root = self.root.join(path);
        (!root.is_symlink() && root.join(".git").exists())
            .then(|| Self { root, target: self.target.clone() })
    }

    /// Where the fuzz targets keep their inputs unless another is `chosen`, in a folder each.
    pub fn corpus(&self, chosen: Option<&Path>) -> PathBuf {
        chosen.map_or(self.root.join("fuzz/corpus"), PathBuf::from)
    }

    /// What a tool prints when it is run at the root.
    pub(crate) fn ask(&self, tool: impl AsRef<OsStr>, arguments: &[&str]) -> Result<String> {
        let attempt = format!("run {}", tool.as_ref().display());
        let run = process::run(self.command(tool).args(arguments))?.or_fail(&attempt)?;
        Ok(run.stdout_text().trim().into())
    }

    /// A command at the root. Git never writes to the repository in it.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        /// Variables to unset, by prefix. A git hook gets the first five, which would lead git to
        /// another folder's files. The others could make a test pass unseen, or run less.
        const MISLEADING: [&str; 8] = [
            "GIT_DIR",
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_COMMON_DIR",
            "GIT_PREFIX",
            "INSTA_",
            "BANRYE_",
            "QUICKCHECK_",
        ];
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if MISLEADING.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                command.env_remove(name);
            }
        }
        command
            .current_dir(&self.root)
            .envs([("CARGO_TERM_COLOR", "never"), ("GIT_OPTIONAL_LOCKS", "0")]);
        command
    }
}
