//! What a back end provides, and the portable one.

use super::mask::Mask;
use super::powers::Powers;

/// The operations that depend on the instruction set.
pub trait Kernel: Copy {
    /// Runs `work` compiled for this back end. Only code inlined into `work` benefits.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// The cells that are hit in the end, empty or not, when these are. What the `spent` bombs hit
    /// is among them already.
    fn chain(self, powers: &Powers, hit: Mask, spent: Mask) -> Mask;

    /// The bricks in `keep` once they have fallen.
    fn fall(self, powers: &Powers, keep: Mask) -> Powers;
}

/// Plain integer code for any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn chain(self, powers: &Powers, mut hit: Mask, mut spent: Mask) -> Mask {
        let (bombs, long, strong) = (powers.above(1), powers.above(2), powers.above(3));
        // Shifts carry a blast two cells each way. A short step costs half as much, and does most of the work.
        loop {
            hit = hit | (hit & bombs).neighbours(1);
            let lit = hit & bombs;
            hit = hit | lit.neighbours(1) | (lit & long).neighbours(2);
            if strong.is_empty() && !(hit & bombs & !lit).is_empty() {
                continue;
            }
            // Only the strong bombs need a cross of their own.
            let wave = hit & strong & !spent;
            if (hit & bombs & !lit | wave).is_empty() {
                return hit;
            }
            spent = spent | wave;
            wave.for_each(
                #[inline(always)]
                |column, level| hit = hit | Mask::cross(column, level, powers.at(column, level)),
            );
        }
    }

    #[inline(always)]
    fn fall(self, powers: &Powers, keep: Mask) -> Powers {
        let mut fallen = Powers(powers.0.map(|ones| ones & keep));
        for column in keep.unsettled().columns() {
            // The column's four digits fall side by side in one word.
            let word = powers.0.iter().rfold(0, |word, it| word << 16 | u64::from(it.lane(column)));
            let word = compact(word, keep.lane(column));
            for (digit, ones) in fallen.0.iter_mut().enumerate() {
                ones.set_lane(column, (word >> (16 * digit)) as u16);
            }
        }
        fallen
    }
}

/// Packs the bits that are set in `keep` at the low end of each 16-bit lane, in order.
#[inline(always)]
fn compact(lanes: u64, keep: u16) -> u64 {
    // Whole runs of kept bits move at once; a blast seldom leaves more than two.
    let (mut keep, mut packed, mut filled) = (u64::from(keep), 0, 0);
    while keep != 0 {
        let (gap, rest) = (keep.trailing_zeros(), keep & (keep + (keep & keep.wrapping_neg())));
        packed |= (lanes & ((keep ^ rest) * 0x0001_0001_0001_0001)) >> (gap - filled);
        filled += (keep >> gap).trailing_ones();
        keep = rest;
    }
    packed
}
