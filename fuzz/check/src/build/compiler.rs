//! The C or C++ compiler that the user has named, or else `g++`.

use std::path::Path;

use banrye_process::{Finished, system};
use banrye_report::Result;

use super::folder::BuildFolder;

pub struct Compiler<'c> {
    folder: &'c BuildFolder<'c>,
    /// As for `make`, it may have arguments.
    words: Vec<String>,
    pub is_clang: bool,
}

impl<'c> Compiler<'c> {
    pub fn find(is_for_c: bool, folder: &'c BuildFolder<'c>) -> Result<Self> {
        let variables: &[&str] = if is_for_c { &["CC", "CXX"] } else { &["CXX"] };
        let mut values = variables.iter().filter_map(|name| std::env::var(name).ok());
        let value = values.find(|value| !value.trim().is_empty()).unwrap_or("g++".into());
        let mut words: Vec<String> = match Path::new(&value).is_file() {
            true => vec![value],
            false => value.split_whitespace().map(String::from).collect(),
        };
        words[0] = folder.reachable(words[0].as_ref()).to_string_lossy().into_owned();
        let mut compiler = Self { folder, words, is_clang: false };
        // On macOS even `g++` is clang.
        compiler.is_clang = compiler.run(&[&["--version"]])?.stdout_text().contains("clang");
        Ok(compiler)
    }

    pub fn run(&self, arguments: &[&[&str]]) -> Result<Finished> {
        let own: Vec<&str> = self.words[1..].iter().map(String::as_str).collect();
        self.folder.compile(&self.words[0], &[&own, &arguments.concat()])
    }

    /// Makes `files.o`, and the trivial program.
    pub fn compile_shims(&self) -> Result<Finished> {
        self.folder.write("trivial.c", "#include <stdio.h>\nint main(void) { puts(\"#1 0\"); }")?;
        self.run(&[&["-x", "c", "-w", "trivial.c", "-o", "trivial"]])?;
        self.folder.write("files.c", system::FILE_SHIM)?;
        self.run(&[&["-x", "c", "-U_FORTIFY_SOURCE", "-fPIC", "-w", "-c", "files.c"]])
    }
}
