//! Rust, in either current edition.

use std::env::consts::EXE_SUFFIX;

use super::folder::BuildFolder;
use crate::error::Result;
use crate::process::system;
use crate::solution::judge;
use crate::solution::program::Build;

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    let mut notes = vec!["The judge is reported not to take Rust.".to_owned()];
    let mut link = Vec::new();
    // There Rust opens files by calls that the shim does not replace, and may use another linker.
    if cfg!(windows) {
        notes.push("On this system the judge's 1 MB stack is not applied to Rust, and it must use standard input and output.".into());
    } else {
        folder.compile_shims()?;
        link.extend(
            ["files.o".into()]
                .into_iter()
                .chain(system::stack_flag(judge::STACK))
                .map(|flag: String| format!("-Clink-arg={flag}")),
        );
    }
    let (link, output): (Vec<&str>, _) =
        (link.iter().map(String::as_str).collect(), format!("plain{EXE_SUFFIX}"));
    let build = |edition: &str| {
        folder.compile(
            "rustc",
            &[
                &["-O", "-Awarnings", "--edition", edition, "-o", &output, &folder.copy],
                &link,
                &folder.flags(),
            ],
        )
    };
    build("2021").or_else(|error| build("2024").map_err(|_| error))?;
    Ok(Build { notes, ..folder.native() })
}
