//! The temporary folder in which the copy of a solution is built.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use regex_lite::Regex;

use crate::error::Result;
use crate::files::write;
use crate::process::{Finished, Job, system};
use crate::solution::program::{Build, QUICK_SEARCH};
use crate::solution::{judge, messages};

pub struct BuildFolder<'f> {
    pub root: &'f Path,
    /// The file name of the copy.
    pub copy: String,
    /// The interpreter that the user asked for.
    pub python: Option<&'f Path>,
}

impl BuildFolder<'_> {
    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        write(&self.root.join(name), contents)
    }

    pub fn path(&self, name: &str) -> OsString {
        self.root.join(name).into()
    }

    pub fn compile(&self, tool: impl AsRef<OsStr>, arguments: &[&[&str]]) -> Result<Finished> {
        let mut command = Command::new(tool);
        command
            .args(arguments.concat())
            .current_dir(self.root)
            // MinGW cannot use a temporary folder whose name is not ASCII.
            .envs([("TMPDIR", "."), ("TMP", "."), ("TEMP", ".")])
            .env("PYTHONUTF8", "1")
            .env("LC_ALL", "C.UTF-8");
        let mut run =
            Job { timeout: Some(Duration::from_secs(120)), ..Job::default() }.run(&mut command)?;
        // The first error is the one to read.
        run.stderr =
            messages::without_shims(&run.stderr).lines().take(30).collect::<Vec<_>>().join("\n");
        run.or_fail(&format!("compile {}", self.copy))
    }

    pub fn compile_file_shim(&self) -> Result<Finished> {
        self.write("files.c", system::FILE_SHIM)?;
        self.compile("g++", &[&["-x", "c", "-U_FORTIFY_SOURCE", "-fPIC", "-w", "-c", "files.c"]])
    }

    /// The command that runs a program that was built here.
    pub fn program(&self, name: &str) -> Vec<OsString> {
        vec![self.path(&format!("{name}{EXE_SUFFIX}"))]
    }

    pub fn native(&self) -> Build {
        Build {
            plain: self.program("plain"),
            time_limit: judge::TIME,
            default_time: QUICK_SEARCH,
            limits_apply: true,
            ..Build::default()
        }
    }
}

pub fn replace(source: &str, pattern: &str, replacement: &str) -> String {
    Regex::new(pattern).expect("a valid pattern").replace_all(source, replacement).into_owned()
}
