//! `banrye verify`

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use banrye_harness::campaign::{Campaign, DEFAULT_CASES, Plan, Round};
use banrye_harness::oracle::Panel;
use banrye_harness::suite::Shard;
use banrye_harness::{Puzzle, watchdog};

use crate::args::{self, Out};
use crate::console::{self, Console, Progress, counted};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::puzzles::{PuzzleName, with_puzzle};
use crate::report::{Recorder, Verdict, replay_command};

/// Compare every engine on both puzzles, and flag the blog's known defects
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye verify\n  banrye verify --seed 7 --time 10m\n  parallel banrye verify --shard {}/2 --out shard-{} ::: 1 2"
)]
pub struct Options {
    /// The same seed gives the same cases and findings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Random cases per puzzle, over all shards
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
    out: Out,
}

/// The slowest honest case, a full-size snake on `spec`, takes a few seconds.
const HANG: Duration = Duration::from_secs(45);
/// How long Ctrl-C waits for the cases under way.
const GRACE: Duration = Duration::from_secs(5);

type Rounds = Box<dyn Iterator<Item = (&'static str, Round)> + Send>;

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    interrupt::listen();
    let mut recorder = Recorder::open("verify", &options.out.out)?;
    let budget = options.time.map_or(format!("--cases {}", options.cases), |time| {
        format!("--time {}", humantime::format_duration(time))
    });
    recorder.report.budget = budget + if options.exhaustive { " --exhaustive" } else { "" };
    (recorder.report.seed, recorder.report.shard) = (Some(options.seed), Some(options.shard));
    console::status(format_args!("Verifying with seed {}", options.seed));

    let started = Instant::now();
    let (rounds, expected) = start(Plan {
        seed: options.seed,
        cases: if options.time.is_some() { u64::MAX } else { options.cases },
        deadline: options.time.map(|time| started + time),
        exhaustive: options.exhaustive,
        shard: options.shard,
    });
    let (mut progress, mut interrupted_at) = (Progress::new(), None);
    loop {
        match rounds.recv_timeout(Duration::from_millis(200)) {
            Ok(Some((puzzle, round))) => {
                recorder.report.puzzles.entry(puzzle.into()).or_default().add(round.tally);
                for finding in round.findings {
                    progress.status(format_args!("Found: {}", finding.summary));
                    recorder.save(finding, replay_command);
                }
            }
            Ok(None) => break,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::Inconclusive("the harness itself panicked".into()));
            }
        }
        if let Some(finding) = watchdog::stalled(HANG) {
            recorder.save(finding, replay_command);
            recorder
                .report
                .notes
                .push("The run ended at the hang, since a thread cannot be stopped.".into());
            break;
        }
        if interrupt::requested()
            && interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            break;
        }
        let cases = recorder.report.cases();
        let fraction = options.time.map_or(cases as f64 / expected as f64, |time| {
            started.elapsed().div_duration_f64(time)
        });
        progress.update(
            fraction,
            format!(
                "{}, {}",
                counted(cases, "case"),
                counted(recorder.report.findings.len(), "finding")
            ),
        );
    }
    drop(progress);
    recorder.report.conclude_comparisons();
    recorder.finish(console)
}

/// Runs the puzzles' campaigns in turns on another thread, so that this one can notice a hang.
/// `None` marks the end. Also returns how many cases to expect.
fn start(plan: Plan) -> (Receiver<Option<(&'static str, Round)>>, u64) {
    let mut expected: u64 = 0;
    let mut campaigns: Vec<Rounds> = Vec::new();
    for name in PuzzleName::all() {
        with_puzzle!(name, P => {
            let campaign = Campaign::new(Panel::<P>::standard(), plan, &interrupt::FLAG);
            expected = expected.saturating_add(campaign.expected_cases());
            campaigns.push(Box::new(campaign.map(|round| (P::NAME, round))));
        });
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while !campaigns.is_empty() {
            campaigns.retain_mut(|campaign| {
                campaign.next().is_some_and(|round| sender.send(Some(round)).is_ok())
            });
        }
        _ = sender.send(None);
    });
    (receiver, expected)
}
