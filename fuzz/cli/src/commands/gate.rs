//! `banrye gate`

use std::path::PathBuf;
use std::time::Duration;

use banrye_gate::{Allowance, Checkout, GatePlan};
use banrye_report::{Journal, ReportingCommand, Verdict};

use crate::args::Out;
use crate::console::Console;
use crate::error::Result;
use crate::recorder::Recorder;
use crate::{args, input};

/// Say whether the working tree is still right, unchanged in output, and no slower (in a checkout, or with --example in your own crate)
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye gate --base main\n  banrye gate --base main --example count"
)]
pub struct Options {
    /// Compare with the merge base of this revision and HEAD
    #[arg(long, value_name = "REV", default_value = "main")]
    base: String,
    /// The slowdown, in percent, that fails if it is also beyond the noise
    #[arg(long, value_name = "PERCENT", default_value_t = 5)]
    threshold: u16,
    /// How many times slower one case must be to fail, if it is also slower than a typical one
    #[arg(long, value_name = "TIMES", default_value = "3", value_parser = args::factor)]
    worst_factor: f64,
    /// Let such a case, or memory that grows, pass; the headline says so
    #[arg(long)]
    accept_slowdown: bool,
    /// Let changed lines that no case runs pass; the headline says so
    #[arg(long)]
    accept_unreached: bool,
    /// An input of your own to start from and to time, or a folder of them
    #[arg(long, value_name = "PATH", conflicts_with = "example")]
    input: Vec<PathBuf>,
    /// The seed for every step [default: one that follows from the change]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go deeper: verify, the steered search and the search for worst cases each run for this long, and libFuzzer runs too
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time: Option<Duration>,
    /// Also run libFuzzer, for this long [default with --time: 12s]
    #[arg(long, value_name = "D", value_parser = args::duration, conflicts_with = "example")]
    fuzz_time: Option<Duration>,
    /// Go on without the base's harness if it does not compile against the new core, and let the reader take other inputs than the base's
    #[arg(long, conflicts_with = "example")]
    accept_api_change: bool,
    /// Where builds are kept between runs [default: target/gate]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
    #[command(flatten)]
    examples: args::Examples,
}

pub fn run(options: Options, console: &mut Console<'_>) -> Result<Verdict> {
    let files = options.input.iter().map(|path| input::files_at(path, None));
    let files = files.collect::<Result<Vec<_>>>()?.concat();
    let inputs = files.iter().map(|file| input::of_either_puzzle(file)).collect::<Result<_>>()?;
    let allowance = Allowance {
        threshold: f64::from(options.threshold) / 100.0,
        factor: options.worst_factor,
        is_accepted: options.accept_slowdown,
        is_api_change: options.accept_api_change,
        is_unreached_accepted: options.accept_unreached,
        inputs,
    };
    let Options { base, fuzz_time, seed, time, cache, out, examples, .. } = options;
    let fuzz_time = fuzz_time.or(time.map(|_| Duration::from_secs(12)));

    let plan = GatePlan { base, fuzz_time, seed, time, cache, allowance };
    if let Some(repository) = examples.repository()? {
        let work = |journal: &mut Journal<'_>| {
            banrye_gate::gate_examples(&repository, &plan, &out.out, journal)
        };
        return Recorder::for_examples(&out.out, &repository)?.record(
            ReportingCommand::Gate,
            console,
            work,
        );
    }
    let checkout = Checkout::find("gate")?;
    Recorder::for_checkout(&out.out, &checkout)?.record(
        ReportingCommand::Gate,
        console,
        |journal| banrye_gate::gate(&checkout, &plan, journal),
    )
}
