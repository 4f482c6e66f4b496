//! The source tree, for the commands that build it.

use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_harness::outcome::journal::Listener;
use banrye_harness::outcome::report::Revision;
use cargo_metadata::{Message, MetadataCommand};

use crate::error::{Context, Error, Result};
use crate::process::{self, Finished};

pub struct Checkout {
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
        let root = here.ancestors().find(is_root).ok_or_else(|| {
            Error::Usage(format!("`banrye {command}` builds banrye's source, so it needs a checkout: run it inside a clone of the repository"))
        })?;
        // If cargo cannot read the workspace, the first build says why.
        let workspace =
            MetadataCommand::new().manifest_path(root.join("Cargo.toml")).no_deps().exec();
        let target =
            workspace.map_or(root.join("target"), |workspace| workspace.target_directory.into());
        Ok(Self { root: root.into(), target })
    }

    /// `None` unless it is a git checkout.
    pub fn revision(&self) -> Option<Revision> {
        let ask = |arguments: &[&str]| {
            process::run(self.git().args(arguments)).ok().filter(Finished::succeeded)
        };
        let commit = ask(&["rev-parse", "HEAD"])?.stdout_text().trim().into();
        let changes = ask(&[
            "status",
            "--porcelain",
            "--",
            "core",
            "reference",
            "fuzz",
            "Cargo.toml",
            "Cargo.lock",
        ])?;
        Some(Revision { commit, dirty: !changes.stdout.is_empty() })
    }

    /// A git that never writes to the repository.
    pub(crate) fn git(&self) -> Command {
        let mut git = self.command("git");
        git.env("GIT_OPTIONAL_LOCKS", "0");
        git
    }

    /// Where the fuzz targets keep their inputs unless told otherwise, in a folder each.
    pub fn corpus(&self) -> PathBuf {
        self.root.join("fuzz/corpus")
    }

    /// Makes it a release build with flags for these packages alone. That is unstable, as sanitizers are.
    pub(crate) fn with_flags(cargo: &mut Command, packages: &[&str], flags: &[&str]) {
        cargo.env("RUSTC_BOOTSTRAP", "1").args(["build", "--release", "-Zprofile-rustflags"]);
        let setting =
            |name: &&str| format!("--config=profile.release.package.{name}.rustflags={flags:?}");
        cargo.args(packages.iter().map(setting));
    }

    /// Runs a `cargo build`, and returns the program of this name that cargo says it made.
    pub(crate) fn built_by(
        cargo: &mut Command,
        name: &str,
        listener: Listener<'_>,
    ) -> Result<PathBuf> {
        cargo.args(["--message-format=json-render-diagnostics", "--bin", name]);
        let messages = process::run_relayed(cargo, listener)?.or_fail("build")?.stdout;
        let built = Message::parse_stream(&messages[..]).find_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) if artifact.target.name == name => {
                artifact.executable
            }
            _ => None,
        });
        built.map(PathBuf::from).ok_or("cargo names no binary").or_inconclusive("build")
    }

    pub(crate) fn host(&self) -> Result<String> {
        let run = process::run(self.command("rustc").args(["--print", "host-tuple"]))?;
        Ok(run.or_fail("ask rustc for its host")?.stdout_text().trim().into())
    }

    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_TERM_COLOR", "never");
        // A hook gets these, and they would lead git to another folder's files.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"] {
            command.env_remove(name);
        }
        Self::build_in(&mut command, &self.target);
        command
    }

    /// Both folders are set. In a `build-dir` that it shares with another copy of the source, cargo
    /// takes that copy's build for this one's.
    pub(crate) fn build_in(cargo: &mut Command, folder: &Path) {
        cargo.env("CARGO_TARGET_DIR", folder).env("CARGO_BUILD_BUILD_DIR", folder);
    }
}
