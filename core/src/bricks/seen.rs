//! The positions that a search has already explored.

use super::MAX_WIDTH;

const SLOT_BITS: u32 = 10;

/// A lossy set: forgetting a position costs time, never an answer.
pub struct Seen {
    slots: Box<[Slot]>,
    search: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Slot {
    search: u64,
    shots: usize,
    powers: [u64; MAX_WIDTH],
}

impl Seen {
    pub fn new() -> Self {
        Self { slots: vec![Slot::default(); 1 << SLOT_BITS].into(), search: 0 }
    }

    pub fn clear(&mut self) {
        self.search += 1;
    }

    /// Adds a position with `shots` left, and says whether it is new.
    /// The hash only picks the slot: a hit compares the whole board.
    #[inline(always)]
    pub fn insert(&mut self, powers: &[u64; MAX_WIDTH], shots: usize) -> bool {
        let mix = |hash: u64, &column: &u64| {
            (hash.rotate_left(23) ^ column).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let index = powers.iter().fold(0, mix) >> (64 - SLOT_BITS);
        let entry = Slot { search: self.search, shots, powers: *powers };
        std::mem::replace(&mut self.slots[index as usize], entry) != entry
    }
}
