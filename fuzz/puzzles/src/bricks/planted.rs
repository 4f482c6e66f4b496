//! A plain solver with a switch for each mistake.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault};

use banrye_core::bricks::Board;
use banrye_harness::{Engine, Role, Rules, RunningEngine, Solved};
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};
use strum::{EnumMessage, IntoEnumIterator};
use xxhash_rust::xxh64::Xxh64;

use crate::Bricks;

/// Each one's name is its engine's. `check` shows its message to users as their likely mistake.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter, EnumMessage, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Mistake {
    #[strum(message = "the minimum is never updated when no shot can be fired")]
    NoBricks,
    #[strum(message = "leftover shots are subtracted from the count")]
    LeftoverShots,
    #[strum(message = "the blast queue has a small fixed size")]
    SmallQueue,
    #[strum(message = "bricks fall only after the last shot")]
    LateGravity,
    #[strum(message = "a cell is read before its range check")]
    ReadBeforeCheck,
    #[strum(message = "a blast stops at an empty cell")]
    GapStopsBlast,
    #[strum(message = "the count includes a row left by an earlier, taller case")]
    StaleRows,
    #[strum(message = "a blast misses the top cell of a column of 15")]
    LaneOverflow,
    #[strum(
        message = "a position is skipped on its slot in a table of 1,024, without comparing boards"
    )]
    TrustedHash,
    #[strum(message = "a position is skipped though it now has more shots left")]
    KeyWithoutShots,
    #[strum(message = "the search assumes that a shot removes at most 23 bricks")]
    UnsoundBound,
    #[strum(message = "shots are tried from left to right only")]
    AscendingColumns,
    #[strum(message = "a column equal to its neighbour is skipped")]
    TwinColumns,
    #[strum(message = "the search never digs through two 1s to reach a stronger brick")]
    ShallowDigs,
    #[strum(message = "bricks are counted in a signed byte")]
    NarrowBrickCounter,
    #[strum(message = "a position searched in an earlier case is skipped")]
    UnclearedSeen,
    #[strum(message = "a position's key has 3 bits per cell, so 9 is 1 and 8 is 0")]
    ThreeBitKey,
    #[strum(message = "only the six most destructive shots are followed up")]
    BestSixShots,
    #[strum(message = "shots over 8 columns apart are tried in one order")]
    DistantShotsCommute,
    #[strum(message = "bricks fall only within 8 columns of the shot")]
    NearbyGravity,
    #[strum(message = "a brick skips its row if a stronger one has already swept it")]
    SweptRow,
    #[strum(message = "a chain is assumed to end within W + H waves")]
    WaveLimit,
    #[strum(message = "hit marks hold the blast's number in a byte, which wraps")]
    WrappingStamp,
    #[strum(message = "the blast recurses into empty cells, and overflows the stack")]
    UnguardedMakeMap,
}
use Mistake::*;

/// How far the strongest brick reaches.
const REACH: i32 = 8;
/// Stands in for the stack. A sound blast nests once per brick at most.
const DEPTH_LIMIT: usize = 1000;

pub fn engines() -> Vec<Engine<Bricks>> {
    let engine = |mistake: Mistake| {
        let role = Role::Planted(mistake.get_message().expect("each has one"));
        Engine::new(mistake.into(), role, move || {
            let (best, seen, previous, stamp, stamps) = Default::default();
            Mistaken { mistake, best, seen, previous, stamp, stamps }
        })
    };
    Mistake::iter().map(engine).collect()
}

struct Mistaken {
    mistake: Mistake,
    best: i64,
    /// The keys of the positions that were searched.
    seen: HashSet<u64>,
    previous: Option<Grid>,
    /// The number of the current blast.
    stamp: u8,
    /// The number of the last blast to hit each cell.
    stamps: [[Option<u8>; 12]; 15],
}

impl RunningEngine<Bricks> for Mistaken {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        let grid = Bricks::grid(board);
        self.best = i32::MAX.into();
        if self.mistake != UnclearedSeen {
            self.seen.clear();
        }
        if self.mistake != NoBricks || spec::count(&grid) > 0 {
            self.search(&grid, board.shots(), 0);
        }
        let below = (grid.height(), 0);
        let stale = self.previous.replace(grid).and_then(|previous| previous.get(below));
        Solved::answer(self.best + i64::from(self.mistake == StaleRows && stale > Some(0)))
    }
}

