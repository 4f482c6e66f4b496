//! `banrye fuzz`

use std::time::Duration;

use banrye_harness::outcome::report::{Command, Verdict};
use banrye_harness::run::targets::{TARGETS, Target};
use banrye_runner::Checkout;
use banrye_runner::libfuzzer::{self, Plan};

use crate::args::{self, Out};
use crate::console::Console;
use crate::error::Result;
use crate::recorder::{Recorder, checkout_replay_command};

/// Run libFuzzer on all cores, and shrink what it finds (needs a checkout and cargo-fuzz)
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  banrye fuzz --time 20m\n  banrye fuzz bricks_shots --asan")]
pub struct Options {
    /// bricks_answers, bricks_shots, pinball, reader or blog_defects; all but the last if absent
    target: Option<String>,
    /// How long to fuzz, shared among the targets and not counting the build
    #[arg(long, value_name = "D", default_value = "60s", value_parser = args::duration)]
    time: Duration,
    /// Build with AddressSanitizer
    #[arg(long)]
    asan: bool,
    #[command(flatten)]
    out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let targets: Vec<&Target> = match &options.target {
        Some(name) => {
            vec![crate::args::choose(
                "target",
                name,
                TARGETS.iter().map(|target| (target.name, target)),
            )?]
        }
        None => TARGETS.iter().filter(|target| target.differential).collect(),
    };
    let checkout = Checkout::find("fuzz")?;
    let plan = Plan { targets, time: options.time, asan: options.asan };
    Recorder::open(&options.out.out, &checkout_replay_command)?.record(
        Command::Fuzz,
        console,
        |journal| libfuzzer::run(&checkout, &plan, journal),
    )
}
