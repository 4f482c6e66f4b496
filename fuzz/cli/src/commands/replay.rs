//! `banrye replay`

use std::path::PathBuf;

use banrye_harness::Puzzle;
use banrye_harness::oracle::{Panel, Scope, ledger};
use banrye_harness::outcome::report::Verdict;
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::run::guard::guard;

use crate::console::Console;
use crate::error::Result;
use crate::input;
use crate::render::outline::{Block, Table};
use crate::render::terminal;

/// Run inputs through every engine and oracle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye replay bricks banrye-out/findings/bricks-*/input.txt")]
pub struct Options {
    #[arg(value_parser = crate::args::puzzle())]
    pub puzzle: PuzzleName,
    /// The inputs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

pub fn run<P: Puzzle>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let files =
        options.files.iter().map(|path| input::all::<P>(Some(path))).collect::<Result<Vec<_>>>()?;
    let (mut blocks, mut verdict) = (Vec::new(), Verdict::Pass);
    for (input, cases) in files {
        let failures = Panel::<P>::standard().failures(&cases, Scope::Everything);
        let result =
            if failures.is_empty() { "every engine and oracle agrees" } else { "DISAGREEMENT" };
        blocks.push(Block::Heading(format!("{}: {result}", input.name)));
        blocks.extend(results::<P>(&cases));
        for failure in failures {
            verdict = Verdict::Fail;
            blocks.push(Block::Heading(format!(
                "Case {}, {}: {}",
                failure.case + 1,
                failure.engine,
                failure.summary
            )));
            blocks.extend([
                Block::code("Expected", &failure.expected),
                Block::code("Actual", &failure.actual),
            ]);
        }
    }
    console.conclude(terminal::render(&blocks).trim_start_matches('\n'))?;
    Ok(verdict)
}

/// Each engine's answer to each case, and its out-of-bounds accesses.
fn results<P: Puzzle>(cases: &[P::Case]) -> Vec<Block> {
    let engines = P::engines();
    let mut solvers: Vec<_> = engines.iter().map(|engine| engine.start()).collect();
    let mut answers =
        Table::new(["case"].into_iter().chain(engines.iter().map(|engine| engine.name)));
    let mut accesses = Table::new(["case", "engine", "access", "status"]);
    for (case, number) in cases.iter().zip(1_usize..) {
        let mut row = vec![number.to_string()];
        for (engine, solver) in engines.iter().zip(&mut solvers) {
            let solved = guard(|| solver.solve(case)).ok();
            row.push(solved.as_ref().map_or("panic".into(), |solved| solved.answer.to_string()));
            for stray in solved.iter().flat_map(|solved| &solved.strays) {
                let status = ledger::excuse(P::DEFECTS, engine.name, case, stray)
                    .err()
                    .unwrap_or("known defect");
                accesses.push([
                    number.to_string(),
                    engine.name.into(),
                    ledger::describe(stray),
                    status.into(),
                ]);
            }
        }
        answers.push(row);
    }
    let mut blocks = vec![Block::Table(answers)];
    blocks.extend(accesses.under("Flagged accesses"));
    blocks
}
