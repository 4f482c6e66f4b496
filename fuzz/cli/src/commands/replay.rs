//! `banrye replay`

use std::path::{Path, PathBuf};

use banrye_core::text;
use banrye_harness::outcome::report::Verdict;
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::run::form::{Form, form};
use banrye_harness::run::guard::guard;
use banrye_harness::run::replay;
use banrye_harness::run::targets::{TARGETS, Target};
use banrye_harness::{Puzzle, with_puzzle};

use crate::console::Console;
use crate::error::{Context, Error, Result};
use crate::render::outline::{Block, Table};
use crate::render::terminal;
use crate::{args, input};

/// Run inputs through every engine and oracle
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye replay bricks input.txt\n  banrye replay banrye-out/findings/*\n  banrye replay fuzz/artifacts/pinball/crash-*"
)]
pub struct Options {
    /// The puzzle (bricks or pinball), unless the paths say it. Then text inputs, findings' folders, or
    /// libFuzzer's artifacts and corpus files; - or none is standard input
    #[arg(value_name = "PUZZLE|PATH", required = true)]
    words: Vec<PathBuf>,
    /// Read the files as inputs of this fuzz target, whatever their names
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let puzzle = options.words[0].to_str().and_then(PuzzleName::parse);
    let targets = TARGETS.iter().map(|target| (target.name, target));
    let target =
        options.target.as_deref().map(|name| args::choose("target", name, targets)).transpose()?;
    let (paths, standard_input) =
        (&options.words[usize::from(puzzle.is_some())..], [PathBuf::from("-")]);

    let (mut blocks, mut verdict) = (Vec::new(), Verdict::Pass);
    for path in if paths.is_empty() { &standard_input } else { paths } {
        let file = if path.is_dir() { path.join("input.txt") } else { path.clone() };
        let agrees = match target.map(Form::Fuzzed).or_else(|| form(&file, puzzle)) {
            Some(Form::Text(puzzle)) => with_puzzle!(puzzle, P => {
                let (input, cases) = input::all::<P>(Some(&file))?;
                replay::<P>(&input.name, &cases, None, &mut blocks)
            }),
            Some(Form::Fuzzed(target)) => replay_bytes(&file, target, &mut blocks)?,
            None => {
                return Err(Error::usage(format!(
                    "{} is no puzzle, and its path does not say which one it is for: put bricks or pinball first",
                    path.display()
                )));
            }
        };
        verdict = if agrees { verdict } else { Verdict::Fail };
    }
    console.conclude(terminal::render(&blocks).trim_start_matches('\n'))?;
    Ok(verdict)
}

fn replay_bytes(file: &Path, target: &Target, blocks: &mut Vec<Block>) -> Result<bool> {
    let name = file.display().to_string();
    let bytes = std::fs::read(file).or_usage(format_args!("read {name}"))?;
    if let Some(puzzle) = target.puzzle_name() {
        return Ok(
            with_puzzle!(puzzle, P => replay::<P>(&name, &target.decode::<P>(&bytes), Some(target), blocks)),
        );
    }
    let panic = guard(|| target.run(&bytes)).err();
    blocks.push(Block::Heading(format!(
        "{name}: {}",
        if panic.is_some() { "THE READER FAILS" } else { "the reader's checks hold" }
    )));
    blocks.extend(panic.iter().map(|panic| Block::code(&panic.location, &panic.message)));
    Ok(panic.is_none())
}

/// Whether every engine and oracle agrees.
fn replay<P: Puzzle>(
    name: &str,
    cases: &[P::Case],
    target: Option<&Target>,
    blocks: &mut Vec<Block>,
) -> bool {
    let failures = replay::failures::<P>(cases);
    let result =
        if failures.is_empty() { "every engine and oracle agrees" } else { "DISAGREEMENT" };
    blocks.push(Block::Heading(format!("{name}: {result}")));
    blocks.extend(results::<P>(cases));
    blocks.extend(
        target.map(|target| {
            Block::code(&format!("As {} reads it", target.name), &text::write(cases))
        }),
    );
    for failure in &failures {
        blocks.extend([
            Block::Heading(format!(
                "Case {}, {}: {}",
                failure.case + 1,
                failure.engine,
                failure.summary
            )),
            Block::code("Expected", &failure.expected),
            Block::code("Actual", &failure.actual),
        ]);
    }
    failures.is_empty()
}

/// Each engine's answer to each case, and its out-of-bounds accesses.
fn results<P: Puzzle>(cases: &[P::Case]) -> Vec<Block> {
    let engines = P::engines().into_iter().map(|engine| engine.name);
    let mut answers = Table::new(["case"].into_iter().chain(engines));
    let mut accesses = Table::new(["case", "engine", "access", "status"]);
    for (attempts, number) in replay::attempts::<P>(cases).into_iter().zip(1_usize..) {
        let mut row = vec![number.to_string()];
        for attempt in attempts {
            row.push(attempt.answer.map_or("panic".into(), |answer| answer.to_string()));
            for (access, status) in attempt.accesses {
                accesses.push([number.to_string(), attempt.engine.into(), access, status.into()]);
            }
        }
        answers.push(row);
    }
    let mut blocks = vec![Block::Table(answers)];
    blocks.extend(accesses.under("Flagged accesses"));
    blocks
}
