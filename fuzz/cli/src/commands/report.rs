//! `banrye report`

use std::path::PathBuf;

use banrye_puzzles::{illustrate, shortfall};
use banrye_report::{Event, Report, Verdict, merge, sections, store, terminal};

use crate::args::Out;
use crate::console::{self, Console};
use crate::error::Result;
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
    /// Whether saving the report would change a folder that it is made from.
    pub fn reads_its_out(&self) -> bool {
        let written = store::folders_written(&self.out.out).map(|it| it.canonicalize().ok());
        let mut read = self.folders.iter().chain(&self.against).map(|it| it.canonicalize().ok());
        read.any(|folder| folder.is_some() && written.contains(&folder))
    }

    /// For a report that is not saved, points a finding's command at the folder that it came from.
    fn refer_to_source(&self, event: Event<'_>) {
        let Event::Found(saved) = event else { return };
        let mut places = self.folders.iter().map(|folder| store::place_of(folder, saved));
        if let Some(place) = places.find(|place| saved.reproduce.is_empty() && place.is_dir()) {
            saved.reproduce = replay_command(&saved.finding, &place.join("input.txt"));
        }
    }
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let load = |folder: &PathBuf| Ok((folder.display().to_string(), Report::load(folder)?));
    let parts = options.folders.iter().map(load).collect::<Result<Vec<_>>>()?;
    let earlier = options.against.as_deref().map(Report::load).transpose()?;
    let open = || Recorder::open(&options.out.out, &replay_command);
    let recorder = (!options.reads_its_out()).then(open).transpose()?;
    let listener = |event: Event<'_>| match &recorder {
        Some(recorder) => recorder.save(event),
        None => options.refer_to_source(event),
    };
    let mut report = merge(parts, &listener)?;
    // A stored pass may rest on less work than a pass needs.
    shortfall::withhold_pass(&mut report);
    if let Some(mut earlier) = earlier {
        earlier.earlier = None;
        report.earlier = Some(Box::new(earlier));
    }
    if let Some(recorder) = recorder {
        store::retire(&options.out.out)?;
        return recorder.finish(&report, console);
    }
    console.conclude(&terminal::render(&sections::outline(&report, illustrate)))?;
    console::warn(format_args!(
        "this report was not saved, as it is made from what is in {}; give it another --out",
        options.out.out.display()
    ));
    Ok(report.verdict)
}
