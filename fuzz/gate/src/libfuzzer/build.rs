//! Builds the fuzz targets with cargo-fuzz.

use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_puzzles::Target;
use banrye_report::{Context, Error, Event, Listener, Result};

use crate::Checkout;
use crate::source::cargo::Cargo;

/// Fresh builds of the checkout's fuzz targets.
pub struct Fuzzers {
    folder: PathBuf,
}

/// The first release of cargo-fuzz with all the options that are used here.
const OLDEST: (u32, u32) = (0, 13);

/// `None` if cargo-fuzz is not installed.
pub fn version(checkout: &Checkout) -> Option<String> {
    checkout.ask("cargo", &["fuzz", "--version"]).ok()
}

fn is_too_old(version: &str) -> bool {
    let mut numbers = version.split([' ', '.']).filter_map(|word| word.parse::<u32>().ok());
    numbers.next().zip(numbers.next()).is_some_and(|release| release < OLDEST)
}

impl Fuzzers {
    pub fn build(
        checkout: &Checkout,
        targets: &[Target],
        asan: bool,
        listener: Listener<'_>,
    ) -> Result<Self> {
        let (cargo, fuzzers) = Self::building(checkout, targets, asan)?;
        listener(Event::Status("Building the fuzz targets"));
        cargo.run("build the fuzz targets", listener).map(|_| fuzzers)
    }

    /// The command that builds them, which is all of them unless just one is named,
    /// and what it will have built.
    pub fn building(checkout: &Checkout, targets: &[Target], asan: bool) -> Result<(Cargo, Self)> {
        let needs = |tools: &str| {
            Error::Inconclusive(format!(
                "fuzzing needs {tools}: run `cargo install --locked cargo-fuzz`"
            ))
        };
        let version = version(checkout).ok_or_else(|| needs("cargo-fuzz and a C++ compiler"))?;
        if is_too_old(&version) {
            let (major, minor) = OLDEST;
            return Err(needs(&format!(
                "cargo-fuzz {major}.{minor} or later, and this is {version}"
            )));
        }
        let host = checkout.ask("rustc", &["--print", "host-tuple"])?;
        // Microsoft's linker finds the bounds of libFuzzer's counters only in ASan's runtime.
        let asan = asan || host.ends_with("msvc");
        // A folder for each mode, or they would rebuild each other.
        let (sanitizer, folder) = if asan { ("address", "fuzz-asan") } else { ("none", "fuzz") };
        let folder = checkout.target.join(folder);
        // Boards hold no magic numbers to discover, and tracing comparisons slows every loop.
        let options = format!(
            "--sanitizer {sanitizer} --target {host} --no-trace-compares --codegen-units 16"
        );
        let mut cargo =
            Cargo::new(checkout, &folder, &format!("fuzz build {options} --target-dir"));
        // cargo-fuzz's own backtrace would push the compiler's error out of the log.
        cargo.command.arg(&folder).env("RUST_LIB_BACKTRACE", "0");
        if let [only] = targets {
            cargo.command.arg(only.name());
        }
        // Sanitizers are the one unstable feature needed.
        cargo.command.envs(asan.then_some(("RUSTC_BOOTSTRAP", "1")));
        Ok((cargo, Self { folder: folder.join(&host).join("release") }))
    }

    pub fn command(&self, target: &str) -> Command {
        configured(Command::new(self.folder.join(target)))
    }

    /// For the modes in which libFuzzer starts itself again. It does so through a shell and quotes
    /// nothing, so it runs as a copy in `folder`, and every path given to it must be a
    /// plain name there.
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_release_before_0_13_is_too_old() {
        let releases = ["0.9.2", "0.12.0", "0.13.0", "0.130.1", "1.0.0"];
        let are_old = releases.map(|release| super::is_too_old(&format!("cargo-fuzz {release}")));
        assert_eq!(are_old, [true, true, false, false, false]);
    }
}
