//! What around a solution can make it fail through no fault of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use banrye_report::{Error, Result};
use regex_lite::Regex;

/// Settings that the judge does not have, and that change how a program starts or runs.
const FOREIGN_SETTINGS: [&str; 13] = [
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONIOENCODING",
    "PYTHONOPTIMIZE",
    "PYTHONTRACEMALLOC",
    "PYTHONVERBOSE",
    "PYTHONWARNINGS",
    "RUST_MIN_STACK",
    "UBSAN_OPTIONS",
];

/// For compilers, and for what they build.
pub fn as_on_the_judge(command: &mut Command) -> &mut Command {
    for name in FOREIGN_SETTINGS {
        command.env_remove(name);
    }
    without_colour(command).envs([("LC_ALL", "C.UTF-8"), ("PYTHONUTF8", "1")])
}

/// Colour would hide the answers and the exceptions that are read from the output.
pub fn without_colour(command: &mut Command) -> &mut Command {
    command.env_remove("FORCE_COLOR").env_remove("CLICOLOR_FORCE").env("PYTHON_COLORS", "0")
}

/// Fails if the temporary folder has lost one of these files, or is full.
pub fn check_folder(scratch: &Path, built: &[PathBuf]) -> Result<()> {
    /// A run beside this one may have just given back the room that this one lacked.
    const SPARE_BYTES: usize = 64 << 10;
    let mut needed = built.iter().map(PathBuf::as_path).chain([scratch]);
    if let Some(lost) = needed.find(|file| !file.exists()) {
        return Err(Error::Inconclusive(format!(
            "no verdict: {} is gone. Something has emptied the temporary folder",
            lost.display()
        )));
    }
    let probe =
        tempfile::tempfile_in(scratch).and_then(|mut file| file.write_all(&[1; SPARE_BYTES]));
    probe.map_err(|error| {
        Error::Inconclusive(format!(
            "no verdict: the temporary folder {} is full, or cannot be written to: {error}",
            scratch.parent().unwrap_or(scratch).display()
        ))
    })
}

/// Fails if a shell, a loader or a runtime says that it never got as far as the solution.
pub fn check_start(said: &str) -> Result<()> {
    static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            "Error occurred during initialization of VM",
            "Could not create the Java Virtual Machine",
            "Could not find or load main class",
            "Unable to access jarfile",
            "Fatal Python error: (init|Failed to import)",
            r": can't open file '.*\[Errno",
            "Error: Cannot find module",
            "error while loading shared libraries",
            "version `[A-Z]+_[0-9.]+' not found",
            r"sh: (\d+: cannot open|.*: No such file or directory)",
            r": (line )?\d+: .*: (command )?not found$",
        ];
        crate::messages::pattern(&forms.join("|"))
    });

    match said.lines().take(10).find(|line| line.len() < 1000 && REFUSAL.is_match(line)) {
        Some(line) => Err(Error::Inconclusive(format!("no verdict: it did not start: {line}"))),
        None => Ok(()),
    }
}
