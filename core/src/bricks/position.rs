//! The bitboard, and what one shot does to it.

use super::columns::Columns;
use super::kernel::{Kernel, NIBBLE_ONES};
use super::mask::Mask;
use super::{Board, MAX_WIDTH};

/// The bricks at one moment.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// Each column's powers, a nibble per cell, the bottom cell lowest.
    powers: [u64; MAX_WIDTH],
    pub bricks: Mask,
    /// The bricks of power 2 or more: the only ones that pass a blast on.
    bombs: Mask,
    /// The bombs of power 3 or more, which reach two cells.
    long: Mask,
    /// The bombs of power 4 or more, which reach further than a flood's step.
    strong: Mask,
}

/// Digging down a column to its top bomb, and setting that off.
#[derive(Clone, Copy, Default)]
pub struct Strike {
    pub shots: usize,
    pub destroyed: Mask,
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

    /// The position after one shot, on any board.
    #[inline(always)]
    pub fn after_shot(&self, kernel: impl Kernel, column: usize) -> Self {
        let top = self.bricks.lane(column).checked_ilog2();
        let destroyed = top.map_or(
            Mask::default(),
            #[inline(always)]
            |level| self.blast(kernel, column, level as usize),
        );
        self.without(kernel, destroyed, Columns::ALL)
    }

    /// The columns of a settled board in which `shots` shots can reach a bomb.
    #[inline(always)]
    pub fn strikes_within(&self, shots: usize) -> Columns {
        (self.bombs & self.bricks.topmost(shots)).columns()
    }

    #[inline(always)]
    pub fn strike(&self, kernel: impl Kernel, column: usize) -> Strike {
        let level = self.bombs.lane(column).ilog2() as usize;
        let shots = (self.bricks.lane(column) >> level).count_ones() as usize;
        Strike {
            shots,
            destroyed: (self.blast(kernel, column, level) | Mask::upwards(column, level))
                & self.bricks,
        }
    }

    /// The cells that are hit, empty or not, when this one is.
    #[inline(always)]
    fn blast(&self, kernel: impl Kernel, column: usize, level: usize) -> Mask {
        let hit = Mask::cross(column, level, self.power(column, level));
        self.chain(kernel, hit, Mask::cross(column, level, 1))
    }

    /// The cells that are hit in the end, when these are. The `spent` bombs have gone off already.
    #[inline(always)]
    pub fn chain(&self, kernel: impl Kernel, mut hit: Mask, mut spent: Mask) -> Mask {
        loop {
            // The flood covers two cells each way. Only the strong bombs need a cross of their own.
            hit = kernel.flood(hit, self.bombs, self.long);
            let wave = hit & self.strong & !spent;
            if wave.is_empty() {
                return hit;
            }
            spent = spent | wave;
            wave.for_each(
                #[inline(always)]
                |column, level| hit = hit | Mask::cross(column, level, self.power(column, level)),
            );
        }
    }

    /// The position once `destroyed` is gone and the bricks of the `falling` columns have fallen.
    #[inline(always)]
    pub fn without(&self, kernel: impl Kernel, destroyed: Mask, falling: Columns) -> Self {
        let (keep, mut next) = (self.bricks & !destroyed, *self);
        for column in falling {
            next.set_column(kernel, column, kernel.compact(self.powers[column], keep.lane(column)));
        }
        next
    }

    #[inline(always)]
    fn set_column(&mut self, kernel: impl Kernel, column: usize, powers: u64) {
        let above_one = (powers >> 1 | powers >> 2 | powers >> 3) & NIBBLE_ONES;
        let above_two = (powers & powers >> 1 | powers >> 2 | powers >> 3) & NIBBLE_ONES;
        self.powers[column] = powers;
        self.strong.set_lane(column, kernel.gather((powers >> 2 | powers >> 3) & NIBBLE_ONES));
        self.long.set_lane(column, kernel.gather(above_two));
        self.bombs.set_lane(column, kernel.gather(above_one));
        self.bricks.set_lane(column, kernel.gather(above_one | powers & NIBBLE_ONES));
    }
}
