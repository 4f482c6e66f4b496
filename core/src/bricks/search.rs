//! The search over shots.
//!
//! The plain algorithm tries every column for every shot, which is up to 12⁴ plays:
//!
//! ```text
//! fewest(board, shots):
//!     if shots is 0: return the bricks on the board
//!     return the least, over the columns, of fewest(the board after that shot, shots - 1)
//! ```
//!
//! This one gives the same answer from about fifty positions, by five rules. Each is proved where
//! it is applied.
//!
//! 1. On a settled board a shot at a 1 only *digs*: it removes that brick and moves no other. So the
//!    search fires whole *strikes*, each digging down a column to its first bomb and setting it off.
//!    Shots that are left over remove one brick each. See [`Search::explore`].
//! 2. Strikes that share no column give the same board in either order. See [`Strikes::after`].
//! 3. Of strikes that destroy the same bricks, one is enough. See [`Strikes::has_better_twin`].
//! 4. The strikes that end a play are bounded all at once. See [`Search::finish`].
//! 5. In a long search, a position that comes up again is skipped. See [`Search::is_new`].
//!
//! Take three shots at this board, which the plain algorithm plays in 216 ways:
//!
//! ```text
//!     a b c d e f
//!     . . . . . 1
//!     2 2 1 . 1 2
//!     1 1 1 1 1 1
//! ```
//!
//! There are three strikes: `a` and `b` for one shot each, and `f` for two. The bombs of `a` and `b`
//! set each other off and destroy the same five bricks, so only `a` is followed up. After it, `f`
//! takes the last two shots and destroys four. `f` shares no column with `a`, so `f` and then `a` is
//! not tried. Three of the twelve bricks are left.

use super::columns::Columns;
use super::kernel::Kernel;
use super::mask::Mask;
use super::position::{Position, Strike};
use super::visited::Visited;
use super::{Board, MAX_SHOTS, MAX_WIDTH};

/// In a search of so few positions, looking for repeats costs more than it saves.
const SHORT_SEARCH: u32 = 64;

/// The best play on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    remaining: u32,
    columns: [usize; MAX_SHOTS],
    shots: usize,
}

impl Solution {
    /// The answer: the fewest bricks that can be left.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    /// The column of each shot, counted from 0.
    pub fn columns(&self) -> &[usize] {
        &self.columns[..self.shots]
    }
}

#[inline(always)]
pub fn solve(kernel: impl Kernel, board: &Board, visited: &mut Visited) -> Solution {
    visited.clear();
    let (position, shots) = (Position::new(board), board.shots());
    let mut search = Search {
        kernel,
        positions: 0,
        visited,
        shots,
        columns: [0; MAX_SHOTS],
        best: Best { remaining: u32::MAX, ..Best::default() },
    };
    if position.bricks.is_settled() {
        search.offer(position.bricks, 0);
        search.explore(&position, 0, &mut Strikes::default());
    } else {
        // With floating bricks any first shot, even a miss, moves others. After it all have settled.
        for column in 0..board.width() {
            let settled = position.after_shot(kernel, column);
            search.aim(0, column);
            search.offer(settled.bricks, 1);
            if shots > 1 && search.is_new(&settled, 1) {
                search.explore(&settled, 1, &mut Strikes::default());
            }
        }
    }
    search.best.solution(shots)
}

struct Search<'s, K> {
    kernel: K,
    /// How many it has come to.
    positions: u32,
    visited: &'s mut Visited,
    shots: usize,
    /// The shots that lead to the current position.
    columns: [u8; MAX_SHOTS],
    best: Best,
}

/// What is known of the strikes in one position, much of it handed down from the last.
#[derive(Clone, Copy, Default)]
struct Strikes {
    /// By column, as in [`Strike`].
    destroyed: [Mask; MAX_WIDTH],
    shots: [u8; MAX_WIDTH],
    /// For each, the columns in which it destroys something.
    footprints: [Columns; MAX_WIDTH],
    /// The columns whose entries hold for this position.
    known: Columns,
    /// Those that lead to a position that is explored anyway, by a twin or in another order.
    repeats: Columns,
}

impl Strikes {
    /// What still holds after the strike in `column`.
    ///
    /// Two strikes that destroy nothing in a common column do not affect each other, and give the
    /// same board in either order. One may sweep over the other's columns, but only through empty
    /// cells, and on a settled board nothing ever falls into those.
    #[inline(always)]
    fn after(&self, column: usize) -> Self {
        let affected = self.footprints[column].overlapping(&self.footprints);
        Self {
            known: self.known.without(affected),
            repeats: self.repeats.without(affected),
            ..*self
        }
    }

    /// Whether one of `others` leaves the very same board, for fewer shots or from further left.
    ///
    /// Bombs that set each other off are common, and any one of them starts the whole chain. Only
    /// the cheapest needs following up, since a spare shot never does harm.
    #[inline(always)]
    fn has_better_twin(&self, column: usize, others: Columns) -> bool {
        let alike = self.footprints[column].alike(&self.footprints).without(Columns(1 << column));
        others.common(alike).any(|other| {
            (self.shots[other], other) < (self.shots[column], column)
                && self.destroyed[other].is_same(self.destroyed[column])
        })
    }
}

