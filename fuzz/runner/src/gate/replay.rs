//! Shows a finding again in the build that it needs.

use banrye_harness::outcome::finding::Failure;
use banrye_harness::outcome::journal::Listener;
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::{Puzzle, with_puzzle};
use banrye_probe::Task;

use super::checked::CheckedBuild;
use crate::error::{Error, Result};
use crate::probe::{Checks, Probe};
use crate::provenance::core_variants;
use crate::source::checkout::Checkout;
use crate::source::stage::Stage;
use crate::source::tree::Tree;

/// How the working tree's checked build fails on an input, which need not be a valid one.
pub fn replay_checked(
    checkout: &Checkout,
    puzzles: &[PuzzleName],
    input: &[u8],
    listener: Listener<'_>,
) -> Result<Option<Failure>> {
    fn failure<P: Puzzle>(probe: &Probe, input: &[u8]) -> Result<Option<Failure>> {
        let death = probe.run_on(P::NAME, Task::Check, 1, &[input])?.death;
        let cases = death.is_none().then(|| banrye_core::text::read::<P::Case>(input).ok());
        let Some(cases) = cases.flatten() else { return Ok(death) };
        Ok(Checks { probe, compares: true }.first::<P>(&[cases])?.map(|(_, failure)| failure))
    }
    let stage = Stage::open(checkout, &checkout.target.join("gate"), listener)?;
    let build = CheckedBuild::of(&stage, &Tree::working(checkout)?)?;
    for &puzzle in puzzles {
        for engine in core_variants(puzzle) {
            let probe = Probe { traces: true, ..Probe::new(&build.program, engine) };
            if let Some(failure) = with_puzzle!(puzzle, P => failure::<P>(&probe, input))? {
                return Ok(Some(failure));
            }
        }
    }
    build.shortfall.map_or(Ok(None), |why| Err(Error::Inconclusive(why)))
}
