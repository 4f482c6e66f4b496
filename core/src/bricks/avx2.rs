//! The back end for x86-64 CPUs with AVX2 and BMI2. All of the core's `unsafe` is here.

use std::arch::x86_64::*;

use super::kernel::{Kernel, NIBBLE_ONES};
use super::mask::Mask;

/// Proof that this CPU has every feature that `with_features` enables.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let features = [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("bmi1"),
            is_x86_feature_detected!("bmi2"),
            is_x86_feature_detected!("lzcnt"),
            is_x86_feature_detected!("popcnt"),
        ];
        (!features.contains(&false)).then_some(Self(()))
    }

    /// AMD before Zen 3 runs PEXT in microcode, slower than the portable code.
    pub fn is_fast(self) -> bool {
        has_fast_pext(__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax)
    }
}

fn has_fast_pext(vendor: [u8; 4], signature: u32) -> bool {
    const ZEN_3: u32 = 0x19;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    family >= ZEN_3 || !matches!(&vendor, b"Auth" | b"Hygo")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The cells `CELLS` away from those of a mask. A mask fits one register, with each column in a
/// 16-bit lane of its own, so a step sideways is `BYTES` one way, or `REST` of 16 the other.
#[inline]
#[target_feature(enable = "avx2")]
fn neighbours<const CELLS: i32, const BYTES: i32, const REST: i32>(lit: __m256i) -> __m256i {
    let vertical =
        _mm256_or_si256(_mm256_slli_epi16::<CELLS>(lit), _mm256_srli_epi16::<CELLS>(lit));
    // The last four lanes are empty, so rotating the register is as good as shifting it.
    let swapped = _mm256_permute2x128_si256::<1>(lit, lit);
    let sideways = _mm256_or_si256(
        _mm256_alignr_epi8::<BYTES>(swapped, lit),
        _mm256_alignr_epi8::<REST>(lit, swapped),
    );
    _mm256_or_si256(vertical, sideways)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flood(hit: Mask, bombs: Mask, long: Mask) -> Mask {
    let load = |Mask([left, middle, right]): Mask| {
        _mm256_set_epi64x(0, right as i64, middle as i64, left as i64)
    };
    let (mut hit, bombs, long) = (load(hit), load(bombs), load(long));
    let spread = |hit: __m256i| {
        let near = neighbours::<1, 2, 14>(_mm256_and_si256(hit, bombs));
        let far = neighbours::<2, 4, 12>(_mm256_and_si256(hit, long));
        _mm256_or_si256(hit, _mm256_or_si256(near, far))
    };
    loop {
        // A spare step costs less than the mispredicted branches that it saves.
        let before = spread(hit);
        hit = spread(before);
        if _mm256_testc_si256(before, _mm256_and_si256(hit, bombs)) == 1 {
            let words = [
                _mm256_extract_epi64::<0>(hit),
                _mm256_extract_epi64::<1>(hit),
                _mm256_extract_epi64::<2>(hit),
            ];
            return Mask(words.map(|word| word as u64));
        }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists only if `detect` found every enabled feature.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn flood(self, hit: Mask, bombs: Mask, long: Mask) -> Mask {
        // SAFETY: `self` exists only if `detect` found AVX2.
        unsafe { flood(hit, bombs, long) }
    }

    #[inline(always)]
    fn compact(self, powers: u64, keep: u16) -> u64 {
        // SAFETY: `self` exists only if `detect` found BMI2.
        unsafe { _pext_u64(powers, _pdep_u64(keep.into(), NIBBLE_ONES) * 0xf) }
    }

    #[inline(always)]
    fn gather(self, flags: u64) -> u16 {
        // SAFETY: `self` exists only if `detect` found BMI2.
        unsafe { _pext_u64(flags, NIBBLE_ONES) as u16 }
    }
}

#[cfg(test)]
mod tests {
    use super::has_fast_pext;

    #[test]
    fn pext_is_avoided_on_amd_before_zen_3() {
        assert!(!has_fast_pext(*b"Auth", 0x0087_0f10), "Zen 2");
        assert!(has_fast_pext(*b"Auth", 0x00a0_0f11), "Zen 3");
        assert!(has_fast_pext(*b"Genu", 0x0003_06c3), "Haswell");
    }
}