impl<K: Kernel> Search<'_, K> {
    /// Tries each strike that the shots left can pay for.
    ///
    /// Digs before a strike in another column need no trying. Such a dig can wait: the 1 passes
    /// no blast on and holds nothing up, so later it is either still on top or already gone.
    fn explore(&mut self, position: &Position, fired: usize, strikes: &mut Strikes) {
        self.kernel.enter(
            #[inline(always)]
            || {
                let within = |shots: usize| position.strikes_within(shots).without(strikes.repeats);
                let (affordable, with_shots_to_spare) =
                    (within(self.shots - fired), within(self.shots - fired - 1));
                let last = affordable.without(with_shots_to_spare).without(strikes.known);
                for column in affordable.without(last) {
                    if !strikes.known.contains(column) {
                        let Strike { shots, destroyed } = position.strike(self.kernel, column);
                        (strikes.shots[column], strikes.destroyed[column]) =
                            (shots as u8, destroyed);
                        strikes.footprints[column] = destroyed.columns();
                        strikes.known.insert(column);
                    }
                    let (shots, destroyed) =
                        (usize::from(strikes.shots[column]), strikes.destroyed[column]);
                    self.aim(fired, column);
                    self.offer(position.bricks & !destroyed, fired + shots);
                    if self.best.remaining == 0 {
                        return;
                    }
                }
                for column in with_shots_to_spare {
                    if strikes.has_better_twin(column, with_shots_to_spare) {
                        strikes.repeats.insert(column);
                        continue;
                    }
                    let (shots, destroyed) =
                        (usize::from(strikes.shots[column]), strikes.destroyed[column]);
                    let next = position.without(self.kernel, destroyed);
                    if self.is_new(&next, fired + shots) {
                        self.aim(fired, column);
                        if fired + shots + 1 == self.shots {
                            self.last_shot(&next, strikes, column);
                        } else {
                            self.explore(&next, fired + shots, &mut strikes.after(column));
                        }
                    }
                    strikes.repeats.insert(column);
                    if self.best.remaining == 0 {
                        return;
                    }
                }
                self.finish(position, fired, last);
            },
        );
    }

    /// As [`explore`](Self::explore) with one shot left after the strike in `column`. Two positions in
    /// three are such, and need no copy of what is known.
    #[inline(always)]
    fn last_shot(&mut self, position: &Position, before: &Strikes, column: usize) {
        let affected = before.footprints[column].overlapping(&before.footprints);
        let open = position.strikes_within(1).without(before.repeats.without(affected));
        let known = open.common(before.known).without(affected);
        for column in known {
            self.aim(self.shots - 1, column);
            self.offer(position.bricks & !before.destroyed[column], self.shots);
        }
        self.finish(position, self.shots - 1, open.without(known));
    }

    /// Tries the strikes that take every shot left, unless none of them can beat the best play.
    ///
    /// A strike hits no cell that all of them together do not. So one chain, lit in all their
    /// columns at once, is a bound on each, and most often the only one that is needed.
    #[inline(always)]
    fn finish(&mut self, position: &Position, fired: usize, mut columns: Columns) {
        // In each of the columns, the bricks to dig through and the bomb below them.
        let fuses = position.bricks.topmost(self.shots - fired);
        // What the last bound hit, and no strike since has. The next bound would hit that too, so it is
        // not worked out while this alone beats the best play.
        let mut sure = Mask::default();
        loop {
            let lit = fuses & Mask::of_columns(columns);
            let Some(column) = columns.next() else { return };
            let can_beat =
                |destroyed: Mask| (position.bricks & !destroyed).count() < self.best.remaining;
            if columns.is_empty() || !can_beat(sure) {
                sure = self.kernel.chain(&position.powers, lit, Mask::default());
                if !can_beat(sure) {
                    return;
                }
            }
            let destroyed = if columns.is_empty() {
                sure
            } else {
                position.strike(self.kernel, column).destroyed
            };
            self.aim(fired, column);
            self.offer(position.bricks & !destroyed, self.shots);
            // A strike that destroys another's whole fuse destroys all that the other would.
            columns = columns.common((fuses & !destroyed).columns());
            sure = sure & !destroyed;
        }
    }

    /// False only if the position was explored before, with at least as many shots left.
    ///
    /// Every play from it was then offered, or one as good: a strike that was skipped as a repeat had been
    /// followed up before, or has a twin that was not skipped. And a spare shot never does harm.
    #[inline(always)]
    fn is_new(&mut self, position: &Position, fired: usize) -> bool {
        self.positions += 1;
        self.positions <= SHORT_SEARCH || self.visited.insert(&position.powers, self.shots - fired)
    }

    /// Points every shot after the first `fired` at a column.
    #[inline(always)]
    fn aim(&mut self, fired: usize, column: usize) {
        self.columns =
            std::array::from_fn(
                |shot| if shot < fired { self.columns[shot] } else { column as u8 },
            );
    }

    /// Considers ending here. Each shot left over removes one more brick, while there are any.
    #[inline(always)]
    fn offer(&mut self, bricks: Mask, fired: usize) {
        let remaining = bricks.count().saturating_sub((self.shots - fired) as u32);
        if remaining < self.best.remaining {
            self.best = Best { remaining, columns: self.columns, fired, bricks };
        }
    }
}

#[derive(Default)]
struct Best {
    remaining: u32,
    columns: [u8; MAX_SHOTS],
    /// The shots that went into strikes, and the bricks that those left.
    fired: usize,
    bricks: Mask,
}

impl Best {
    /// Aims the leftover shots, at most as many at a column as it has bricks.
    #[inline(always)]
    fn solution(mut self, shots: usize) -> Solution {
        let targets = self.bricks.columns().flat_map(|column| {
            std::iter::repeat_n(column, self.bricks.lane(column).count_ones() as usize)
        });
        for (shot, column) in (self.fired..shots).zip(targets) {
            self.columns[shot] = column as u8;
        }
        Solution { remaining: self.remaining, columns: self.columns.map(usize::from), shots }
    }
}
