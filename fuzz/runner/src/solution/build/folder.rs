//! The temporary folder in which the copy of a solution is built.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use regex_lite::Regex;

use crate::error::Result;
use crate::files::write;
use crate::process::{Finished, Job};
use crate::solution::judge;
use crate::solution::program::{Program, QUICK_SEARCH};

pub struct BuildFolder<'f> {
    pub root: &'f Path,
    /// The file name of the copy.
    pub copy: String,
}

impl BuildFolder<'_> {
    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        write(&self.root.join(name), contents)
    }

    pub fn path(&self, name: &str) -> OsString {
        self.root.join(name).into()
    }

    pub fn compile(&self, tool: &str, arguments: &[&[&str]]) -> Result<Finished> {
        let mut command = Command::new(tool);
        command
            .args(arguments.concat())
            .current_dir(self.root)
            .env("TMPDIR", self.root)
            .env("LC_ALL", "C.UTF-8");
        let mut run =
            Job { timeout: Some(Duration::from_secs(120)), ..Job::default() }.run(&mut command)?;
        // The first error is the one to read.
        run.stderr = run.stderr.lines().take(30).collect::<Vec<_>>().join("\n");
        run.or_fail(&format!("compile {}", self.copy))
    }

    pub fn compile_file_shim(&self) -> Result<Finished> {
        self.write("files.c", include_str!("shims/files.c"))?;
        self.compile("g++", &[&["-x", "c", "-U_FORTIFY_SOURCE", "-fPIC", "-w", "-c", "files.c"]])
    }

    pub fn native(&self) -> Program {
        Program {
            plain: vec![self.path("plain")],
            time_limit: judge::TIME,
            default_time: QUICK_SEARCH,
            limits_apply: true,
            ..Program::default()
        }
    }
}

pub fn replace(source: &str, pattern: &str, replacement: &str) -> String {
    Regex::new(pattern).expect("a valid pattern").replace_all(source, replacement).into_owned()
}
