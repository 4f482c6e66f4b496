//! What a back end provides, and the portable one.

use super::mask::Mask;

/// The operations that depend on the instruction set.
pub trait Kernel: Copy {
    /// Runs `work` compiled for this back end. Only code inlined into `work` benefits.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// Adds to `hit` the cells one away from each bomb in it, and two away from each `long` one,
    /// until there are no more.
    fn flood(self, hit: Mask, bombs: Mask, long: Mask) -> Mask;

    /// Packs the nibbles of `powers` whose bits are set in `keep` at the low end, in order.
    fn compact(self, powers: u64, keep: u16) -> u64;

    /// One bit for each nibble of `flags`, whose nibbles are each 0 or 1.
    fn gather(self, flags: u64) -> u16;
}

/// The lowest bit of every nibble.
pub const NIBBLE_ONES: u64 = 0x1111_1111_1111_1111;

/// Plain integer code for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn flood(self, mut hit: Mask, bombs: Mask, long: Mask) -> Mask {
        loop {
            let lit = hit & bombs;
            hit = hit | lit.neighbours(1) | (lit & long).neighbours(2);
            if (hit & bombs & !lit).is_empty() {
                return hit;
            }
        }
    }

    #[inline(always)]
    fn compact(self, mut powers: u64, keep: u16) -> u64 {
        // Whole runs of kept nibbles move at once; a blast seldom leaves more than two.
        let (mut keep, mut packed, mut filled) = (u32::from(keep), 0, 0);
        while keep != 0 {
            let gap = keep.trailing_zeros();
            let run = (keep >> gap).trailing_ones();
            packed |= (powers >> (4 * gap) & ((1 << (4 * run)) - 1)) << filled;
            filled += 4 * run;
            keep >>= gap + run;
            powers >>= 4 * (gap + run);
        }
        packed
    }

    #[inline(always)]
    fn gather(self, flags: u64) -> u16 {
        let pairs = (flags | flags >> 3) & 0x0303_0303_0303_0303;
        let fours = (pairs | pairs >> 6) & 0x000f_000f_000f_000f;
        (fours.wrapping_mul(0x0001_0010_0100_1000) >> 48) as u16
    }
}
