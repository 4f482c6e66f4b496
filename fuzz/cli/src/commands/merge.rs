//! `banrye report`

use std::path::PathBuf;

use banrye_harness::suite::Shard;

use crate::args::Out;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::report::{Recorder, Report, Verdict, replay_command};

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
    let mut reports =
        options.folders.iter().map(|folder| Report::load(folder)).collect::<Result<Vec<_>>>()?;
    let is_whole = reports.len() == 1 && reports[0].shard.is_none_or(|shard| shard == Shard::WHOLE);
    if !is_whole {
        check_shards(&options.folders, &reports)?;
    }
    reports.sort_by_key(|report| report.shard.map(|shard| shard.index));
    let mut findings: Vec<_> =
        reports.iter_mut().flat_map(|report| std::mem::take(&mut report.findings)).collect();

    let mut recorder = Recorder::resume(reports.remove(0), &options.out.out)?;
    for report in reports {
        let merged = &mut recorder.report;
        for (puzzle, tally) in report.puzzles {
            merged.puzzles.entry(puzzle).or_default().add(tally);
        }
        merged.seconds = merged.seconds.max(report.seconds);
        merged.interrupted |= report.interrupted;
        merged.notes.extend(report.notes);
        merged.notes.dedup();
    }
    // Of one bug's findings, the first is kept, so the smallest goes first.
    findings.sort_by_key(|saved| saved.finding.input.len());
    for saved in findings {
        if is_whole {
            recorder.save(saved.finding, |_, _| saved.reproduce);
        } else {
            recorder.save(saved.finding, replay_command);
        }
    }
    if !is_whole {
        recorder.report.shard = Some(Shard::WHOLE);
        recorder.report.conclude_comparisons();
    }
    recorder.finish(console)
}

/// Refuses anything but each shard of one campaign exactly once.
fn check_shards(folders: &[PathBuf], reports: &[Report]) -> Result<()> {
    let campaign = |report: &Report| {
        let (seed, count) = (report.seed.unwrap_or(0), report.shard.map_or(1, |shard| shard.count));
        format!("seed {seed}, {} in {count} shards, banrye {}", report.budget, report.version)
    };
    let mut shards = Vec::new();
    for (folder, report) in folders.iter().zip(reports) {
        let folder = folder.display();
        let shard = report.shard.ok_or_else(|| {
            Error::Usage(format!("{folder} is from `{}`, which has no shards", report.command))
        })?;
        if campaign(report) != campaign(&reports[0]) {
            let (first, this, that) =
                (folders[0].display(), campaign(report), campaign(&reports[0]));
            return Err(Error::Usage(format!(
                "mixed campaigns: {folder} has {this}, but {first} has {that}"
            )));
        }
        if shards.contains(&shard) {
            return Err(Error::Usage(format!(
                "shard {shard} is given twice, the second time in {folder}"
            )));
        }
        shards.push(shard);
    }
    let count = shards[0].count;
    match (1..=count).map(|index| Shard { index, count }).find(|shard| !shards.contains(shard)) {
        Some(missing) => Err(Error::Usage(format!(
            "shard {missing} is missing: only {} of {count} were given",
            shards.len()
        ))),
        None => Ok(()),
    }
}
