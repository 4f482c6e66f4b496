//! `banrye report`

use std::path::PathBuf;

use banrye_harness::outcome::merge::merge;
use banrye_harness::outcome::report::{Report, Verdict};

use crate::args::Out;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::recorder::{Recorder, replay_command};

/// Merge the shards of a campaign into one report, or render one report again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye report shard-1 shard-2 --out merged")]
pub struct Options {
    /// Each shard's --out folder
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let load = |folder: &PathBuf| {
        Ok((folder.display().to_string(), Report::load(folder).map_err(Error::usage)?))
    };
    let parts = options.folders.iter().map(load).collect::<Result<Vec<_>>>()?;
    let recorder = Recorder::open(&options.out.out, &replay_command)?;
    let report = merge(parts, &|event| recorder.save(event)).map_err(Error::usage)?;
    recorder.finish(&report, console)
}
