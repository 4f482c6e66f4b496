//! Turns bytes into bits, sixteen at a time.

/// A bit for each of up to 128 cells, the first one lowest: the top bit of its `flag`.
#[inline(always)]
pub fn flags<const N: usize>(cells: &[i8; N], flag: impl Fn(u8) -> u8) -> u128 {
    let sixteens = cells.as_chunks::<16>().0.iter().enumerate();
    sixteens.fold(0, |flags, (index, cells)| {
        let mut bytes = [0; 16];
        bytes.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = flag(cell as u8));
        flags | u128::from(top_bits(bytes)) << (16 * index)
    })
}

/// Calls `read` with the first `N` cells, made up with empty ones if there are fewer.
#[inline(always)]
pub fn with_first<const N: usize, T>(cells: &[i8], read: impl FnOnce(&[i8; N]) -> T) -> T {
    let mut padded;
    read(match cells.first_chunk() {
        Some(first) => first,
        None => {
            padded = [0; N];
            padded[..cells.len()].copy_from_slice(cells);
            &padded
        }
    })
}

/// The places of the bits that are set, the lowest first.
#[inline(always)]
pub fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn top_bits(bytes: [u8; 16]) -> u16 {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};
    // SAFETY: every x86-64 has SSE2, and the load takes exactly the array, at any alignment.
    unsafe { _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) as u16 }
}

#[cfg(not(target_arch = "x86_64"))]
use portable_top_bits as top_bits;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_top_bits(bytes: [u8; 16]) -> u16 {
    // The multiplication sends the top bits of eight bytes into the highest byte.
    let gather = |eight: u64| {
        ((eight & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16
    };
    let all = u128::from_le_bytes(bytes);
    gather(all as u64) | gather((all >> 64) as u64) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_gather_every_pattern_of_top_bits() {
        for (bits, rest) in (0..=u16::MAX).zip([0, 0x7f, 0x55].into_iter().cycle()) {
            let bytes = std::array::from_fn(|index| ((bits >> index) as u8) << 7 | rest);
            assert_eq!([top_bits(bytes), portable_top_bits(bytes)], [bits; 2]);
        }
    }
}
