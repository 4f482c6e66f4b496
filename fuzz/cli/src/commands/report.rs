//! `banrye report`

use std::path::PathBuf;

use banrye_harness::outcome::merge::merge;
use banrye_harness::outcome::report::{Report, Verdict};

use crate::args::Out;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::recorder::{Recorder, replay_command};

/// Merge a campaign's shards or several fuzz runs into one report, or render one report again
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye report shard-1 shard-2 --out merged\n  banrye report today --against yesterday --out compared"
)]
pub struct Options {
    /// Each run's --out folder
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// An earlier run to set the result beside
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
}

impl Options {
    pub fn reads_its_out(&self) -> bool {
        let out = self.out.out.canonicalize().ok();
        self.folders.iter().chain(&self.against).any(|folder| folder.canonicalize().ok() == out)
    }
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let load = |folder: &PathBuf| {
        Ok((folder.display().to_string(), Report::load(folder).map_err(Error::usage)?))
    };
    let parts = options.folders.iter().map(load).collect::<Result<Vec<_>>>()?;
    let earlier = options.against.as_deref().map(Report::load).transpose().map_err(Error::usage)?;
    let recorder = Recorder::open(&options.out.out, &replay_command)?;
    let mut report = merge(parts, &|event| recorder.save(event)).map_err(Error::usage)?;
    if let Some(mut earlier) = earlier {
        earlier.earlier = None;
        report.earlier = Some(Box::new(earlier));
    }
    banrye_runner::store::retire(&options.out.out)?;
    recorder.finish(&report, console)
}
