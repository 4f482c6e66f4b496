//! `banrye run-target`, which banrye itself starts to count the lines that a corpus runs.

use std::path::PathBuf;

use banrye_puzzles::Target;
use banrye_report::{Verdict, files};

use crate::error::Result;

/// Run a fuzz target's body on inputs, without libFuzzer. A failure is a panic
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Options {
    target: String,
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<Verdict> {
    let target = crate::args::choose("target", &options.target, Target::all())?;
    for file in &options.files {
        target.run(&files::read(file, files::SMALL_FILE)?);
    }
    Ok(Verdict::Pass)
}
