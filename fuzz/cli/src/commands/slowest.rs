//! `banrye slowest`

use std::path::PathBuf;
use std::time::Duration;

use banrye_core::text;
use banrye_gate::slowest::{self, WorstCase};
use banrye_harness::Puzzle;
use banrye_process::interrupt;
use banrye_puzzles::{Draw, PuzzleName, drawing, with_puzzle};
use banrye_report::{Block, Context, Verdict, counted, number, store, terminal};

use crate::console::Console;
use crate::error::Result;
use crate::{args, console, deaths};

/// Search for the cases that cost the core the most time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye slowest pinball --time 1m")]
pub struct Options {
    /// Only this puzzle
    #[arg(value_parser = args::puzzle())]
    puzzle: Option<PuzzleName>,
    /// How long to search, in all [default: 20s, or in a checkout a fixed amount of work]
    #[arg(long, value_name = "D", value_parser = args::duration)]
    time: Option<Duration>,
    /// The seed of the cases that it starts from
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder in which each worst case is saved
    #[arg(long, value_name = "DIR", default_value = "banrye-out")]
    out: PathBuf,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    store::prepare(&options.out)?;
    interrupt::listen();
    let puzzles = options.puzzle.map_or(PuzzleName::ALL.into(), |puzzle| vec![puzzle]);
    let found = slowest::search(&puzzles, options.seed, options.time, &console::follower())?;
    match found {
        Ok(all) => all
            .iter()
            .try_for_each(|it| with_puzzle!(it.puzzle, P => show::<P>(it, options, console)))
            .map(|()| Verdict::Pass),
        Err(finding) => deaths::show(finding, &options.out, console).map(|()| Verdict::Fail),
    }
}

fn show<P: Draw + Puzzle>(
    worst: &WorstCase,
    options: &Options,
    console: &mut Console<'_>,
) -> Result<()> {
    let WorstCase { engine, input, time, typical, tried, work, .. } = worst;
    let file = store::write_input(&options.out, &format!("slowest-{}-{engine}", P::NAME), input)?;
    let case: P::Case =
        text::read(input.as_bytes()).or_inconclusive("read the case back")?.remove(0);
    let (multiple, play) =
        (time.div_duration_f64(*typical), P::core().start().solve(&case).play.unwrap_or_default());
    console.print(&terminal::render(&[
        Block::Heading(format!(
            "{} {engine}: {time:.1?}, {multiple:.1} times a typical full-size case",
            P::NAME
        )),
        Block::Text(format!(
            "A typical one takes {typical:.1?}. This is the slowest of {}{}{}, saved as {}",
            counted(*tried, "case"),
            if interrupt::requested() { " in a search that was cut short" } else { "" },
            work.map_or(String::new(), |it| format!(", with {} edges", number(it))),
            file.display()
        )),
        Block::Drawing(drawing::<P>(&case, &play)),
    ]))
}
