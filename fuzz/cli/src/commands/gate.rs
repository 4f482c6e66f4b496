//! `banrye gate`

use std::path::PathBuf;
use std::time::Duration;

use banrye_gate::{Allowance, Checkout, GatePlan};
use banrye_report::{ReportingCommand, Verdict};

use crate::args::Out;
use crate::console::Console;
use crate::error::Result;
use crate::recorder::Recorder;
use crate::{args, input};

/// Say whether the working tree is still right, unchanged in output, and no slower (needs a checkout)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye gate --base main")]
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
    /// An input of your own to time too, or a folder of them
    #[arg(long, value_name = "PATH")]
    input: Vec<PathBuf>,
    /// The seed for every step [default: one that follows from the change]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go deeper: verify, the steered search, the comparison with the base and the search for worst cases each run for this long
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time: Option<Duration>,
    /// How long libFuzzer runs
    #[arg(long, value_name = "D", default_value = "12s", value_parser = args::duration)]
    fuzz_time: Duration,
    /// Go on without the base's harness if it does not compile against the new core
    #[arg(long)]
    accept_api_change: bool,
    /// Where builds are kept between runs [default: target/gate]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
}

pub fn run(options: Options, console: &mut Console<'_>) -> Result<Verdict> {
    let files = options.input.iter().map(|path| input::files_at(path, None));
    let files = files.collect::<Result<Vec<_>>>()?.concat();
    let inputs = files.iter().map(|file| input::of_either_puzzle(file)).collect::<Result<_>>()?;
    let allowance =
        Allowance { factor: options.worst_factor, is_accepted: options.accept_slowdown, inputs };
    let Options { base, fuzz_time, seed, time, accept_api_change, cache, out, .. } = options;
    let threshold = f64::from(options.threshold) / 100.0;
    let plan =
        GatePlan { base, threshold, fuzz_time, seed, time, accept_api_change, cache, allowance };
    let checkout = Checkout::find("gate")?;
    Recorder::for_checkout(&out.out, &checkout)?.record(
        ReportingCommand::Gate,
        console,
        |journal| banrye_gate::gate(&checkout, &plan, journal),
    )
}
