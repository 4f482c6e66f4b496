//! The positions that one search has explored.

use super::mask::Mask;
use super::powers::Powers;

const SLOTS: usize = 256;

/// It holds the latest position for each slot, whole, so a hash can never make two pass for one.
pub struct Visited {
    /// The shots that were left in each slot's position. 0 if it has none.
    shots: [u8; SLOTS],
    positions: [Powers; SLOTS],
}

impl Visited {
    pub fn new() -> Self {
        Self { shots: [0; SLOTS], positions: [Powers::default(); SLOTS] }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.shots = [0; SLOTS];
    }

    /// Notes a position. False if it is known with at least as many shots left.
    #[inline(always)]
    pub fn insert(&mut self, powers: &Powers, shots: usize) -> bool {
        let Mask([left, middle, right, ..]) = powers.0[0];
        let hash = (left ^ middle.rotate_left(21) ^ right.rotate_left(42))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
        let known = &mut self.positions[slot];
        if powers.is_same(known) & (usize::from(self.shots[slot]) >= shots) {
            return false;
        }
        (*known, self.shots[slot]) = (*powers, shots as u8);
        true
    }
}
