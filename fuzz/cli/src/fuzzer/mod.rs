//! Builds the fuzz targets with cargo-fuzz, and runs them.

pub mod triage;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::checkout::Checkout;
use crate::error::{Error, Result};
use crate::process::{self, Finished, Job};

/// Fresh builds of the checkout's fuzz targets.
pub struct Fuzzers {
    folder: PathBuf,
}

pub fn is_installed() -> bool {
    process::run(Command::new("cargo").args(["fuzz", "--version"])).is_ok_and(|run| run.succeeded())
}

impl Fuzzers {
    pub fn build(checkout: &Checkout, targets: &[&str], asan: bool) -> Result<Self> {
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
        cargo.args(["--no-trace-compares", "--codegen-units", "16"]);
        if let [only] = targets {
            cargo.arg(only);
        }
        if asan {
            // Sanitizers are the one unstable feature needed.
            cargo.env("RUSTC_BOOTSTRAP", "1");
        }
        crate::console::status("Building the fuzz targets");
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

/// One libFuzzer process's campaign.
pub struct Outing<'o> {
    pub corpus: &'o Path,
    /// Where a failing input is written.
    pub artifact: &'o Path,
    pub time: Duration,
}

impl Outing<'_> {
    /// `watch` is told the number of runs so far, and ends the campaign by returning true.
    pub fn run(&self, mut fuzzer: Command, mut watch: impl FnMut(u64) -> bool) -> Result<Finished> {
        let mut artifact = std::ffi::OsString::from("-exact_artifact_path=");
        artifact.push(self.artifact);
        // Slow inputs would otherwise take over, since big boards reach higher loop counts.
        fuzzer.args(["-entropic_scale_per_exec_time=1", "-max_len=1024", "-len_control=20"]);
        fuzzer.args(["-print_final_stats=1", "-timeout=30", "-report_slow_units=3600"]);
        fuzzer
            .arg(format!("-max_total_time={}", self.time.as_secs().max(1)))
            .arg(artifact)
            .arg(self.corpus);
        let mut runs = 0;
        let mut follow = |mut log: &std::fs::File| {
            let mut news = Vec::new();
            _ = log.read_to_end(&mut news);
            runs = runs.max(runs_in(&String::from_utf8_lossy(&news)));
            watch(runs)
        };
        Job { graceful: true, watch: Some(&mut follow), ..Job::default() }.run(&mut fuzzer)
    }
}

/// The last count of runs in a piece of libFuzzer's log.
pub fn runs_in(log: &str) -> u64 {
    let count = |line: &str| match line.strip_prefix("stat::number_of_executed_units:") {
        Some(total) => total.trim().parse().ok(),
        None => line.strip_prefix('#')?.split_once('\t')?.0.parse().ok(),
    };
    log.lines().rev().find_map(count).unwrap_or(0)
}
