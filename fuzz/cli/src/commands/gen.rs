//! `banrye gen`

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use banrye_core::text::{self, MAX_CASES};
use banrye_harness::{Breeding, Oracles, Source, Standing, shape};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Verdict, judge_output};

use crate::console::Console;
use crate::error::{Error, Result};

/// Write a test file that the judge could give
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye gen bricks --answers output.txt > input.txt\n  banrye gen pinball --shape snake --cases 5 --seed 7"
)]
pub struct Options {
    #[arg(value_parser = crate::args::puzzle())]
    pub puzzle: PuzzleName,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..=MAX_CASES as u64))]
    cases: u64,
    /// One kind of board instead of a mix; an unknown name lists them
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also write the answers to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Allow floating bricks and tables with no empty cell
    #[arg(long)]
    corners: bool,
}

pub fn run<P: Oracles + Breeding>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let limit = if options.corners { Standing::Corner } else { Standing::Judge };
    let source =
        options.shape.as_deref().map(|name| crate::args::choose("shape", name, Source::<P>::all()));
    let cases =
        source.transpose()?.unwrap_or(Source::Shape(shape::mixed::<P>)).cases(options.seed, limit);
    let mut answers_file = None;

    let (mut core, mut answers) = (P::core().start(), Vec::new());
    let mut count_line = format!("{}\n", options.cases);
    for case in cases.take(options.cases as usize) {
        let case = case.ok_or_else(|| {
            Error::usage("that shape makes only boards that the judge never gives")
        })?;
        // An unwritable file should show before any output does. What it holds stays until the end.
        if let (Some(path), None) = (&options.answers, &answers_file) {
            let file = File::options().create(true).append(true).open(path);
            answers_file = Some(file.or_usage(format_args!("write {}", path.display()))?);
        }
        match console.print(&(std::mem::take(&mut count_line) + &text::write_case(&case))) {
            // The answers are still wanted, whole.
            Err(Error::ClosedPipe) if options.answers.is_some() => {}
            printed => printed?,
        }
        if options.answers.is_some() {
            answers.push(core.solve(&case).answer);
        }
    }
    if let Some((mut file, path)) = answers_file.zip(options.answers.as_ref()) {
        // A pipe has nothing to empty.
        let emptied = if path.is_file() { File::create(path).map(drop) } else { Ok(()) };
        let written = emptied.and_then(|()| file.write_all(judge_output(&answers).as_bytes()));
        written.or_usage(format_args!("write {}", path.display()))?;
    }
    Ok(Verdict::Pass)
}
