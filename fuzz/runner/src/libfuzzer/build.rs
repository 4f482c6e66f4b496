//! Builds the fuzz targets with cargo-fuzz.

use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_harness::outcome::journal::{Event, Listener};

use crate::error::{Context, Error, Result};
use crate::process;
use crate::source::checkout::Checkout;

/// Fresh builds of the checkout's fuzz targets.
pub struct Fuzzers {
    folder: PathBuf,
}

pub fn is_installed() -> bool {
    process::run(Command::new("cargo").args(["fuzz", "--version"])).is_ok_and(|run| run.succeeded())
}

impl Fuzzers {
    pub fn build(
        checkout: &Checkout,
        targets: &[&str],
        asan: bool,
        listener: Listener<'_>,
    ) -> Result<Self> {
        if !is_installed() {
            let advice = "fuzzing needs cargo-fuzz and a C++ compiler: run `cargo install --locked cargo-fuzz`";
            return Err(Error::Inconclusive(advice.into()));
        }
        let host = checkout.host()?;
        // A folder for each mode, or they would rebuild each other.
        let (sanitizer, folder) = if asan { ("address", "fuzz-asan") } else { ("none", "fuzz") };
        let folder = checkout.target.join(folder);
        let mut cargo = checkout.command("cargo");
        cargo
            .args(["fuzz", "build", "--sanitizer", sanitizer, "--target", &host, "--target-dir"])
            .arg(&folder);
        // Boards hold no magic numbers to discover, and tracing comparisons slows every loop.
        cargo.args(["--no-trace-compares", "--codegen-units", "16"]).env("CARGO_INCREMENTAL", "1");
        if let [only] = targets {
            cargo.arg(only);
        }
        if asan {
            // Sanitizers are the one unstable feature needed.
            cargo.env("RUSTC_BOOTSTRAP", "1");
        }
        listener(Event::Status("Building the fuzz targets"));
        process::run_relayed(&mut cargo, listener)?.or_fail("build the fuzz targets")?;
        Ok(Self { folder: folder.join(&host).join("release") })
    }

    pub fn command(&self, target: &str) -> Command {
        configured(Command::new(self.folder.join(target)))
    }

    /// For the modes in which libFuzzer starts itself again. It does so through a shell and quotes
    /// nothing, so it runs as a copy in `folder`, and every path given to it must be a plain name there.
    pub fn command_in(&self, target: &str, folder: &Path) -> Result<Command> {
        std::fs::copy(self.folder.join(target), folder.join("fuzzer"))
            .or_inconclusive("copy the fuzz target")?;
        let mut command = configured(Command::new("./fuzzer"));
        command.current_dir(folder).env("TMPDIR", ".");
        Ok(command)
    }
}

fn configured(mut command: Command) -> Command {
    command.env("RUST_BACKTRACE", "0").env("ASAN_OPTIONS", "detect_odr_violation=0:detect_leaks=0");
    command
}
