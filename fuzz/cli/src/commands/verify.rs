//! `banrye verify`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use banrye_harness::{DEFAULT_CASES, VerifyPlan, verify};
use banrye_process::interrupt;
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, ReportingCommand, Shard, Verdict, store};

use crate::args::Out;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::recorder::{Recorder, replay_command};
use crate::{args, deaths};

/// Compare every engine on both puzzles, and flag the blog's known defects
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye verify\n  banrye verify --seed 7 --time 10m\n  parallel banrye verify --shard {}/2 --out shard-{} ::: 1 2"
)]
pub struct Options {
    /// The same seed gives the same cases and findings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Random cases per puzzle, over all shards. Guided search grows in proportion
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    cases: u64,
    /// Draw random cases for this long instead, such as 10m
    #[arg(long, value_name = "D", value_parser = args::duration, conflicts_with = "cases")]
    time: Option<Duration>,
    /// Also try every 3 x 3 board and table
    #[arg(long)]
    exhaustive: bool,
    /// Run only part K of N
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Only this puzzle
    #[arg(long, value_parser = args::puzzle())]
    puzzle: Option<PuzzleName>,
    /// Save the hardest cases that guided search found, as DIR/PUZZLE.txt
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let plan = VerifyPlan {
        seed: options.seed,
        cases: if options.time.is_some() { u64::MAX } else { options.cases },
        deadline: options.time.map(|time| Instant::now() + time),
        exhaustive: options.exhaustive,
        shard: options.shard,
    };
    let budget = options.time.map_or(format!("--cases {}", options.cases), |time| {
        format!("--time {}", humantime::format_duration(time))
    });
    let only = options.puzzle.map_or(String::new(), |it| format!(" --puzzle {}", it.name()));
    let puzzles = options.puzzle.map_or(PuzzleName::ALL.into(), |puzzle| vec![puzzle]);
    if let Some(folder) = &options.keep {
        std::fs::create_dir_all(folder).or_usage(format_args!("write to {}", folder.display()))?;
    }
    let shrink = deaths::outlive(plan.most_memory(), console);
    Recorder::open(&options.out.out, &replay_command)?.record(
        ReportingCommand::Verify,
        console,
        |journal| {
            journal.report.budget =
                budget + if options.exhaustive { " --exhaustive" } else { "" } + &only;
            (journal.report.seed, journal.report.shard) = (Some(options.seed), Some(options.shard));
            journal.status(format_args!("Verifying with seed {}", options.seed));
            let feeds =
                puzzles.iter().flat_map(|puzzle| puzzle.feeds(plan, &interrupt::FLAG)).collect();
            let kept = verify::run(feeds, plan, &interrupt::FLAG, journal, shrink);
            for (puzzle, hardest) in kept? {
                if let Some(folder) = &options.keep {
                    let file = store::write_input(folder, puzzle, &hardest())?;
                    journal
                        .report
                        .note(format!("The hardest {puzzle} cases are in {}.", file.display()));
                }
            }
            Ok::<(), Error>(())
        },
    )
}
