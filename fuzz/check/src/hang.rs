//! Tells a solution that hangs from one that is only slow.

use std::time::Duration;

use banrye_harness::{Engines, Puzzle, Standing};

use crate::program::{Mode, PATIENCE, Program};
use crate::shrinking::{Reach, SuspectShrinker};
use crate::suspect::Suspect;
use crate::symptom::Symptom;

/// While shrinking a hang, these stand for never, on top of starting up. A longer run confirms it.
/// The first is quick, and the second is for a program that turns out to be slow as well.
const STAND_INS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(1000)];

/// A small input on which it does not finish, or else a wrong answer that was met on the way.
pub fn behind<P: Puzzle>(
    program: &Program,
    stuck: &Suspect<P>,
    standing: Standing,
) -> Option<(Suspect<P>, Reach)> {
    let idle = program.run(Mode::Plain, &stuck.input.with(&[]), STAND_INS[1] / 2);
    let start_up = if stuck.recurs_in(&idle) { Duration::ZERO } else { idle.time };
    for stand_in in STAND_INS {
        let limit = stand_in + start_up * 3 / 2;
        let suspect = &pin(program, stuck, limit)?;
        if suspect.symptom != Symptom::Stuck {
            return Some((suspect.clone(), Reach::Unshrunk));
        }
        let (shrunk, reach) =
            SuspectShrinker { program, suspect, standing, limit, save: &|_| {} }.run();
        if shrunk.input.is_small() {
            let run = program.confirm(Mode::Plain, &shrunk.input, PATIENCE);
            if let Some(hang) = stuck.again(&shrunk.input, Mode::Plain, &run) {
                return program.runs_trivial_program(&hang.input).then_some((hang, reach));
            }
        }
    }
    None
}

/// The part of a file that hangs: one case, or all of it if each is quick alone. `None` if it is
/// just slow. A case that is answered wrongly comes first: a run that is cut off may not show that.
fn pin<P: Engines>(program: &Program, stuck: &Suspect<P>, quick: Duration) -> Option<Suspect<P>> {
    let mut times = Vec::new();
    for alone in stuck.input.cases.chunks(1).map(|case| stuck.input.with(case)) {
        // A larger case may well take longer than `quick`, and finish.
        let run = program.run(Mode::Plain, &alone, if alone.is_small() { quick } else { PATIENCE });
        if matches!(run.symptom, Some(Symptom::Stuck | Symptom::Wrong(_))) {
            return Suspect::of(alone, Mode::Plain, run);
        }
        times.push(run.time);
        if run.cancelled || times.iter().sum::<Duration>() > 4 * PATIENCE {
            return None;
        }
    }
    // Less the cost of starting each process, do the cases account for the time?
    let start_up = times.iter().min().copied().unwrap_or_default();
    let is_slow = times.iter().map(|&time| time - start_up).sum::<Duration>() > PATIENCE / 2;
    (!is_slow).then(|| stuck.clone())
}
