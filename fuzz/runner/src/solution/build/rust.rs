//! Rust, in either current edition.

use super::folder::BuildFolder;
use crate::error::Result;
use crate::solution::program::Program;

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    folder.write(&folder.copy, source)?;
    folder.compile_file_shim()?;
    let build = |edition: &str| {
        folder.compile(
            "rustc",
            &[&[
                "-O",
                "-Awarnings",
                "--edition",
                edition,
                "-Clink-arg=files.o",
                "-o",
                "plain",
                &folder.copy,
            ]],
        )
    };
    build("2021").or_else(|error| build("2024").map_err(|_| error))?;
    Ok(folder.native())
}
