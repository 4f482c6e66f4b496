//! Hints at common mistakes in brick breaking.

use banrye_core::bricks::Board;
use banrye_harness::{Engine, Hint, Hints, Rules, Trouble};
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;

use super::{build, planted};
use crate::Bricks;

impl Hints for Bricks {
    const HINTS: &'static [Hint<Bricks>] = &[
        Hint {
            trouble: Trouble::WrongAnswer,
            mistake: "the result is not recorded properly when the bricks run out before the shots",
            grounds: "It is wrong only where every brick can be destroyed, even on an empty board",
            shows: |seen| {
                seen.wrong.iter().all(|&(_, answer)| answer == 0)
                    && !(seen.passes)(&[filled(1, 0)])
                    && (seen.passes)(&[filled(1, 1), filled(1, 3)])
            },
        },
        Hint {
            trouble: Trouble::Crash,
            mistake: "an empty column, or a board with no brick left, is not allowed for",
            grounds: "It crashes on an empty board, but not on one whose columns stay filled",
            shows: |seen| {
                spec::count(&Bricks::grid(seen.case)) == 0 && (seen.passes)(&[filled(2, 1)])
            },
        },
        Hint {
            trouble: Trouble::StackOverflow,
            mistake: "a recursion never ends, as when a blast comes back to a brick that is not yet removed",
            grounds: "No board this small needs a deep stack",
            shows: |seen| seen.case.cells().len() <= 20,
        },
    ];

    fn planted() -> Vec<Engine<Self>> {
        planted::engines()
    }
}

fn filled(shots: usize, power: i8) -> Board {
    build(shots, &Grid::from_fn(3, 3, |_| power))
}
