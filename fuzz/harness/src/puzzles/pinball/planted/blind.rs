//! Faults written without sight of the generators.

use std::collections::HashMap;

use banrye_core::pinball::Table;
use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Heading, SQUARE, WORMHOLES};
use banrye_reference::{Cell, Grid};

use crate::puzzle::engine::{Engine, Role, RunningEngine, Solved};
use crate::{Pinball, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    StepCap,
    BounceLog,
    FourBlackHoles,
    OriginWormhole,
    WarpFlag,
    WormholeRevisit,
    StaleTwin,
    RunStarts,
}

use Fault::*;

const FAULTS: &[(Fault, &str, &str)] = &[
    (StepCap, "step-cap", "a game is cut off after two steps per cell, forgetting the way back"),
    (BounceLog, "short-bounce-log", "bounces are logged in an array of 100 × 100 entries"),
    (FourBlackHoles, "four-black-holes", "the list of black holes has no room for the fifth"),
    (OriginWormhole, "origin-wormhole", "a twin at (0, 0) is taken to mean that there is none"),
    (WarpFlag, "warp-flag", "the guard against warping back also skips a wormhole one step on"),
    (WormholeRevisit, "wormhole-revisit", "entering a wormhole twice is taken for an endless loop"),
    (StaleTwin, "stale-twin", "twins are cached by cell and number, and kept between cases"),
    (RunStarts, "run-starts-only", "the ball is launched only from the back of an empty run"),
];

/// No sound game is this long: it enters each cell, the wall included, once per heading at most.
const STEP_LIMIT: usize = 4 * 102 * 102;

pub fn engines() -> impl Iterator<Item = Engine<Pinball>> {
    FAULTS.iter().map(|&(fault, name, mistake)| {
        Engine::new(name, Role::Planted(mistake), move || Faulty { fault, twins: HashMap::new() })
    })
}

struct Faulty {
    fault: Fault,
    /// The twin of each wormhole, by its cell and number.
    twins: HashMap<(Cell, i8), Cell>,
}

impl RunningEngine<Pinball> for Faulty {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let grid = Pinball::grid(table);
        if self.fault != StaleTwin {
            self.twins.clear();
        }
        for cell in grid.cells().filter(|&cell| WORMHOLES.contains(&grid[cell])) {
            self.twins.entry((cell, grid[cell])).or_insert_with(|| spec::twin(&grid, cell));
        }
        let room = if self.fault == FourBlackHoles { 4 } else { usize::MAX };
        let black_holes: Vec<_> =
            grid.cells().filter(|&cell| grid[cell] == BLACK_HOLE).take(room).collect();
        let launches = spec::launches(&grid).filter(|&((row, column), (down, right))| {
            self.fault != RunStarts || grid.get((row - down, column - right)) != Some(0)
        });
        let scores =
            launches.map(|(start, heading)| self.launch(&grid, &black_holes, start, heading));
        Solved::answer(scores.max().unwrap_or(0))
    }
}

impl Faulty {
    fn launch(&self, grid: &Grid, black_holes: &[Cell], start: Cell, mut heading: Heading) -> i64 {
        let (mut cell, mut score, mut last_warp) = (start, 0, None);
        let mut entered = Vec::new();
        for step in 0..STEP_LIMIT {
            cell = (cell.0 + heading.0, cell.1 + heading.1);
            if cell == start || self.fault == StepCap && step == 2 * grid.values().len() {
                return score;
            }
            match grid.get(cell).unwrap_or(SQUARE) {
                BLACK_HOLE if black_holes.contains(&cell) => return score,
                BLACK_HOLE | 0 => {}
                number @ 6.. => {
                    if self.fault == WormholeRevisit {
                        if entered.contains(&cell) {
                            return score;
                        }
                        entered.push(cell);
                    }
                    let twin = self.twins[&(cell, number)];
                    let ignored = match self.fault {
                        OriginWormhole => twin == (0, 0),
                        WarpFlag => last_warp.is_some_and(|last| last + 1 == step),
                        _ => false,
                    };
                    if !ignored {
                        (cell, last_warp) = (twin, Some(step));
                    }
                }
                block => {
                    assert!(self.fault != BounceLog || score < 100 * 100, "index out of bounds");
                    (heading, score) = (spec::bounce(block, heading), score + 1);
                }
            }
        }
        panic!("step limit");
    }
}
