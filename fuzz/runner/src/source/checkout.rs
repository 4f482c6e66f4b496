//! The source tree, for the commands that build it.

use std::path::PathBuf;
use std::process::Command;

use cargo_metadata::MetadataCommand;

use crate::error::{Context, Error, Result};

pub struct Checkout {
    pub root: PathBuf,
    /// Where its builds go.
    pub target: PathBuf,
}

impl Checkout {
    /// The checkout that holds the current folder.
    pub fn find(command: &str) -> Result<Self> {
        let here = std::env::current_dir().or_usage("find the current folder")?;
        let is_root = |folder: &&std::path::Path| {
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

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_TERM_COLOR", "never");
        command
    }
}
