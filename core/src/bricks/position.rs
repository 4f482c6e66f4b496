//! The bitboard, and what one shot does to it.

use super::kernel::{Kernel, NIBBLE_ONES};
use super::mask::Mask;
use super::{Board, MAX_WIDTH};

/// The bricks at one moment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    /// Each column's powers, a nibble per cell, the bottom cell lowest.
    pub powers: [u64; MAX_WIDTH],
    pub bricks: Mask,
    /// The bricks of power 2 or more: the only ones that pass a blast on.
    bombs: Mask,
}

impl Position {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, board: &Board) -> Self {
        let mut columns = [0; MAX_WIDTH];
        for row in board.cells().chunks_exact(board.width()) {
            for (powers, &power) in columns.iter_mut().zip(row) {
                *powers = *powers << 4 | power as u64;
            }
        }
        let mut position = Self::default();
        for (column, powers) in columns.into_iter().enumerate() {
            position.set_column(kernel, column, powers);
        }
        position
    }

    #[inline(always)]
    pub fn power(&self, column: usize, level: usize) -> usize {
        (self.powers[column] >> (4 * level) & 0xf) as usize
    }

    /// The bricks that a shot at `column` destroys.
    #[inline(always)]
    pub fn blast(&self, column: usize) -> Mask {
        let Some(top) = self.bricks.lane(column).checked_ilog2() else { return Mask::default() };
        let mut spent = Mask::cross(column, top as usize, 1);
        let mut hit = Mask::cross(column, top as usize, self.power(column, top as usize));
        loop {
            let wave = hit & self.bombs & !spent;
            if wave.is_empty() {
                return hit & self.bricks;
            }
            spent = spent | wave;
            wave.for_each(
                #[inline(always)]
                |column, level| hit = hit | Mask::cross(column, level, self.power(column, level)),
            );
        }
    }

    /// The position once `destroyed` is gone and everything has fallen.
    #[inline(always)]
    pub fn without(&self, kernel: impl Kernel, destroyed: Mask) -> Self {
        let keep = self.bricks & !destroyed;
        let mut next = Self::default();
        for column in 0..MAX_WIDTH {
            next.set_column(kernel, column, kernel.compact(self.powers[column], keep.lane(column)));
        }
        next
    }

    #[inline(always)]
    fn set_column(&mut self, kernel: impl Kernel, column: usize, powers: u64) {
        let above_one = (powers >> 1 | powers >> 2 | powers >> 3) & NIBBLE_ONES;
        self.powers[column] = powers;
        self.bombs.set_lane(column, kernel.gather(above_one));
        self.bricks.set_lane(column, kernel.gather(above_one | powers & NIBBLE_ONES));
    }
}
