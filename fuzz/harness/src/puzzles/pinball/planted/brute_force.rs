//! A plain solver with a switch for each mistake.

use std::collections::HashSet;

use banrye_core::pinball::Table;
use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Heading, SQUARE};
use banrye_reference::{Cell, Grid};

use crate::puzzle::engine::{Engine, Role, RunningEngine, Solved};
use crate::{Pinball, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    StaleBlackHole,
    SharedMarks,
    WormholesInLine,
    NeverAtWall,
    DeepRecursion,
    NoEmptyCell,
    CrossingIgnored,
    LoopsSkipped,
    WormholeTen,
    BlackHoleBounces,
    NarrowScore,
    NarrowColumn,
    UnsoundEarlyExit,
}

use Fault::*;

const FAULTS: &[(Fault, &str, &str)] = &[
    (
        StaleBlackHole,
        "stale-black-hole",
        "a black hole left by an earlier, larger case is met where the wall now is",
    ),
    (SharedMarks, "shared-marks", "visited marks are shared between starts"),
    (
        WormholesInLine,
        "wormholes-in-line",
        "a wormhole's twin is missed when the two share a row or column",
    ),
    (NeverAtWall, "never-at-wall", "the ball is never launched straight at a wall"),
    (DeepRecursion, "deep-recursion", "each step recurses, and a long path overflows the stack"),
    (
        NoEmptyCell,
        "no-empty-cell",
        "the maximum keeps its starting value when there is no empty cell",
    ),
    (
        CrossingIgnored,
        "crossing-ignored",
        "the game goes on when the ball crosses its start from the side",
    ),
    (
        LoopsSkipped,
        "loops-skipped",
        "tracks are walked from their ends, so closed loops are missed",
    ),
    (WormholeTen, "wormhole-ten", "wormhole 10 is taken for an empty cell"),
    (BlackHoleBounces, "black-hole-bounces", "a black hole sends the ball back like a wall"),
    (NarrowScore, "narrow-score", "the score is kept in a byte"),
    (
        NarrowColumn,
        "narrow-row-mask",
        "starts are kept in a 64-bit mask per row, so columns past 64 have none",
    ),
    (
        UnsoundEarlyExit,
        "unsound-early-exit",
        "the search stops once the score exceeds the number of blocks",
    ),
];

/// Python's default limit.
const RECURSION_LIMIT: usize = 1000;

pub fn engines() -> impl Iterator<Item = Engine<Pinball>> {
    FAULTS.iter().map(|&(fault, name, mistake)| {
        Engine::new(name, Role::Planted(mistake), move || Faulty {
            fault,
            black_holes: Vec::new(),
            marks: HashSet::new(),
        })
    })
}

struct Faulty {
    fault: Fault,
    /// Those of earlier cases that no later case has overwritten.
    black_holes: Vec<Cell>,
    marks: HashSet<(Cell, Heading)>,
}

impl RunningEngine<Pinball> for Faulty {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let grid = Pinball::grid(table);
        self.black_holes.retain(|&cell| !grid.contains(cell));
        self.black_holes.extend(grid.cells().filter(|&cell| grid[cell] == BLACK_HOLE));
        self.marks.clear();
        let blocks =
            grid.values().iter().filter(|value| (1..=SQUARE).contains(value)).count() as i64;
        let mut best = if self.fault == NoEmptyCell { -1 } else { 0 };
        for (start, heading) in spec::launches(&grid) {
            let skipped = match self.fault {
                NeverAtWall => !grid.contains((start.0 + heading.0, start.1 + heading.1)),
                NarrowColumn => start.1 >= 64,
                UnsoundEarlyExit => best > blocks,
                _ => false,
            };
            if !skipped {
                let score = self.launch(&grid, start, heading);
                best =
                    best.max(if self.fault == NarrowScore { (score as u8).into() } else { score });
            }
        }
        Solved::answer(best)
    }
}

impl Faulty {
    fn launch(&mut self, grid: &Grid, start: Cell, first_heading: Heading) -> i64 {
        let (mut cell, mut heading, mut score, mut steps) = (start, first_heading, 0, 0);
        loop {
            if self.fault == SharedMarks && !self.marks.insert((cell, heading)) {
                return score;
            }
            steps += 1;
            assert!(self.fault != DeepRecursion || steps < RECURSION_LIMIT, "recursion limit");
            cell = (cell.0 + heading.0, cell.1 + heading.1);
            let from_side = (heading.0 == 0) != (first_heading.0 == 0);
            if cell == start && !(self.fault == CrossingIgnored && from_side) {
                return if self.fault == LoopsSkipped && heading == first_heading {
                    0
                } else {
                    score
                };
            }
            let stale = || self.fault == StaleBlackHole && self.black_holes.contains(&cell);
            match grid.get(cell).unwrap_or_else(|| if stale() { BLACK_HOLE } else { SQUARE }) {
                BLACK_HOLE if self.fault != BlackHoleBounces => return score,
                0 => {}
                10 if self.fault == WormholeTen => {}
                6.. => {
                    let twin = spec::twin(grid, cell);
                    if self.fault != WormholesInLine || twin.0 != cell.0 && twin.1 != cell.1 {
                        cell = twin;
                    }
                }
                block => (heading, score) = (spec::bounce(block, heading), score + 1),
            }
        }
    }
}
