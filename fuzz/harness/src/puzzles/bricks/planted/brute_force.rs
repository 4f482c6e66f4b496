//! A plain solver with a switch for each mistake.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault};

use banrye_core::bricks::Board;
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};
use xxhash_rust::xxh64::Xxh64;

use crate::puzzle::engine::{Engine, Role, RunningEngine, Solved};
use crate::{Bricks, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    NoBricks,
    LeftoverShots,
    SmallQueue,
    LateGravity,
    ReadBeforeCheck,
    GapStopsBlast,
    StaleRows,
    LaneOverflow,
    TrustedHash,
    KeyWithoutShots,
    UnsoundBound,
    AscendingColumns,
    TwinColumns,
    ShallowDigs,
    NarrowCounter,
}

use Fault::*;

const FAULTS: &[(Fault, &str, &str)] = &[
    (NoBricks, "no-bricks", "the minimum is never updated when no shot can be fired"),
    (LeftoverShots, "leftover-shots", "leftover shots are subtracted from the count"),
    (SmallQueue, "small-queue", "the blast queue has a small fixed size"),
    (LateGravity, "late-gravity", "bricks fall only after the last shot"),
    (ReadBeforeCheck, "read-before-check", "a cell is read before its range check"),
    (GapStopsBlast, "gap-stops-blast", "a blast stops at an empty cell"),
    (StaleRows, "stale-rows", "the count includes a row left by an earlier, taller case"),
    (LaneOverflow, "lane-overflow", "a blast misses the top cell of a column of 15"),
    (
        TrustedHash,
        "trusted-hash",
        "a position is skipped on its slot in a table of 1,024, without comparing boards",
    ),
    (
        KeyWithoutShots,
        "key-without-shots",
        "a position is skipped though it now has more shots left",
    ),
    (UnsoundBound, "unsound-bound", "the search assumes that a shot removes at most 23 bricks"),
    (AscendingColumns, "ascending-columns", "shots are tried from left to right only"),
    (TwinColumns, "twin-columns", "a column equal to its neighbour is skipped"),
    (ShallowDigs, "shallow-digs", "the search never digs through two 1s to reach a stronger brick"),
    (NarrowCounter, "narrow-brick-counter", "bricks are counted in a signed byte"),
];

pub fn engines() -> impl Iterator<Item = Engine<Bricks>> {
    FAULTS.iter().map(|&(fault, name, mistake)| {
        Engine::new(name, Role::Planted(mistake), move || Faulty {
            fault,
            best: 0,
            seen: HashSet::new(),
            previous: None,
        })
    })
}

struct Faulty {
    fault: Fault,
    best: i64,
    seen: HashSet<u64>,
    previous: Option<Grid>,
}

impl RunningEngine<Bricks> for Faulty {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        let grid = Bricks::grid(board);
        self.best = i32::MAX.into();
        self.seen.clear();
        if self.fault != NoBricks || spec::count(&grid) > 0 {
            self.search(&grid, board.shots(), 0);
        }
        let below = (grid.height(), 0);
        let stale = self.previous.replace(grid).and_then(|previous| previous.get(below));
        Solved::answer(
            self.best + i64::from(self.fault == StaleRows && stale.is_some_and(|power| power != 0)),
        )
    }
}

impl Faulty {
    fn search(&mut self, grid: &Grid, shots: usize, last_column: i32) {
        let count = spec::count(grid) as i64;
        if shots == 0 || count == 0 {
            let count = match self.fault {
                LeftoverShots => count - shots as i64,
                NarrowCounter => (count as i8).into(),
                _ => count,
            };
            self.best = self.best.min(count);
            return;
        }
        if self.fault == UnsoundBound && count - 23 * shots as i64 >= self.best
            || self.skips(grid, shots)
        {
            return;
        }
        for column in if self.fault == AscendingColumns { last_column } else { 0 }..grid.width() {
            let is_twin = || {
                (0..grid.height())
                    .all(|row| grid.get((row, column - 1)) == Some(grid[(row, column)]))
            };
            let is_deep_dig = || {
                let top = spec::top_brick(grid, column);
                top.is_some_and(|(row, _)| {
                    [row, row + 1].map(|row| grid.get((row, column))) == [Some(1); 2]
                })
            };
            if self.fault == ShallowDigs && is_deep_dig() {
                self.best = self.best.min((count - shots as i64).max(0));
                continue;
            }
            if self.fault == TwinColumns && is_twin() {
                continue;
            }
            let mut next = grid.clone();
            if let Some(top) = spec::top_brick(grid, column) {
                self.blast(&mut next, top);
            }
            if self.fault != LateGravity {
                spec::fall(&mut next);
            }
            self.search(&next, shots - 1, column);
        }
    }

    fn skips(&mut self, grid: &Grid, shots: usize) -> bool {
        let hasher = BuildHasherDefault::<Xxh64>::default();
        match self.fault {
            TrustedHash => !self.seen.insert(hasher.hash_one((grid, shots)) % 1024),
            KeyWithoutShots => !self.seen.insert(hasher.hash_one(grid)),
            _ => false,
        }
    }

    fn blast(&self, grid: &mut Grid, top: Cell) {
        let before = (self.fault == GapStopsBlast).then(|| grid.clone());
        let mut queue = vec![(top, std::mem::take(&mut grid[top]))];
        let mut next = 0;
        while let Some(&((row, column), power)) = queue.get(next) {
            next += 1;
            for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                for distance in 1..i32::from(power) {
                    let cell = (row + down * distance, column + right * distance);
                    assert!(self.fault != ReadBeforeCheck || cell.0 < 15, "index out of bounds");
                    if before.as_ref().is_some_and(|before| before.get(cell) == Some(0)) {
                        break;
                    }
                    let overflows =
                        self.fault == LaneOverflow && grid.height() == 15 && cell.0 == 0;
                    if grid.get(cell).is_some_and(|power| power != 0) && !overflows {
                        let power = std::mem::take(&mut grid[cell]);
                        if self.fault != SmallQueue || queue.len() < 100 {
                            queue.push((cell, power));
                        }
                    }
                }
            }
        }
    }
}
