//! Rust, in either current edition.

use std::env::consts::EXE_SUFFIX;

use banrye_process::system;
use banrye_report::Result;

use super::compiler::Compiler;
use super::folder::BuildFolder;
use crate::judge;
use crate::program::Build;
use crate::refusal::Refusal;

pub fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    let (mut notes, refusals) = (Vec::new(), vec![Refusal::new("Rust", None)]);
    // On Windows, Rust opens files by calls that the shim does not replace, and may
    // use another linker.
    if cfg!(windows) {
        notes.push("On this system the judge's 1 MB stack is not applied to Rust, and it must use standard input and output.".into());
    } else {
        Compiler::find(true, folder)?.compile_shims()?;
    }
    let build = |stack: u64, output: &str| {
        let link = ["files.o".into()].into_iter().chain(system::stack_flag(stack));
        let link: Vec<String> =
            link.filter(|_| !cfg!(windows)).map(|flag| format!("-Clink-arg={flag}")).collect();
        let (link, output): (Vec<&str>, _) =
            (link.iter().map(String::as_str).collect(), format!("{output}{EXE_SUFFIX}"));
        let build = |edition: &str| {
            let flags = ["-O", "-Awarnings", "--edition", edition, "-o", &output, &folder.copy];
            folder.compile("rustc", &[&flags, &link, &folder.flags()]).map(drop)
        };
        build("2021").or_else(|error| build("2024").map_err(|_| error))
    };
    build(judge::STACK, "plain")?;
    let roomy = (!cfg!(windows)).then(|| folder.roomy(build)).flatten();
    Ok(Build { notes, refusals, roomy, ..folder.native() })
}
