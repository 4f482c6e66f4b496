//! Python, through a launcher that redirects its files.

use std::ffi::OsStr;

use banrye_process::system;
use banrye_report::{Error, Result};

use super::folder::BuildFolder;
use super::refusals::{self, Habit};
use crate::judge;
use crate::program::{Build, SLOW_SEARCH};
use crate::refusal::Refusal;

/// The judge's first, then the names that CPython goes by.
const INTERPRETERS: [&str; 4] = ["pypy3", "python3", "python", "py"];

/// The files that an import may lead to.
const IMPORTS: &[Habit] = &[
    (r"\b(?:import|from)[ \t]+([^\s,.;]+)", "$1.py"),
    (r"\bimport[ \t].*,[ \t]*([^\s,.;]+)", "$1.py"),
    (r"\b(?:import|from)[ \t]+([^\s,.;]+)(?:\.|[ \t]+import[ \t]+)([^\s,.;]+)", "$1/$2.py"),
];

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    folder.write("launcher.py", include_str!("shims/launcher.py"))?;
    let code = refusals::code(source, true);
    let prepare = |interpreter: &OsStr| prepare(folder, &code, interpreter);
    if let Some(chosen) = folder.python {
        return prepare(folder.reachable(chosen).as_os_str());
    }
    let mut complaint = None;
    for name in INTERPRETERS {
        match prepare(name.as_ref()) {
            Ok(build) => return Ok(build),
            // An interpreter that is too old for the source complains too, so a later one may do.
            Err(error) if folder.compile(name, &[&["-B", "launcher.py", "--trivial"]]).is_ok() => {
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

fn prepare(folder: &BuildFolder<'_>, code: &str, interpreter: &OsStr) -> Result<Build> {
    let about = folder
        .compile(interpreter, &[&["-B", "launcher.py", &folder.copy, "--describe"]])?
        .stdout_text();
    // A version manager's `python3` is a script that takes longer to start than the
    // `executable` does.
    let [executable, version, newer @ ..] = &about.lines().collect::<Vec<_>>()[..] else {
        return Err(Error::Inconclusive(format!("{} is not Python 3", interpreter.display())));
    };
    let is_pypy = version.starts_with("PyPy");
    let mut notes = vec![format!(
        "It ran under {version}{}.",
        if is_pypy { "" } else { "; the judge runs PyPy" }
    )];
    let mut refusals = refusals::find(refusals::PYTHON, code);
    refusals.extend(refusals::neighbours(IMPORTS, code, folder.home));
    refusals.extend(
        newer.first().map(|line| Refusal::new("syntax newer than Python 3.7", line.parse().ok())),
    );
    notes.extend(
        system::stack_flag(judge::STACK)
            .map(|_| "The judge's 1 MB stack is not applied to Python on this system.".into()),
    );
    let launcher = [executable.into(), "-B".into(), folder.path("launcher.py")];
    Ok(Build {
        trivial: Some([&launcher[..], &["--trivial".into()]].concat()),
        plain: [&launcher[..], &[folder.path(&folder.copy), folder.home.into()]].concat(),
        refusals,
        time_limit: judge::PYTHON_TIME,
        is_handicapped: !is_pypy,
        default_time: SLOW_SEARCH,
        limits_apply: true,
        notes,
        ..Build::default()
    })
}
