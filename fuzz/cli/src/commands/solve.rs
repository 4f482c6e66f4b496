//! `banrye solve`

use std::path::PathBuf;

use banrye_harness::Puzzle;
use banrye_harness::finding::judge_output;

use crate::console::Console;
use crate::error::Result;
use crate::input;
use crate::puzzles::PuzzleName;
use crate::report::Verdict;

/// Print the answers to an input, as the judge wants them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye solve bricks input.txt\n  banrye solve 5650 --engine blog-loop < input.txt"
)]
pub struct Options {
    pub puzzle: PuzzleName,
    /// The input; standard input if absent or -
    file: Option<PathBuf>,
    /// core, spec, core-portable; for bricks core-avx2, blog-recursive, blog-dfs, blog-bfs; for pinball blog-loop
    #[arg(long, value_name = "NAME", default_value = "core")]
    engine: String,
}

pub fn run<P: Puzzle>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let engines =
        std::iter::once(P::core()).chain(P::engines()).map(|engine| (engine.name, engine));
    let mut solver = super::choose("engine", &options.engine, engines)?.start();
    // Nothing is printed until the whole input has proved sound.
    let mut answers = Vec::new();
    let input = input::each(options.file.as_deref(), |case: P::Case| {
        answers.push(solver.solve(&case).answer)
    })?;
    input.compare(&answers);
    console.print(&judge_output(&answers))?;
    Ok(Verdict::Pass)
}
