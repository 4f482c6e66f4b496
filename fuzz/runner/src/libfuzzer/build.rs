//! Builds the fuzz targets with cargo-fuzz.

use std::path::PathBuf;
use std::process::Command;

use banrye_harness::outcome::journal::{Event, Listener};

use crate::error::{Error, Result};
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
        let host = process::run(checkout.command("rustc").args(["--print", "host-tuple"]))?
            .or_fail("ask rustc for its host")?
            .stdout_text();
        // A folder for each mode, or they would rebuild each other.
        let (sanitizer, folder) = if asan { ("address", "fuzz-asan") } else { ("none", "fuzz") };
        let folder = checkout.target.join(folder);
        let mut cargo = checkout.command("cargo");
        cargo
            .args([
                "fuzz",
                "build",
                "--sanitizer",
                sanitizer,
                "--target",
                host.trim(),
                "--target-dir",
            ])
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
        process::run(&mut cargo)?.or_fail("build the fuzz targets")?;
        Ok(Self { folder: folder.join(host.trim()).join("release") })
    }

    pub fn command(&self, target: &str) -> Command {
        let mut command = Command::new(self.folder.join(target));
        command
            .env("RUST_BACKTRACE", "0")
            .env("ASAN_OPTIONS", "detect_odr_violation=0:detect_leaks=0");
        command
    }
}
