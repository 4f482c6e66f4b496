//! Makes a copy of a source file runnable, whatever its author's habits.
//!
//! No edit to the copy adds or removes a line, so messages point at the author's own lines.

mod c_family;
mod folder;
mod java;
mod python;
mod refusals;
mod rust;

use std::ffi::OsString;
use std::path::Path;

use banrye_harness::outcome::journal::Journal;
use encoding_rs::{EUC_KR, UTF_8};
use folder::BuildFolder;

use super::judge;
use super::program::{Build, Program, SLOW_SEARCH};
use crate::error::{Context, Error, Result};

/// The stem of the copy's file name. Messages show the real name in its place.
const COPY: &str = "solution";

/// Builds source text in one language.
type Builder = fn(&BuildFolder<'_>, &str) -> Result<Build>;

/// A command of unknown language gets the most lenient time limit, and no other.
pub fn from_command(command: &[OsString], scratch: &Path) -> Program {
    let (time_limit, default_time) = (judge::PYTHON_TIME, SLOW_SEARCH);
    Program::new(
        Build { plain: command.to_vec(), time_limit, default_time, ..Build::default() },
        None,
        scratch,
    )
}

pub fn from_source(
    path: &Path,
    python: Option<&Path>,
    scratch: &Path,
    journal: &Journal<'_>,
) -> Result<Program> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (language, copy_extension): (Builder, &str) = match extension.as_str() {
        "c" => (c_family::build, "c"),
        "cpp" | "cc" | "cxx" | "c++" => (c_family::build, "cpp"),
        "java" => (java::build, "java"),
        "py" => (python::build, "py"),
        "rs" => (rust::build, "rs"),
        _ => {
            return Err(Error::Usage(format!(
                "{} is not a .c, .cpp, .java, .py or .rs file; run anything else as `-- COMMAND`",
                path.display()
            )));
        }
    };
    let bytes = std::fs::read(path).or_usage(format_args!("read {}", path.display()))?;
    // `decode` lets a BOM overrule this guess.
    let encoding = if std::str::from_utf8(&bytes).is_ok() { UTF_8 } else { EUC_KR };
    let source = encoding
        .decode(&bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{3000}'], " ");

    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    journal.status(format_args!("Building {name}"));
    let folder = BuildFolder { root: scratch, copy: format!("{COPY}.{copy_extension}"), python };
    match language(&folder, &source) {
        Ok(mut build) => {
            build.notes.extend(refusals::note(copy_extension, &source));
            Ok(Program::new(build, Some((folder.copy, name)), scratch))
        }
        Err(error) => Err(Error::Inconclusive(error.to_string().replace(&folder.copy, &name))),
    }
}
