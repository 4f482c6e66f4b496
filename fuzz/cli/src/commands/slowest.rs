//! `banrye slowest`

use std::path::PathBuf;
use std::time::Duration;

use banrye_core::text;
use banrye_gate::engines::{self, Lost, WorstCase};
use banrye_harness::{Puzzle, Role};
use banrye_process::interrupt;
use banrye_puzzles::{Draw, PuzzleName, drawing, with_puzzle};
use banrye_report::{Block, Verdict, counted, store, terminal};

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
    /// How long to search, in all
    #[arg(long, value_name = "D", default_value = "20s", value_parser = args::duration)]
    time: Duration,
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
    let time = options.time / puzzles.len() as u32;
    for puzzle in puzzles {
        if with_puzzle!(puzzle, P => search::<P>(options, time, console))? == Verdict::Fail {
            return Ok(Verdict::Fail);
        }
    }
    Ok(Verdict::Pass)
}

fn search<P: Draw + Puzzle>(
    options: &Options,
    time: Duration,
    console: &mut Console<'_>,
) -> Result<Verdict> {
    let engines: Vec<_> = P::engines().into_iter().filter(|it| it.role == Role::Core).collect();
    for engine in &engines {
        let time = time / engines.len() as u32;
        let result = engines::slowest::<P>(engine.name, options.seed, time, &console::follower());
        let slowest = match result {
            Ok(slowest) => slowest,
            Err(Lost::Error(error)) => return Err(error.into()),
            Err(Lost::Died(finding)) => {
                return deaths::show(*finding, &options.out, console).map(|()| Verdict::Fail);
            }
        };
        let stem = format!("slowest-{}-{}", P::NAME, engine.name);
        let file = store::write_input(
            &options.out,
            &stem,
            &text::write(std::slice::from_ref(&slowest.case)),
        )?;
        let WorstCase { time, typical, .. } = slowest;
        let (multiple, tried) = (time.div_duration_f64(typical), counted(slowest.tried, "case"));
        let play = engine.start().solve(&slowest.case).play.unwrap_or_default();
        console.print(&terminal::render(&[
            Block::Heading(format!(
                "{} {}: {time:.1?}, {multiple:.1} times a typical full-size case",
                P::NAME,
                engine.name
            )),
            Block::Text(format!(
                "A typical one takes {typical:.1?}. This is the slowest of {tried}{}, saved as {}",
                if interrupt::requested() { " in a search that was cut short" } else { "" },
                file.display()
            )),
            Block::Drawing(drawing::<P>(&slowest.case, &play)),
        ]))?;
    }
    Ok(Verdict::Pass)
}
