//! `banrye explain`

use std::path::PathBuf;

use banrye_harness::{Engines, Solved};
use banrye_puzzles::{Draw, PuzzleName, drawing};
use banrye_report::{BOLD, RED, Verdict, counted};

use crate::console::Console;
use crate::error::{Error, Result};
use crate::input;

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

pub fn run<P: Engines + Draw>(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    let (input, cases) = input::all::<P>(options.file.as_deref())?;
    let numbers = options.case.map_or(1..=cases.len(), |number| number..=number);
    if *numbers.start() == 0 || *numbers.end() > cases.len() {
        let (wanted, cases) = (numbers.start(), counted(cases.len(), "case"));
        return Err(Error::usage(format!("there is no case {wanted}: {} has {cases}", input.name)));
    }
    let (mut core, mut verdict) = (P::core().start(), Verdict::Pass);
    for number in numbers.clone() {
        let case = &cases[number - 1];
        let solved = core.solve(case);
        let drawing = drawn::<P>(case, &solved);
        verdict = if drawing.is_ok() { verdict } else { Verdict::Fail };
        let (Ok(drawing) | Err(drawing)) = drawing;
        let gap = if number == *numbers.start() { "" } else { "\n" };
        console.print(&format!("{gap}{BOLD}#{number} {}{BOLD:#}\n{drawing}", solved.answer))?;
    }
    Ok(verdict)
}

/// The play as `spec` runs it. An error if that does not give the answer.
fn drawn<P: Draw>(case: &P::Case, solved: &Solved<P>) -> Result<String, String> {
    let play = solved.play.as_deref().unwrap_or_default();
    let picture = || drawing::<P>(case, play).text;
    let complaint =
        format!("{RED}The core is wrong{RED:#}: it answers {}, but its play", solved.answer);
    match P::replay(case, play) {
        Some(achieved) if achieved == solved.answer => Ok(picture()),
        Some(achieved) => Err(format!("{}{complaint} gives {achieved}.\n", picture())),
        None => Err(format!("{complaint} is illegal.\n")),
    }
}

#[cfg(test)]
mod tests {
    use banrye_core::bricks::Board;
    use banrye_puzzles::Bricks;

    use super::*;

    #[test]
    fn a_play_that_does_not_give_the_answer_is_held_against_the_core() {
        let board = Board::new(1, 2, 1, vec![1, 0]).unwrap();
        let drawn = |answer, column| drawn::<Bricks>(&board, &Solved::played(answer, [column]));
        assert!(drawn(0, 0).unwrap().ends_with("0 bricks left\n"));
        assert!(drawn(1, 0).unwrap_err().ends_with("it answers 1, but its play gives 0.\n"));
        assert!(drawn(0, 2).unwrap_err().ends_with("its play is illegal.\n"));
    }
}
