//! `banrye score`

use banrye_harness::PlantedFault;
use std::path::PathBuf;
use std::time::Duration;

use banrye_gate::{Checkout, Planted, faults};
use banrye_harness::{Strategy, score};
use banrye_process::interrupt;
use banrye_puzzles::PuzzleName;
use banrye_report::{Event, Listener, ScoreRow, Verdict, files, scores, terminal};
use strum::VariantArray;

use crate::console::Console;
use crate::error::Result;
use crate::{args, console, deaths};

/// Measure how many planted faults each way of making cases catches, and how soon
#[derive(clap::Args, Clone)]
#[command(
    after_help = "It exits 1 if `verify` misses a fault on any seed.\n\nExamples:\n  banrye score --fuzz\n  banrye score --core known --seeds 5"
)]
pub struct Options {
    /// Score the faults in the real core whose names contain one of these words, or all of them (needs a checkout)
    #[arg(long, value_name = "WORD", num_args = 0..)]
    core: Option<Vec<String>>,
    /// Trials per fault and strategy [default: 10, or 1 with --core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: Option<u64>,
    /// The longest that one trial may take [default: 2s; with --core, verify's own budget and 60s for libFuzzer]
    #[arg(long, value_name = "D", value_parser = args::duration)]
    cap: Option<Duration>,
    /// Also score libFuzzer (needs a checkout and cargo-fuzz)
    #[arg(long)]
    fuzz: bool,
    /// With --core, score the gate's searches in place of verify, on unsafe and slow changes too
    #[arg(long, requires = "core", conflicts_with = "fuzz")]
    steered: bool,
    /// A file that names faults, one a line, that may be missed without failing
    #[arg(long, value_name = "FILE")]
    known_misses: Option<PathBuf>,
    /// The folder for the finding if an engine dies or hangs
    #[arg(long, value_name = "DIR", default_value = "banrye-out")]
    out: PathBuf,
}

/// The strategies, with the one that `verify` uses first, and a row for each fault.
type Scores = (Vec<&'static str>, Vec<ScoreRow>);

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let read = |file: &PathBuf| files::read(file, files::SMALL_FILE);
    let excused = options.known_misses.as_ref().map(read).transpose()?.unwrap_or_default();
    let excused = files::decoded(&excused);
    let ours = options.clone();
    let score = move || match &ours.core {
        Some(filters) => in_the_core(&ours, filters, &console::follower()),
        None => in_plain_solvers(&ours, &console::follower()),
    };
    // Other programs would inherit the limit on memory, and each attends to its own engines.
    let starts_programs = options.core.is_some() || options.fuzz;
    let scores =
        if starts_programs { Some(score()) } else { deaths::attend(&options.out, console, score)? };
    let Some((strategies, rows)) = scores.transpose()? else { return Ok(Verdict::Fail) };
    console.conclude(&terminal::render(&scores::outline(&strategies, &rows)))?;
    let is_fine = |row: &ScoreRow| {
        row.results[0].iter().all(Option::is_some)
            || excused.split_whitespace().any(|name| name == row.fault)
    };
    Ok(if rows.iter().all(is_fine) { Verdict::Pass } else { Verdict::Fail })
}

fn in_the_core(options: &Options, filters: &[String], listener: Listener<'_>) -> Result<Scores> {
    let checkout = Checkout::find("score --core")?;
    let fuzz_time = options.fuzz.then(|| options.cap.unwrap_or(Duration::from_secs(60)));
    let plan = faults::ScorePlan {
        seeds: options.seeds.unwrap_or(1),
        time: options.cap,
        fuzz_time,
        is_steered: options.steered,
    };
    interrupt::listen();
    let rows = faults::score(
        &checkout,
        &faults::list(&checkout, filters, !options.steered)?,
        &plan,
        listener,
    )?;
    let strategies = [if options.steered { "steered" } else { "verify" }]
        .into_iter()
        .chain(options.fuzz.then_some("fuzz"));
    Ok((strategies.collect(), rows))
}

fn in_plain_solvers(options: &Options, listener: Listener<'_>) -> Result<Scores> {
    let (seeds, cap) = (options.seeds.unwrap_or(10), options.cap.unwrap_or(Duration::from_secs(2)));
    let build = || Planted::build(&Checkout::find("score --fuzz")?, listener);
    let fuzzer = options.fuzz.then(build).transpose()?;

    let faults: Vec<_> = PuzzleName::ALL.into_iter().flat_map(PuzzleName::planted).collect();
    listener(Event::Status("Scoring the faults in plain solvers"));
    let catches = |fault: &PlantedFault| {
        let mut catches = fault.catches(seeds, cap);
        if let Some(fuzzer) = &fuzzer {
            let trials = (1..=seeds).map(|seed| fuzzer.trial(fault.name, seed, cap));
            catches.push(trials.collect::<Result<_, _>>()?);
        }
        Ok(catches)
    };
    let rows = score::each(&faults, |fault| fault.name, faults.len(), listener, catches)?;
    let strategies = Strategy::VARIANTS.iter().map(Into::into);
    Ok((strategies.chain(options.fuzz.then_some("libFuzzer")).collect(), rows))
}
