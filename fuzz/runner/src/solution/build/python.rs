//! Python, through a launcher that redirects its files.

use super::folder::BuildFolder;
use crate::error::Result;
use crate::solution::judge;
use crate::solution::program::{Program, SLOW_SEARCH};

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    folder.write(&folder.copy, source)?;
    folder.write("launcher.py", include_str!("shims/launcher.py"))?;
    folder.compile("python3", &[&["-B", "launcher.py", &folder.copy, "--compile-only"]])?;
    // A version manager's `python3` is a script that takes longer to start than Python does.
    let interpreter =
        folder.compile("python3", &[&["-c", "import sys; print(sys.executable)"]])?.stdout_text();
    let plain = vec![
        interpreter.trim().into(),
        "-B".into(),
        folder.path("launcher.py"),
        folder.path(&folder.copy),
    ];
    Ok(Program {
        plain,
        time_limit: judge::PYTHON_TIME,
        default_time: SLOW_SEARCH,
        limits_apply: true,
        ..Program::default()
    })
}
