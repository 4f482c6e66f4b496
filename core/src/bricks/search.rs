//! The search over shots.

use super::kernel::Kernel;
use super::position::Position;
use super::seen::Seen;
use super::{Board, MAX_SHOTS};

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
pub fn solve(kernel: impl Kernel, seen: &mut Seen, board: &Board) -> Solution {
    seen.clear();
    let best = Solution { remaining: u32::MAX, columns: [0; MAX_SHOTS], shots: board.shots() };
    let mut search = Search { kernel, seen, width: board.width(), columns: best.columns, best };
    search.explore(&Position::new(kernel, board), 0);
    search.best
}

struct Search<'s, K> {
    kernel: K,
    seen: &'s mut Seen,
    width: usize,
    columns: [usize; MAX_SHOTS],
    best: Solution,
}

impl<K: Kernel> Search<'_, K> {
    fn explore(&mut self, position: &Position, fired: usize) {
        self.kernel.enter(
            #[inline(always)]
            || {
                let shots_left = self.best.shots - fired - 1;
                for column in 0..self.width {
                    self.columns[fired] = column;
                    let destroyed = position.blast(column);
                    let remaining = (position.bricks & !destroyed).count();
                    if shots_left > 0 && remaining > 0 {
                        let next = position.without(self.kernel, destroyed);
                        if self.seen.insert(&next.powers, shots_left) {
                            self.explore(&next, fired + 1);
                        }
                    } else if remaining < self.best.remaining {
                        self.best = Solution { remaining, columns: self.columns, ..self.best };
                    }
                    if self.best.remaining == 0 {
                        return;
                    }
                }
            },
        );
    }
}
