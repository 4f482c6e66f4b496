//! What the fuzz targets share: their ties to libFuzzer's mutator and to its coverage.

use std::sync::atomic::{AtomicU8, Ordering};

use banrye_harness::generate::features::FEATURES;

/// A counter for each feature of a best play. On Linux, libFuzzer counts them as coverage.
#[allow(unsafe_code)]
// SAFETY: libFuzzer only reads and zeroes this section's bytes, between runs, and any byte is valid.
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
static COUNTERS: [AtomicU8; FEATURES] = [const { AtomicU8::new(0) }; FEATURES];

pub fn mark(feature: usize) {
    COUNTERS[feature].store(1, Ordering::Relaxed);
}

/// Makes libFuzzer change and cross inputs as cases of this puzzle.
#[macro_export]
macro_rules! mutate_as {
    ($puzzle:ty) => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            banrye_harness::generate::mutator::mutate::<$puzzle>(data, size, most, seed)
                .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
        });
        libfuzzer_sys::fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            banrye_harness::generate::mutator::cross::<$puzzle>(one, other, out, seed).unwrap_or(0)
        });
    };
}
