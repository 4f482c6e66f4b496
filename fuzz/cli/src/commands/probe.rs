//! `banrye probe`, which banrye itself starts to try a case where an engine may die.

use banrye_harness::{Hints, Oracles};
use banrye_probe::{AnswerFn, Request};
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, Verdict};

use crate::error::{Error, Result};

/// Serve one probe request, on standard input and output
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Options {
    request: Vec<String>,
}

pub fn run(options: &Options) -> Result<Verdict> {
    let request = Request::parse(&options.request).ok_or(Error::usage("that is no request"))?;
    let puzzle = PuzzleName::parse(&request.puzzle).ok_or(Error::usage("that is no puzzle"))?;
    // Its thread may be stuck, and its codes are not the commands'.
    std::process::exit(with_puzzle!(puzzle, P => serve::<P>(request))?.into())
}

fn serve<P: Oracles + Hints>(request: Request) -> Result<u8> {
    let engines =
        super::solve::engines::<P>().chain(P::planted().into_iter().map(|it| (it.name, it)));
    let engine = crate::args::choose("engine", &request.engine, engines)?;
    let is_default = engine.name == P::core().name;
    let start = move || -> AnswerFn<P::Case> {
        let mut solver = engine.start();
        Box::new(move |case, with_steps| {
            let solved = solver.solve(case);
            if with_steps {
                for (position, moves) in P::step_checks(case, &solved.play.unwrap_or_default()) {
                    solver.steps(&position, &moves);
                }
            }
            solved.answer
        })
    };
    Ok(banrye_probe::serve(request, is_default, start, banrye_probe::Gauges::NONE)
        .or_inconclusive("serve the request")?)
}
