//! Python, through a launcher that redirects its files.

use std::ffi::OsStr;

use super::folder::BuildFolder;
use crate::error::{Error, Result};
use crate::process::system;
use crate::solution::judge;
use crate::solution::program::{Build, SLOW_SEARCH};

/// The judge's first, then the names that CPython goes by.
const INTERPRETERS: [&str; 4] = ["pypy3", "python3", "python", "py"];

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    folder.write("launcher.py", include_str!("shims/launcher.py"))?;
    if let Some(chosen) = folder.python {
        return prepare(folder, folder.reachable(chosen).as_os_str());
    }
    let mut complaint = None;
    for name in INTERPRETERS {
        match prepare(folder, name.as_ref()) {
            Ok(build) => return Ok(build),
            // An interpreter that is too old for the source complains too, so a later one may do.
            Err(error) if error.to_string().contains(&format!("{}\", line", folder.copy)) => {
                _ = complaint.get_or_insert(error)
            }
            Err(_) => {}
        }
    }
    Err(complaint.unwrap_or_else(|| {
        Error::Inconclusive(format!(
            "cannot run Python: none of {} is on PATH and works",
            INTERPRETERS.join(", ")
        ))
    }))
}

fn prepare(folder: &BuildFolder<'_>, interpreter: &OsStr) -> Result<Build> {
    let about = folder
        .compile(interpreter, &[&["-B", "launcher.py", &folder.copy, "--describe"]])?
        .stdout_text();
    // A version manager's `python3` is a script that takes longer to start than the `executable` does.
    let [executable, version, newer @ ..] = &about.lines().collect::<Vec<_>>()[..] else {
        return Err(Error::Inconclusive(format!("{} is not Python 3", interpreter.display())));
    };
    let is_pypy = version.starts_with("PyPy");
    let mut notes = vec![format!(
        "It ran under {version}{}.",
        if is_pypy { "" } else { "; the judge runs PyPy" }
    )];
    notes.extend(newer.first().map(|line| {
        format!("The judge is reported to have Python 3.7, and line {line} needs a later one.")
    }));
    notes.extend(
        system::stack_flag(judge::STACK)
            .map(|_| "The judge's 1 MB stack is not applied to Python on this system.".into()),
    );
    let plain =
        vec![executable.into(), "-B".into(), folder.path("launcher.py"), folder.path(&folder.copy)];
    Ok(Build {
        trivial: Some([&plain[..], &["--trivial".into()]].concat()),
        plain,
        time_limit: judge::PYTHON_TIME,
        is_handicapped: !is_pypy,
        default_time: SLOW_SEARCH,
        limits_apply: true,
        notes,
        ..Build::default()
    })
}
