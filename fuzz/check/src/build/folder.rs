//! The temporary folder in which the copy of a solution is built.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_process::{Finished, Job, system};
use banrye_report::{Error, Result, files, write};

use crate::program::{Build, QUICK_SEARCH, ROOMY_STACK};
use crate::{judge, messages, surroundings};

pub struct BuildFolder<'f> {
    pub root: &'f Path,
    /// The file name of the copy.
    pub copy: String,
    /// The folder of the original.
    pub home: &'f Path,
    /// The interpreter that the user asked for.
    pub python: Option<&'f Path>,
    /// The user's own, for the compiler.
    pub flags: Vec<String>,
}

impl BuildFolder<'_> {
    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        write(&self.root.join(name), contents)
    }

    pub fn path(&self, name: &str) -> OsString {
        self.root.join(name).into()
    }

    pub fn flags(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }

    pub fn compile(&self, tool: impl AsRef<OsStr>, arguments: &[&[&str]]) -> Result<Finished> {
        let mut command = Command::new(tool);
        surroundings::as_on_the_judge(&mut command)
            .args(arguments.concat())
            .current_dir(self.root)
            // MinGW cannot use a temporary folder whose name is not ASCII.
            .envs([("TMPDIR", "."), ("TMP", "."), ("TEMP", ".")]);
        let mut run =
            Job { timeout: Some(Duration::from_secs(120)), ..Job::default() }.run(&mut command)?;
        // The first error is the one to read.
        run.stderr =
            messages::without_shims(&run.stderr).lines().take(30).collect::<Vec<_>>().join("\n");
        run.or_fail(&format!("compile {}", self.copy))
    }

    /// The first line of the copy that a compiler's error names.
    pub fn line_in(&self, error: &Error) -> Option<usize> {
        let message = error.to_string();
        messages::line_in(message.split_once('\n')?.1, &self.copy).map(|line| line as usize)
    }

    /// A program that the user named, as seen from this folder.
    pub fn reachable(&self, program: &Path) -> PathBuf {
        let absolute = std::path::absolute(program).ok();
        absolute.filter(|_| program.components().count() > 1).unwrap_or(program.into())
    }

    /// Where a program's stack is set when it is linked, a second build with far more of it.
    pub fn roomy(&self, build: impl Fn(u64, &str) -> Result<()>) -> Option<Vec<OsString>> {
        system::stack_flag(ROOMY_STACK)?;
        build(ROOMY_STACK, "roomy").ok().map(|()| self.program("roomy"))
    }

    /// The command that runs a program that was built here.
    pub fn program(&self, name: &str) -> Vec<OsString> {
        vec![self.path(&format!("{name}{EXE_SUFFIX}"))]
    }

    pub fn native(&self) -> Build {
        Build {
            plain: self.program("plain"),
            trivial: self.root.join("trivial.c").exists().then(|| self.program("trivial")),
            time_limit: judge::TIME,
            default_time: QUICK_SEARCH,
            limits_apply: true,
            ..Build::default()
        }
    }
}

/// Source text in any of the usual encodings, with Unix line ends.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = files::read(path, files::SMALL_FILE)?;
    Ok(files::decoded(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn replace(source: &str, pattern: &str, replacement: &str) -> String {
    messages::pattern(pattern).replace_all(source, replacement).into_owned()
}
