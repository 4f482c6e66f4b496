//! `banrye solve`

use std::path::PathBuf;

use banrye_harness::{Engine, Engines};
use banrye_probe::back_ends::DEFAULT;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Verdict, judge_output};

use crate::console::Console;
use crate::error::Result;
use crate::input;

/// Print the answers to an input, as the judge wants them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye solve bricks input.txt\n  banrye solve 5650 --engine blog-loop < input.txt"
)]
pub struct Options {
    #[arg(value_parser = crate::args::puzzle())]
    pub puzzle: PuzzleName,
    /// The input; standard input if absent or -
    file: Option<PathBuf>,
    #[arg(long, value_name = "NAME", default_value = DEFAULT, help = engines_help())]
    engine: String,
}

/// Each under its name, with the default first.
pub fn engines<P: Engines>() -> impl Iterator<Item = (&'static str, Engine<P>)> {
    let others = P::engines().into_iter().filter(|engine| engine.name != DEFAULT);
    std::iter::once((DEFAULT, P::core())).chain(others.map(|engine| (engine.name, engine)))
}

fn engines_help() -> String {
    let list = |puzzle: PuzzleName| {
        let names: Vec<&str> =
            with_puzzle!(puzzle, P => engines::<P>().map(|(name, _)| name).collect());
        format!("For {}: {}", puzzle.name(), names.join(", "))
    };
    PuzzleName::ALL.map(list).join(". ")
}

pub fn run<P: Engines>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let mut solver = crate::args::choose("engine", &options.engine, engines::<P>())?.start();
    // Nothing is printed until the whole input has proved sound.
    let mut answers = Vec::new();
    let input = input::each(options.file.as_deref(), |case: P::Case| {
        answers.push(solver.solve(&case).answer)
    })?;
    input.compare(&answers);
    console.print(&judge_output(&answers))?;
    Ok(Verdict::Pass)
}
