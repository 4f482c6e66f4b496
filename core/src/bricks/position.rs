//! The bitboard, and what one shot does to it.

use super::Board;
use super::columns::Columns;
use super::kernel::Kernel;
use super::mask::Mask;
use super::powers::Powers;

/// The bricks at one moment.
#[derive(Clone, Copy)]
pub struct Position {
    pub powers: Powers,
    pub bricks: Mask,
    /// The bricks of power 2 or more: the only ones that pass a blast on.
    bombs: Mask,
}

/// Digging down a column to its top bomb, and setting that off.
#[derive(Clone, Copy, Default)]
pub struct Strike {
    pub shots: usize,
    pub destroyed: Mask,
}

impl Position {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        Self::of(Powers::new(board))
    }

    #[inline(always)]
    fn of(powers: Powers) -> Self {
        Self { powers, bricks: powers.above(0), bombs: powers.above(1) }
    }

    /// The position after one shot, on any board.
    #[inline(always)]
    pub fn after_shot(&self, kernel: impl Kernel, column: usize) -> Self {
        let destroyed = match self.bricks.lane(column).checked_ilog2() {
            Some(level) => self.blast(kernel, column, level as usize),
            None => Mask::default(),
        };
        self.without(kernel, destroyed)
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
        let hit = Mask::cross(column, level, self.powers.at(column, level));
        kernel.chain(&self.powers, hit, Mask::cross(column, level, 1))
    }

    /// The position once `destroyed` is gone and the rest have fallen.
    #[inline(always)]
    pub fn without(&self, kernel: impl Kernel, destroyed: Mask) -> Self {
        Self::of(kernel.fall(&self.powers, self.bricks & !destroyed))
    }
}
