//! Shows a finding again in the build that it needs.

use banrye_harness::{Engines, Failure, Puzzle};
use banrye_probe::Task;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Error, Kind, Listener, Result};

use super::back_ends;
use super::change::Change;
use super::checked::CheckedBuild;
use super::costs::highest;
use super::plain::PlainBuilds;
use crate::Checkout;
use crate::probe::Lost;
use crate::probe::memory::HeapMeter;
use crate::probe::race::Race;
use crate::probe::{Checks, Expected, Probe};
use crate::source::stage::Stage;
use crate::source::tree::Tree;

/// How the working tree's checked build fails on an input, which need not be a valid one.
pub fn replay_checked(
    checkout: &Checkout,
    puzzles: &[PuzzleName],
    input: &[u8],
    listener: Listener<'_>,
) -> Result<Option<Failure>> {
    fn failure<P: Engines>(probe: &Probe, input: &[u8]) -> Result<Option<Failure>> {
        let death = probe.run_on(P::NAME, Task::Read, 1, &[input])?.death;
        let cases = death.is_none().then(|| banrye_core::text::read::<P::Case>(input).ok());
        let Some(cases) = cases.flatten() else { return Ok(death) };
        Ok(Checks { probe, expected: Expected::Spec }
            .first::<P>(&[cases])?
            .map(|(_, failure)| failure))
    }
    let stage = Stage::open(checkout, None, listener)?;
    let build = CheckedBuild::of(&stage, &Tree::working(checkout)?)?;
    for &puzzle in puzzles {
        for engine in back_ends::of(&build.program, puzzle.name())? {
            let probe = Probe { traces: true, ..Probe::new(&build.program, &engine) };
            if let Some(failure) = with_puzzle!(puzzle, P => failure::<P>(&probe, input))? {
                return Ok(Some(failure));
            }
        }
    }
    build.shortfall.map_or(Ok(None), |why| Err(Error::Inconclusive(why)))
}

/// Times and weighs the working tree against a base. Gives a line on each back end's worst case, or
/// else the failure.
pub fn replay_costs<P: Puzzle>(
    checkout: &Checkout,
    base: &str,
    factor: f64,
    cases: &[P::Case],
    listener: Listener<'_>,
) -> Result<Result<Vec<String>, Failure>> {
    let change = &Change::since(checkout, base)?;
    let (stage, mut lines) = (&Stage::open(checkout, None, listener)?, Vec::new());
    let builds = PlainBuilds::of(stage, change, PlainBuilds::base(stage, change)?)?;
    for [base, candidate] in builds.probes::<P>()? {
        let race = Race::<P>::new(candidate.clone(), Some(base.clone()), factor);
        let timings: Vec<_> = match race.time_with_care(cases) {
            Ok(timings) => timings.into_iter().enumerate().collect(),
            Err(Lost::Error(error)) => return Err(error),
            Err(Lost::Died(it)) => {
                return Ok(
                    Err(Failure::new(Kind::Crash, it.summary).of_core(&candidate.engine, 0)),
                );
            }
        };
        let worst = highest(&timings, |timing| timing.excess(race.factor));
        let (case, timing) = worst.ok_or(Error::Inconclusive("the base dies on it".into()))?;
        if race.fails(timing) {
            return Ok(Err(race.failure_of(*case, timing)));
        }
        if let Some(failure) = HeapMeter(&candidate).growth::<P>(cases)?
            && HeapMeter(&base).growth::<P>(cases)?.is_none()
        {
            return Ok(Err(failure));
        }
        lines.push(format!("Case {}, {}: {timing}.", case + 1, candidate.engine));
    }
    Ok(Ok(lines))
}
