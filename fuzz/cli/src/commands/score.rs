//! `banrye score`

use std::time::Duration;

use banrye_harness::outcome::journal::Event;
use banrye_harness::outcome::report::Verdict;
use banrye_harness::run::score::{self, Strategy};
use banrye_runner::Checkout;
use banrye_runner::libfuzzer::Planted;

use crate::args;
use crate::console::{Console, Follower};
use crate::error::{Error, Result};
use crate::render::{scores, terminal};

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

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let follower = Follower::default();
    let listener = |event: Event<'_>| follower.show(&event);
    let build = || Planted::build(&Checkout::find("score --fuzz")?, &listener);
    let fuzzer = options.fuzz.then(build).transpose()?;

    let (faults, mut columns) = (score::faults(), Vec::new());
    for (name, strategy, seeds) in [
        ("shapes", Strategy::Shapes, options.seeds),
        ("uniform", Strategy::Uniform, options.seeds),
        ("quickcheck", Strategy::Quickcheck, options.seeds),
        ("exhaustive", Strategy::Exhaustive, 1),
    ] {
        columns.push(score::column(name, &faults, seeds, &listener, |fault, seed| {
            Ok::<_, Error>(fault.trial(strategy, seed, options.cap))
        })?);
    }
    if let Some(fuzzer) = fuzzer {
        columns.push(score::column(
            "libFuzzer",
            &faults,
            options.seeds,
            &listener,
            |fault, seed| fuzzer.trial(fault.name, seed, options.cap),
        )?);
    }
    drop(follower);

    let names: Vec<&str> = faults.iter().map(|fault| fault.name).collect();
    console.conclude(&terminal::render(&scores::outline(&names, &columns)))?;
    Ok(if columns[0].results.iter().flatten().all(Option::is_some) {
        Verdict::Pass
    } else {
        Verdict::Fail
    })
}
