//! Faults written without sight of the generators.

use std::collections::HashSet;

use banrye_core::bricks::Board;
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};

use crate::puzzle::engine::{Engine, Role, RunningEngine, Solved};
use crate::{Bricks, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    UnclearedSeen,
    ThreeBitKey,
    BestSixShots,
    DistantShots,
    NearbyGravity,
    SweptRow,
    WaveLimit,
    WrappingStamp,
}

use Fault::*;

const FAULTS: &[(Fault, &str, &str)] = &[
    (UnclearedSeen, "uncleared-seen", "a position searched in an earlier case is skipped"),
    (ThreeBitKey, "three-bit-key", "a position's key has 3 bits per cell, so 9 is 1 and 8 is 0"),
    (BestSixShots, "best-six-shots", "only the six most destructive shots are followed up"),
    (DistantShots, "distant-shots-commute", "shots over 8 columns apart are tried in one order"),
    (NearbyGravity, "nearby-gravity", "bricks fall only within 8 columns of the shot"),
    (SweptRow, "swept-row", "a brick skips its row if a stronger one has already swept it"),
    (WaveLimit, "wave-limit", "a chain is assumed to end within W + H waves"),
    (WrappingStamp, "wrapping-stamp", "hit marks hold the blast's number in a byte, which wraps"),
];

/// How far the strongest brick reaches.
const REACH: i32 = 8;

pub fn engines() -> impl Iterator<Item = Engine<Bricks>> {
    FAULTS.iter().map(|&(fault, name, mistake)| {
        Engine::new(name, Role::Planted(mistake), move || Faulty {
            fault,
            seen: HashSet::new(),
            stamp: 0,
            stamps: [[None; 12]; 15],
        })
    })
}

struct Faulty {
    fault: Fault,
    seen: HashSet<(Grid, usize)>,
    /// The number of the current blast.
    stamp: u8,
    /// The number of the last blast to hit each cell.
    stamps: [[Option<u8>; 12]; 15],
}

impl RunningEngine<Bricks> for Faulty {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        if self.fault != UnclearedSeen {
            self.seen.clear();
        }
        Solved::answer(self.search(&Bricks::grid(board), board.shots(), 0) as i64)
    }
}

impl Faulty {
    fn search(&mut self, grid: &Grid, shots: usize, last_column: i32) -> usize {
        let count = spec::count(grid);
        if shots == 0 || count == 0 || self.skips(grid, shots) {
            return count;
        }
        let first = if self.fault == DistantShots { (last_column - REACH).max(0) } else { 0 };
        let mut moves: Vec<_> =
            (first..grid.width()).map(|column| (column, self.shoot(grid, column))).collect();
        if self.fault == BestSixShots {
            moves.sort_by_cached_key(|(_, next)| spec::count(next));
            moves.truncate(6);
        }
        let results = moves.iter().map(|(column, next)| self.search(next, shots - 1, *column));
        results.fold(count, usize::min)
    }

    fn skips(&mut self, grid: &Grid, shots: usize) -> bool {
        let key = match self.fault {
            UnclearedSeen => grid.clone(),
            ThreeBitKey => Grid::from_fn(grid.height(), grid.width(), |cell| grid[cell] & 7),
            _ => return false,
        };
        !self.seen.insert((key, shots))
    }

    fn shoot(&mut self, grid: &Grid, column: i32) -> Grid {
        let mut next = grid.clone();
        if let Some(top) = spec::top_brick(grid, column) {
            self.blast(&mut next, top);
        }
        let unfallen = (self.fault == NearbyGravity).then(|| next.clone());
        spec::fall(&mut next);
        if let Some(unfallen) = unfallen {
            for cell in grid.cells().filter(|cell| (cell.1 - column).abs() > REACH) {
                next[cell] = unfallen[cell];
            }
        }
        next
    }

    fn blast(&mut self, grid: &mut Grid, top: Cell) {
        self.stamp = self.stamp.wrapping_add(1);
        let limit = if self.fault == WaveLimit { grid.width() + grid.height() } else { i32::MAX };
        let mut strongest = [0; 15];
        let mut queue = vec![(top, std::mem::take(&mut grid[top]), 0)];
        let mut next = 0;
        while let Some(&((row, column), power, wave)) = queue.get(next) {
            next += 1;
            let swept = self.fault == SweptRow && strongest[row as usize] > power;
            strongest[row as usize] = power.max(strongest[row as usize]);
            for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                if wave >= limit || swept && down == 0 {
                    break;
                }
                for distance in 1..i32::from(power) {
                    let cell = (row + down * distance, column + right * distance);
                    if grid.get(cell).is_some_and(|power| power != 0) && self.marks(cell) {
                        queue.push((cell, std::mem::take(&mut grid[cell]), wave + 1));
                    }
                }
            }
        }
    }

    /// Marks the cell as hit by the current blast. False if it seems to be marked already.
    fn marks(&mut self, (row, column): Cell) -> bool {
        let stamp = &mut self.stamps[row as usize][column as usize];
        self.fault != WrappingStamp || stamp.replace(self.stamp) != Some(self.stamp)
    }
}