impl Mistaken {
    fn search(&mut self, grid: &Grid, shots: usize, last_column: i32) {
        let count = spec::count(grid) as i64;
        if shots == 0 || count == 0 {
            let count = match self.mistake {
                LeftoverShots => count - shots as i64,
                NarrowBrickCounter => (count as i8).into(),
                _ => count,
            };
            self.best = self.best.min(count);
            return;
        } else if self.skips(grid, count, shots) {
            return;
        }
        let first = match self.mistake {
            AscendingColumns => last_column,
            DistantShotsCommute => (last_column - REACH).max(0),
            _ => 0,
        };
        let mut moves = Vec::new();
        for column in first..grid.width() {
            let is_twin = |row: i32| grid.get((row, column - 1)) == Some(grid[(row, column)]);
            let is_deep_dig =
                |(row, _): Cell| [row, row + 1].map(|row| grid.get((row, column))) == [Some(1); 2];
            if self.mistake == ShallowDigs && spec::top_brick(grid, column).is_some_and(is_deep_dig)
            {
                self.best = self.best.min((count - shots as i64).max(0));
            } else if self.mistake != TwinColumns || !(0..grid.height()).all(is_twin) {
                moves.push((column, self.shoot(grid, column)));
            }
        }
        if self.mistake == BestSixShots {
            moves.sort_by_cached_key(|(_, next)| spec::count(next));
            moves.truncate(6);
        }
        moves.iter().for_each(|(column, next)| self.search(next, shots - 1, *column));
    }

    fn skips(&mut self, grid: &Grid, count: i64, shots: usize) -> bool {
        let hasher = BuildHasherDefault::<Xxh64>::default();
        let key = match self.mistake {
            UnsoundBound => return count - 23 * shots as i64 >= self.best,
            TrustedHash => return !self.seen.insert(hasher.hash_one((grid, shots)) % 1024),
            KeyWithoutShots => return !self.seen.insert(hasher.hash_one(grid)),
            UnclearedSeen => grid.clone(),
            ThreeBitKey => Grid::from_fn(grid.height(), grid.width(), |cell| grid[cell] & 7),
            _ => return false,
        };
        // With these two, a position that is skipped still counts as it stands.
        self.best = self.best.min(count);
        !self.seen.insert(hasher.hash_one((key, shots)))
    }

    fn shoot(&mut self, grid: &Grid, column: i32) -> Grid {
        let (mut next, top) = (grid.clone(), spec::top_brick(grid, column));
        if self.mistake == UnguardedMakeMap {
            make_map(&mut next, top.unwrap_or((grid.height(), column)), 0);
        } else if let Some(top) = top {
            self.blast(grid, &mut next, top);
        }
        let unfallen = (self.mistake == NearbyGravity).then(|| next.clone());
        if self.mistake != LateGravity {
            spec::fall(&mut next);
        }
        if let Some(unfallen) = unfallen {
            grid.cells()
                .filter(|cell| (cell.1 - column).abs() > REACH)
                .for_each(|it| next[it] = unfallen[it]);
        }
        next
    }

    fn blast(&mut self, before: &Grid, grid: &mut Grid, top: Cell) {
        let (mistake, mut strongest) = (self.mistake, [0; 15]);
        self.stamp = self.stamp.wrapping_add(1);
        let limit = if mistake == WaveLimit { grid.width() + grid.height() } else { i32::MAX };
        let (mut queue, mut next) = (vec![(top, std::mem::take(&mut grid[top]), 0)], 0);
        while let Some(&((row, column), power, wave)) = queue.get(next) {
            next += 1;
            let swept = mistake == SweptRow && strongest[row as usize] > power;
            strongest[row as usize] = power.max(strongest[row as usize]);
            let headings = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
            for (down, right) in headings.filter(|&(down, _)| wave < limit && (down != 0 || !swept))
            {
                for distance in 1..i32::from(power) {
                    let cell = (row + down * distance, column + right * distance);
                    assert!(mistake != ReadBeforeCheck || cell.0 < 15, "index out of bounds");
                    if mistake == GapStopsBlast && before.get(cell) == Some(0) {
                        break;
                    }
                    let overflows = mistake == LaneOverflow && grid.height() == 15 && cell.0 == 0;
                    if grid.get(cell) > Some(0) && !overflows && self.marks(cell) {
                        let power = std::mem::take(&mut grid[cell]);
                        if mistake != SmallQueue || queue.len() < 100 {
                            queue.push((cell, power, wave + 1));
                        }
                    }
                }
            }
        }
    }

    /// Marks the cell as hit by the current blast. False if it seems to be marked already.
    fn marks(&mut self, (row, column): Cell) -> bool {
        let stamp = &mut self.stamps[row as usize][column as usize];
        self.mistake != WrappingStamp || stamp.replace(self.stamp) != Some(self.stamp)
    }
}

/// The blog's first `makeMap`, before its author added the range check and the check for 0.
fn make_map(grid: &mut Grid, start: Cell, depth: usize) {
    assert!(depth < DEPTH_LIMIT, "stack overflow");
    let power = i32::from(grid.get(start).unwrap_or(0));
    for (down, right) in [(1, 0), (0, 1), (0, -1), (-1, 0)] {
        let (mut cell, mut reach) = (start, power);
        loop {
            if grid.contains(cell) {
                grid[cell] = 0;
            }
            reach -= 1;
            cell = (cell.0 + down, cell.1 + right);
            let Some(next) = grid.get(cell).filter(|_| reach != 0) else { break };
            reach = reach.max(next.into());
            make_map(grid, cell, depth + 1);
        }
    }
}
