//! `banrye verify`

use std::time::{Duration, Instant};

use banrye_harness::generate::budget::DEFAULT_CASES;
use banrye_harness::generate::suite::Shard;
use banrye_harness::outcome::finding::Finding;
use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::report::{Command, Verdict};
use banrye_harness::run::campaign::Plan;
use banrye_harness::run::verify;
use banrye_runner::process::interrupt;

use crate::args::{self, Out};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::recorder::{Recorder, replay_command};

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
    #[command(flatten)]
    pub out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let plan = Plan {
        seed: options.seed,
        cases: if options.time.is_some() { u64::MAX } else { options.cases },
        deadline: options.time.map(|time| Instant::now() + time),
        exhaustive: options.exhaustive,
        shard: options.shard,
    };
    let budget = options.time.map_or(format!("--cases {}", options.cases), |time| {
        format!("--time {}", humantime::format_duration(time))
    });
    Recorder::open(&options.out.out, &replay_command)?.record(Command::Verify, console, |journal| {
        journal.report.budget = budget + if options.exhaustive { " --exhaustive" } else { "" };
        (journal.report.seed, journal.report.shard) = (Some(options.seed), Some(options.shard));
        journal.status(format_args!("Verifying with seed {}", options.seed));
        let shrink_hang = |finding: Finding, journal: &Journal<'_>| {
            journal.status(format_args!("{}; shrinking", finding.summary));
            banrye_runner::libfuzzer::shrink_hang(finding)
        };
        verify::run(plan, &interrupt::FLAG, journal, shrink_hang).map_err(Error::inconclusive)
    })
}
