//! The back end for x86-64 CPUs with AVX2 and BMI2.

use std::arch::x86_64::*;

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
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// A mask fits one register, with each column in a 16-bit lane of its own.
#[inline]
#[target_feature(enable = "avx2")]
fn load(mask: Mask) -> __m256i {
    // SAFETY: both are any 32 bytes.
    unsafe { std::mem::transmute(mask.0) }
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

/// `hit`, and the cells next to its bombs.
#[inline]
#[target_feature(enable = "avx2")]
fn next(digits: &[__m256i; 4], hit: __m256i) -> __m256i {
    _mm256_or_si256(hit, reached::<1, 2, 14>(digits, hit))
}

/// `hit`, and what its bombs reach within two cells.
#[inline]
#[target_feature(enable = "avx2")]
fn near(digits: &[__m256i; 4], hit: __m256i) -> __m256i {
    let more = _mm256_or_si256(reached::<1, 2, 14>(digits, hit), reached::<2, 4, 12>(digits, hit));
    _mm256_or_si256(hit, more)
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

/// Without `STRONG`, there must be no bomb that reaches beyond two cells. It is always inlined, since a
/// call would pass the masks through memory, and so it cannot enable AVX2 for itself.
#[inline(always)]
fn chain<const STRONG: bool>(_: Avx2, powers: &Powers, hit: Mask) -> Mask {
    // SAFETY: an `Avx2` exists only if `detect` found AVX2.
    unsafe {
        let [low, second, third, top] = if STRONG {
            powers.0
        } else {
            [powers.0[0], powers.0[1], Mask::default(), Mask::default()]
        };
        let digits = &[load(low), load(second), load(third), load(top)];
        let (mut hit, bombs) = (load(hit), above(digits, 1));

        // Most chains end within two laps, and there a spare step costs less than a mispredicted branch.
        // Later, the far step is taken only for strong bombs that have not had one.
        let (strong, mut spent, mut laps) = (above(digits, 3), _mm256_setzero_si256(), 0);
        loop {
            // Weak bombs make long chains, so there a lap also takes two cheap steps of one cell.
            let before = if STRONG {
                near(digits, hit)
            } else {
                next(digits, near(digits, next(digits, hit)))
            };
            (hit, laps) = (near(digits, before), laps + 1);
            if STRONG
                && (laps <= 2 || _mm256_testc_si256(spent, _mm256_and_si256(before, strong)) == 0)
            {
                (hit, spent) = (_mm256_or_si256(hit, far(digits, before)), before);
            }
            if _mm256_testc_si256(before, _mm256_and_si256(hit, bombs)) == 1 {
                return store(hit);
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(cells: __m256i) -> Mask {
    // SAFETY: both are any 32 bytes.
    Mask(unsafe { std::mem::transmute::<__m256i, [u64; 4]>(cells) })
}

/// Adds to each cell's count that of the cell `CELLS` below. A count is four binary digits, the lowest first.
#[inline]
#[target_feature(enable = "avx2")]
fn add_below<const CELLS: i32>(counts: &mut [__m256i; 4]) {
    let mut carry = _mm256_setzero_si256();
    for ones in counts {
        let below = _mm256_slli_epi16::<CELLS>(*ones);
        let (either, both) = (_mm256_xor_si256(*ones, below), _mm256_and_si256(*ones, below));
        *ones = _mm256_xor_si256(either, carry);
        carry = _mm256_or_si256(both, _mm256_and_si256(either, carry));
    }
}

/// Drops the bricks in `cells` by `CELLS`.
#[inline]
#[target_feature(enable = "avx2")]
fn drop_by<const CELLS: i32>(digits: &mut [__m256i; 4], cells: __m256i) {
    for ones in digits {
        let moving = _mm256_srli_epi16::<CELLS>(_mm256_and_si256(*ones, cells));
        *ones = _mm256_or_si256(_mm256_andnot_si256(cells, *ones), moving);
    }
}

/// Each brick must drop by the number of gaps below it. All do so at once, a binary digit of that number
/// at a time. With the lowest digit first, none lands on another. This is as quick as `PEXT`, which
/// AMD before Zen 3 runs in microcode. The gaps are counted first, so that no step waits long for another.
#[inline]
#[target_feature(enable = "avx2")]
fn fall(powers: &Powers, keep: Mask) -> Powers {
    let (keep, mut digits) = (load(keep), [_mm256_setzero_si256(); 4]);
    for (kept, ones) in digits.iter_mut().zip(powers.0) {
        *kept = _mm256_and_si256(load(ones), keep);
    }
    let mut gaps = [_mm256_setzero_si256(); 4];
    gaps[0] = _mm256_slli_epi16::<1>(_mm256_xor_si256(keep, _mm256_set1_epi16(-1)));
    add_below::<1>(&mut gaps);
    add_below::<2>(&mut gaps);
    add_below::<4>(&mut gaps);
    add_below::<8>(&mut gaps);
    drop_by::<1>(&mut digits, gaps[0]);
    drop_by::<2>(&mut digits, gaps[1]);
    drop_by::<4>(&mut digits, gaps[2]);
    drop_by::<8>(&mut digits, gaps[3]);
    Powers([store(digits[0]), store(digits[1]), store(digits[2]), store(digits[3])])
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists only if `detect` found every enabled feature.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn chain(self, powers: &Powers, hit: Mask, _: Mask) -> Mask {
        if powers.above(3).is_empty() {
            chain::<false>(self, powers, hit)
        } else {
            chain::<true>(self, powers, hit)
        }
    }

    #[inline(always)]
    fn fall(self, powers: &Powers, keep: Mask) -> Powers {
        // SAFETY: `self` exists only if `detect` found AVX2.
        unsafe { fall(powers, keep) }
    }
}
