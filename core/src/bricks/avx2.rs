//! The back end for x86-64 CPUs with AVX2 and BMI2.

use std::arch::x86_64::*;
use std::array::from_fn;

use super::columns::Columns;
use super::kernel::Kernel;
use super::mask::Mask;
use super::powers::Powers;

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

/// A mask fits one register, with each column in a 16-bit lane of its own.
#[inline]
#[target_feature(enable = "avx2")]
fn load(Mask([left, middle, right]): Mask) -> __m256i {
    _mm256_set_epi64x(0, right as i64, middle as i64, left as i64)
}

/// The cells `CELLS` away from the bombs in `hit` that reach so far. A step sideways is `BYTES`
/// one way, or `REST` of 16 the other.
#[inline]
#[target_feature(enable = "avx2")]
fn reached<const CELLS: i32, const BYTES: i32, const REST: i32>(
    digits: &[__m256i; 4],
    hit: __m256i,
) -> __m256i {
    let lit = _mm256_and_si256(hit, above(digits, CELLS));
    let vertical =
        _mm256_or_si256(_mm256_slli_epi16::<CELLS>(lit), _mm256_srli_epi16::<CELLS>(lit));
    // The last four lanes are empty, so up to there rotating the register is as good as shifting it.
    let [high, low] = if CELLS <= 4 {
        [_mm256_permute2x128_si256::<0x01>(lit, lit); 2]
    } else {
        [_mm256_permute2x128_si256::<0x81>(lit, lit), _mm256_permute2x128_si256::<0x08>(lit, lit)]
    };
    let sideways = _mm256_or_si256(
        _mm256_alignr_epi8::<BYTES>(high, lit),
        _mm256_alignr_epi8::<REST>(lit, low),
    );
    _mm256_or_si256(vertical, sideways)
}

/// As [`Powers::above`].
#[inline]
#[target_feature(enable = "avx2")]
fn above(digits: &[__m256i; 4], power: i32) -> __m256i {
    digits.iter().enumerate().fold(_mm256_setzero_si256(), |above, (digit, &ones)| {
        if power >> digit & 1 == 1 {
            _mm256_and_si256(above, ones)
        } else {
            _mm256_or_si256(above, ones)
        }
    })
}

/// What all the strong bombs in `hit` reach beyond two cells, with no branch for each.
#[inline]
#[target_feature(enable = "avx2")]
fn far(digits: &[__m256i; 4], hit: __m256i) -> __m256i {
    let or = |a: __m256i, b: __m256i| _mm256_or_si256(a, b);
    let pairs = [
        or(reached::<3, 6, 10>(digits, hit), reached::<4, 8, 8>(digits, hit)),
        or(reached::<5, 10, 6>(digits, hit), reached::<6, 12, 4>(digits, hit)),
        or(reached::<7, 14, 2>(digits, hit), reached::<8, 16, 0>(digits, hit)),
    ];
    or(pairs[0], or(pairs[1], pairs[2]))
}

/// Without `STRONG`, there must be no bomb that reaches beyond two cells.
#[inline]
#[target_feature(enable = "avx2")]
fn chain<const STRONG: bool>(powers: &Powers, hit: Mask) -> Mask {
    let digit = |it: usize| load(if STRONG || it < 2 { powers.0[it] } else { Mask::default() });
    let digits = &[digit(0), digit(1), digit(2), digit(3)];
    let (mut hit, bombs) = (load(hit), above(digits, 1));
    let near = |hit: __m256i| {
        let more =
            _mm256_or_si256(reached::<1, 2, 14>(digits, hit), reached::<2, 4, 12>(digits, hit));
        _mm256_or_si256(hit, more)
    };
    loop {
        // A spare step costs less than the mispredicted branches that it saves.
        let before = near(hit);
        hit = near(before);
        if STRONG {
            hit = _mm256_or_si256(hit, far(digits, before));
        }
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
    fn chain(self, powers: &Powers, hit: Mask, _: Mask) -> Mask {
        let is_weak = powers.above(3).is_empty();
        // SAFETY: `self` exists only if `detect` found AVX2.
        unsafe { if is_weak { chain::<false>(powers, hit) } else { chain::<true>(powers, hit) } }
    }

    /// Every column falls, as that takes less than a branch for each.
    #[inline(always)]
    fn fall(self, powers: &Powers, keep: Mask, _: Columns) -> Powers {
        let piles = Mask::from_lanes(|column| (1 << keep.lane(column).count_ones()) - 1);
        let mut fallen = *powers;
        for ones in &mut fallen.0 {
            // SAFETY: `self` exists only if `detect` found BMI2.
            let word =
                |it: usize| unsafe { _pdep_u64(_pext_u64(ones.0[it], keep.0[it]), piles.0[it]) };
            *ones = Mask(from_fn(word));
        }
        fallen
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
