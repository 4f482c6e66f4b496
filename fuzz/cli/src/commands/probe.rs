//! `banrye probe`, which banrye itself starts to try a case where an engine may die.

use banrye_harness::{Engine, Hints, Oracles};
use banrye_probe::{reader, solvers};
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_reference::Grid;
use banrye_report::{Context, Verdict};
use banrye_runtime::protocol::Answer;
use banrye_runtime::{Offer, Solver};

use crate::error::Result;

/// Serve requests to run an engine, on standard input and output
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Options {}

pub fn run() -> Result<Verdict> {
    let engines =
        PuzzleName::ALL.into_iter().flat_map(|puzzle| with_puzzle!(puzzle, P => offers::<P>()));
    banrye_runtime::serve(&Vec::from_iter(engines.chain([reader::offer()])))
        .or_inconclusive("serve a request")?;
    Ok(Verdict::Pass)
}

fn offers<P: Oracles + Hints>() -> Vec<Offer<'static>> {
    let offer = |engine: Engine<P>| {
        let back_end = engine.name;
        let start = move || -> Solver<'static> {
            let mut solver = engine.start();
            Box::new(move |bytes, meter| {
                let ([moves, _, width], cells) = solvers::parts(bytes);
                let (solved, case) = meter.measure(|| {
                    let case =
                        P::assemble(moves, &Grid::new(width, cells)).expect("the case is valid");
                    (solver.solve(&case), case)
                });
                for (position, moves) in P::step_checks(&case, &solved.play.unwrap_or_default()) {
                    solver.steps(&position, &moves);
                }
                Answer { result: solved.answer.to_string(), detail: Vec::new() }
            })
        };
        Offer { subject: P::NAME, back_end, start: Box::new(start) }
    };
    P::planted().into_iter().chain(P::engines()).map(offer).collect()
}
