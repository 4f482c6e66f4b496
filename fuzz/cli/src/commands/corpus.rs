//! `banrye corpus`

use std::path::PathBuf;

use banrye_gate::{Checkout, Merged, libfuzzer};
use banrye_process::interrupt;
use banrye_report::{Block, TextTable, Verdict, number, terminal};

use crate::console::{self, Console};
use crate::error::Result;

/// Merge other corpora into this one, and keep only the inputs that add something (needs a checkout and cargo-fuzz)
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  banrye corpus\n  banrye corpus laptop/corpus server/corpus")]
pub struct Options {
    /// Corpora to take inputs from, each with a folder for each target. They are only read
    #[arg(value_name = "DIR")]
    others: Vec<PathBuf>,
    /// The corpus to merge into and minimize [default: fuzz/corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let checkout = Checkout::find("corpus")?;
    let into = checkout.corpus(options.corpus.as_deref());
    interrupt::listen();
    let mut table =
        TextTable::new(["target", "inputs", "kept", "edges", "kept", "features", "kept"]);
    for Merged { target, before, after } in
        libfuzzer::merge(&checkout, &options.others, &into, &console::follower())?
    {
        let counts = [
            before.inputs as u64,
            after.inputs as u64,
            before.edges,
            after.edges,
            before.features,
            after.features,
        ];
        table.push([target.into()].into_iter().chain(counts.map(number)));
    }
    console.conclude(&terminal::render(&[Block::Table(table)]))?;
    Ok(Verdict::Pass)
}
