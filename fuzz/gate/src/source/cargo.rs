//! Starts cargo, for every build and test run.

use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_process::{self as process, Finished, interrupt};
use banrye_report::{Context, Listener, Result};
use serde_json::Value;

use super::incremental;
use crate::Checkout;

/// One call of cargo in a checkout.
pub struct Cargo {
    pub command: Command,
    /// Where it builds.
    folder: PathBuf,
}

impl Cargo {
    /// The arguments are split at spaces.
    pub fn new(checkout: &Checkout, folder: &Path, arguments: &str) -> Self {
        let mut command = checkout.command("cargo");
        command.args(arguments.split(' '));
        // Both are set. In a `build-dir` that it shares with another copy of the source, cargo
        // takes that copy's build for this one's.
        command.env("CARGO_TARGET_DIR", folder).env("CARGO_BUILD_BUILD_DIR", folder);
        Self { command, folder: folder.into() }
    }

    /// A release build with flags for these packages alone. That is unstable, as sanitizers are.
    pub fn with_flags(
        checkout: &Checkout,
        folder: &Path,
        packages: &[&str],
        flags: &[&str],
    ) -> Self {
        let mut cargo = Self::new(checkout, folder, "build --release -Zprofile-rustflags");
        cargo.command.env("RUSTC_BOOTSTRAP", "1");
        cargo.add_flags(packages, flags);
        cargo
    }

    /// The same for more packages.
    pub fn add_flags(&mut self, packages: &[&str], flags: &[&str]) {
        let setting =
            |name| format!("--config=profile.release.package.{name:?}.rustflags={flags:?}");
        self.command.args(packages.iter().map(setting));
    }

    /// Runs it to its end. The listener hears of each crate.
    pub fn run(mut self, attempt: &str, listener: Listener<'_>) -> Result<Finished> {
        let run = process::run_relayed(&mut self.command, listener)?;
        if interrupt::requested() {
            _ = incremental::drop_unfinished(&self.folder);
        }
        run.or_fail(attempt)
    }

    /// Runs a build, and returns the program of this name that cargo says it made.
    pub fn program(self, name: &str, listener: Listener<'_>) -> Result<PathBuf> {
        self.target(["--bin", name], listener)
    }

    /// The same for any kind of program, as these arguments choose it.
    pub fn target(mut self, choice: [&str; 2], listener: Listener<'_>) -> Result<PathBuf> {
        self.command.arg("--message-format=json-render-diagnostics").args(choice);
        let messages = self.run("build", listener)?.stdout;
        let mut messages = serde_json::Deserializer::from_slice(&messages).into_iter().flatten();
        let built =
            messages.find_map(|message: Value| message["executable"].as_str().map(PathBuf::from));
        built.ok_or("cargo names no binary").or_inconclusive("build")
    }
}
