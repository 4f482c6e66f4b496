//! `banrye explain`

use std::path::PathBuf;

use banrye_harness::outcome::report::Verdict;
use banrye_harness::outcome::words::counted;
use banrye_harness::puzzles::PuzzleName;

use crate::console::{BOLD, Console};
use crate::error::{Error, Result};
use crate::input;
use crate::render::draw::{self, Draw};

/// Draw the best play of each case
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye explain pinball input.txt --case 3")]
pub struct Options {
    #[arg(value_parser = crate::args::puzzle())]
    pub puzzle: PuzzleName,
    /// The input; standard input if absent or -
    file: Option<PathBuf>,
    /// Only this case, counted from 1
    #[arg(long, value_name = "K")]
    case: Option<usize>,
}

pub fn run<P: Draw>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let (input, cases) = input::all::<P>(options.file.as_deref())?;
    let numbers = options.case.map_or(1..=cases.len(), |number| number..=number);
    if *numbers.start() == 0 || *numbers.end() > cases.len() {
        let (wanted, cases) = (numbers.start(), counted(cases.len(), "case"));
        return Err(Error::usage(format!("there is no case {wanted}: {} has {cases}", input.name)));
    }
    let mut core = P::core().start();
    for number in numbers.clone() {
        let case = &cases[number - 1];
        let solved = core.solve(case);
        let drawing = draw::text(&P::scenes(case, &solved.play.unwrap_or_default()));
        let gap = if number == *numbers.start() { "" } else { "\n" };
        console.print(&format!("{gap}{BOLD}#{number} {}{BOLD:#}\n{drawing}", solved.answer))?;
    }
    Ok(Verdict::Pass)
}
