//! `banrye coverage`

use std::path::PathBuf;

use banrye_gate::{Checkout, coverage};
use banrye_report::{ReportingCommand, Verdict};

use crate::args::Out;
use crate::console::Console;
use crate::error::Result;
use crate::recorder::Recorder;

/// List the lines of the core that verify and the corpus never run (needs a checkout and LLVM's tools)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rustup component add llvm-tools\n  banrye coverage")]
pub struct Options {
    /// The folder that keeps each fuzz target's inputs [default: fuzz/corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    #[command(flatten)]
    pub out: Out,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let checkout = Checkout::find("coverage")?;
    let corpus = checkout.corpus(options.corpus.as_deref());
    Recorder::for_checkout(&options.out.out, &checkout)?.record(
        ReportingCommand::Coverage,
        console,
        |journal| coverage::run(&checkout, &corpus, journal),
    )
}
