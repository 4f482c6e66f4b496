//! `banrye fuzz`

use std::path::PathBuf;
use std::time::Duration;

use banrye_gate::{Checkout, FuzzPlan, libfuzzer};
use banrye_puzzles::Target;
use banrye_report::{ReportingCommand, Verdict};

use crate::args::{self, Out};
use crate::console::Console;
use crate::error::Result;
use crate::recorder::Recorder;

/// Run libFuzzer on all cores, and shrink what it finds (needs a checkout and cargo-fuzz)
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  banrye fuzz --time 20m\n  banrye fuzz bricks_shots --asan")]
pub struct Options {
    /// bricks_answers, bricks_shots, pinball, reader or blog_defects; all but the last if absent
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// How long to fuzz, shared among the targets and not counting the build
    #[arg(long, value_name = "D", default_value = "60s", value_parser = args::duration)]
    time: Duration,
    /// Build with AddressSanitizer
    #[arg(long)]
    asan: bool,
    /// The folder that keeps each target's inputs [default: fuzz/corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// libFuzzer's seed; a new one each time if absent
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// End by counting the lines of the core that verify and the corpus run
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    pub out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let choose = |name: &String| args::choose("target", name, Target::all());
    let mut targets: Vec<Target> = options.targets.iter().map(choose).collect::<Result<_>>()?;
    if targets.is_empty() {
        targets.extend(Target::DIFFERENTIAL);
    }
    let checkout = Checkout::find("fuzz")?;
    let Options { time, asan, seed, coverage, .. } = *options;
    let corpus = checkout.corpus(options.corpus.as_deref());
    let plan = FuzzPlan { targets, time, asan, seed, coverage, corpus };
    Recorder::for_checkout(&options.out.out, &checkout)?.record(
        ReportingCommand::Fuzz,
        console,
        |journal| libfuzzer::run(&checkout, &plan, journal),
    )
}
