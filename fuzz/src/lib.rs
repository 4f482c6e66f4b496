//! What the fuzz targets share: their ties to libFuzzer's mutator, coverage and crash handler.
//!
//! | File | Job |
//! |---|---|
//! | `src/lib.rs` | Those ties, and [`guided_target!`], which is a whole target |
//! | `fuzz_targets/` | A program for each target. Their bodies are in `banrye_harness::targets` |

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use banrye_harness::FEATURES;
use banrye_harness::targets::NO_POOL;

/// A counter for each feature of a best play. On Linux, libFuzzer counts them as coverage.
#[allow(unsafe_code)]
// SAFETY: libFuzzer only reads and zeroes this section's bytes, between runs, and
// any byte is valid.
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; _]);

/// libFuzzer reads and clears them eight at a time.
#[repr(C, align(8))]
struct Counters([AtomicU8; FEATURES.next_multiple_of(8)]);

/// Whether a guided target breeds from a pool of its own. Setting [`NO_POOL`] turns that off.
pub static KEEPS_POOL: LazyLock<bool> = LazyLock::new(|| std::env::var_os(NO_POOL).is_none());

/// Tells libFuzzer that the current input has this feature.
pub fn mark(feature: usize) {
    COUNTERS.0[feature].store(1, Ordering::Relaxed);
}

/// Gives the engines their usual stack, and has an overflow of it saved as any other crash.
pub fn catch_stack_overflows() {
    banrye_runtime::deaths::let_libfuzzer_see_overflows(banrye_harness::STACK);
}

/// A whole target for one puzzle: guided search's check, its features as coverage, and its
/// variations as the mutator and the crossover.
#[macro_export]
macro_rules! guided_target {
    ($puzzle:ty) => {
        use std::cell::RefCell;

        use banrye_harness::{Panel, Pool, Sample, mutator, targets};

        thread_local!(static POOL: RefCell<Pool<$puzzle>> = RefCell::default());

        libfuzzer_sys::fuzz_target!(init: $crate::catch_stack_overflows(), |sample: Sample<$puzzle>| {
            targets::guided(&Panel::standard(), &sample, |case, study| {
                study.profile.for_each_feature($crate::mark);
                if *$crate::KEEPS_POOL {
                    POOL.with_borrow_mut(|pool| pool.offer(case.clone(), study));
                }
            });
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            POOL.with_borrow(|pool| mutator::from_pool(pool, &mut data[..most], seed))
                .or_else(|| mutator::mutate::<$puzzle>(data, size, most, seed))
                .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
        });
        libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            mutator::cross::<$puzzle>(one, other, out, seed).unwrap_or(0)
        });
    };
}
