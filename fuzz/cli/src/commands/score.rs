//! `banrye score`

use std::time::{Duration, Instant};

use banrye_harness::Puzzle;
use banrye_harness::score::{self, Catch, Strategy};
use banrye_harness::targets::{FAILURE_PREFIX, PLANTED};
use indicatif::{HumanCount, ParallelProgressIterator};
use rayon::prelude::*;

use crate::args;
use crate::checkout::Checkout;
use crate::console::{self, Console};
use crate::error::Result;
use crate::fuzzer::{self, Fuzzers, Outing};
use crate::puzzles::{PuzzleName, with_puzzle};
use crate::report::outline::{Block, Table};
use crate::report::{Verdict, terminal};

/// Measure how many planted faults each way of making cases catches, and how soon
#[derive(clap::Args)]
#[command(
    after_help = "It exits 1 if the shapes of a default `verify` miss a fault on any seed.\n\nExample:\n  banrye score --fuzz"
)]
pub struct Options {
    /// Trials per fault and strategy
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,
    /// The longest that one trial may take
    #[arg(long, value_name = "D", default_value = "2s", value_parser = args::duration)]
    cap: Duration,
    /// Also score libFuzzer (needs a checkout and cargo-fuzz)
    #[arg(long)]
    fuzz: bool,
}

/// A planted fault of either puzzle.
struct Fault {
    name: &'static str,
    trial: Box<dyn Fn(Strategy, u64, Duration) -> Option<Catch> + Sync>,
}

/// For each fault, the result on each seed.
type Results = Vec<Vec<Option<Catch>>>;

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let fuzzers = options
        .fuzz
        .then(|| Fuzzers::build(&Checkout::find("score --fuzz")?, &["planted"], false))
        .transpose()?;
    let faults: Vec<Fault> =
        PuzzleName::all().flat_map(|name| with_puzzle!(name, P => faults::<P>())).collect();
    let measure =
        |name: &'static str,
         seeds: u64,
         trial: &(dyn Fn(&Fault, u64) -> Result<Option<Catch>> + Sync)| {
            console::status(format_args!("Scoring {name}"));
            let each_seed = |fault: &Fault| (1..=seeds).map(|seed| trial(fault, seed)).collect();
            Ok((
                name,
                faults
                    .par_iter()
                    .with_max_len(1)
                    .progress()
                    .map(each_seed)
                    .collect::<Result<Results>>()?,
            ))
        };

    let mut columns: Vec<(&str, Results)> = Vec::new();
    for (name, strategy, seeds) in [
        ("shapes", Strategy::Shapes, options.seeds),
        ("uniform", Strategy::Uniform, options.seeds),
        ("quickcheck", Strategy::Quickcheck, options.seeds),
        ("exhaustive", Strategy::Exhaustive, 1),
    ] {
        columns.push(measure(name, seeds, &|fault, seed| {
            Ok((fault.trial)(strategy, seed, options.cap))
        })?);
    }
    if let Some(fuzzers) = &fuzzers {
        columns.push(measure("libFuzzer", options.seeds, &|fault, seed| {
            fuzz(fuzzers, fault.name, seed, options.cap)
        })?);
    }

    console.conclude(&terminal::render(&[
        summary(&columns),
        Block::Heading("Median time to catch each fault".into()),
        details(&faults, &columns),
    ]))?;
    Ok(if columns[0].1.iter().flatten().all(Option::is_some) {
        Verdict::Pass
    } else {
        Verdict::Fail
    })
}

fn faults<P: Puzzle>() -> Vec<Fault> {
    let fault = |engine: banrye_harness::engine::Engine<P>| Fault {
        name: engine.name,
        trial: Box::new(move |strategy, seed, cap| score::trial(&engine, strategy, seed, cap)),
    };
    P::planted().into_iter().map(fault).collect()
}

/// One libFuzzer trial from an empty corpus. Its runs count as cases.
fn fuzz(fuzzers: &Fuzzers, fault: &str, seed: u64, cap: Duration) -> Result<Option<Catch>> {
    let corpus = crate::files::scratch()?;
    let mut fuzzer = fuzzers.command("planted");
    fuzzer.env(PLANTED, fault).arg(format!("-seed={seed}"));
    let started = Instant::now();
    let outing =
        Outing { corpus: corpus.path(), artifact: &corpus.path().join("crash"), time: cap };
    let run = outing.run(fuzzer, |_| started.elapsed() > cap)?;
    Ok(run
        .stderr
        .contains(FAILURE_PREFIX)
        .then(|| Catch { cases: fuzzer::runs_in(&run.stderr), time: started.elapsed() }))
}

fn summary(columns: &[(&str, Results)]) -> Block {
    let mut table = Table::new([
        "strategy",
        "faults",
        "caught on every seed",
        "on some seed",
        "median cases",
        "median ms",
    ]);
    for (name, results) in columns {
        let catches = || results.iter().flatten().flatten();
        table.push([
            name.to_string(),
            results.len().to_string(),
            results.iter().filter(|seeds| seeds.iter().all(Option::is_some)).count().to_string(),
            results.iter().filter(|seeds| seeds.iter().any(Option::is_some)).count().to_string(),
            median(catches().map(|catch| catch.cases))
                .map_or("-".into(), |cases| HumanCount(cases).to_string()),
            median(catches().map(|catch| catch.time)).map_or("-".into(), milliseconds),
        ]);
    }
    Block::Table(table)
}

fn details(faults: &[Fault], columns: &[(&str, Results)]) -> Block {
    let mut table = Table::new(
        ["fault (ms, and seeds if not all)"]
            .into_iter()
            .chain(columns.iter().map(|(name, _)| *name)),
    );
    for (index, fault) in faults.iter().enumerate() {
        let cells = columns.iter().map(|(_, results)| {
            let (seeds, caught) = (results[index].len(), results[index].iter().flatten().count());
            match median(results[index].iter().flatten().map(|catch| catch.time)) {
                None => "-".into(),
                Some(time) if caught == seeds => milliseconds(time),
                Some(time) => format!("{} ({caught}/{seeds})", milliseconds(time)),
            }
        });
        table.push([fault.name.to_string()].into_iter().chain(cells));
    }
    Block::Table(table)
}

fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.get(values.len() / 2).copied()
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1e3)
}
