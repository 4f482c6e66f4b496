//! Makes a copy of a source file runnable, whatever its author's habits.
//!
//! No edit to the copy adds or removes a line, so messages point at the author's own lines.

mod c_family;
mod compiler;
mod folder;
mod java;
mod python;
mod refusals;
mod rust;

use std::ffi::OsString;
use std::path::Path;

use banrye_report::{Context, Error, Journal, Result};

use self::folder::{BuildFolder, read_source};
use crate::program::{Build, Program, SLOW_SEARCH};
use crate::{judge, surroundings};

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
    flags: &[String],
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
    let source = read_source(path)?;
    if copy_extension == "py" && !flags.is_empty() {
        return Err(Error::Usage("--flag is for a compiler, and Python has none".into()));
    }

    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    journal.status(format_args!("Building {name}"));
    let original = std::path::absolute(path).or_usage(format_args!("find {}", path.display()))?;
    let folder = BuildFolder {
        root: scratch,
        copy: format!("{COPY}.{copy_extension}"),
        home: original.parent().unwrap_or(&original),
        python,
        flags: with_absolute_folders(flags),
    };
    match language(&folder, &source) {
        Ok(build) => Ok(Program::new(build, Some((folder.copy, name)), scratch)),
        Err(error) => {
            surroundings::check_folder(scratch, &[])?;
            let code = refusals::code(&source, copy_extension == "py");
            let cause =
                refusals::stray_character(&code).or_else(|| missing_neighbour(&code, &original));
            let cause = cause.map_or(String::new(), |cause| format!("{name}: {cause}\n"));
            Err(Error::Inconclusive(cause + &error.to_string().replace(&folder.copy, &name)))
        }
    }
}

/// For Java or Rust that does not compile: another source file that it seems to need.
fn missing_neighbour(code: &str, original: &Path) -> Option<String> {
    let habit = match original.extension()?.to_str()? {
        "java" => (r"\b([A-Z]\w*)\b", "$1.java"),
        "rs" => (r"\bmod\s+(\w+)\s*;", "$1.rs"),
        _ => return None,
    };
    let is_its_own =
        |name: &str| code.contains(&format!("class {}", name.trim_end_matches(".java")));
    let mut named = refusals::find(&[habit], code).into_iter();
    let file =
        named.find(|it| original.with_file_name(&it.what).is_file() && !is_its_own(&it.what))?;
    Some(format!("it needs {file}, but a solution must be one file"))
}

/// The compiler runs in another folder than the one where `-I` or `-L` was typed.
fn with_absolute_folders(flags: &[String]) -> Vec<String> {
    let absolute = |before: &str, flag: &str| {
        let start = if matches!(before, "-I" | "-L") { 0 } else { 2 };
        let (option, folder) = flag.split_at_checked(start)?;
        let folder = std::path::absolute(folder).ok().filter(|folder| folder.is_dir())?;
        matches!(option, "" | "-I" | "-L").then(|| format!("{option}{}", folder.display()))
    };
    let before = std::iter::once("").chain(flags.iter().map(String::as_str));
    before.zip(flags).map(|(before, flag)| absolute(before, flag).unwrap_or(flag.clone())).collect()
}
