//! Meant to crash: one planted fault, named by `BANRYE_PLANTED`, for `banrye score --fuzz`.
#![no_main]

use banrye_harness::{mutate, targets};
use banrye_puzzles::{Bricks, Pinball};

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |bytes: &[u8]| {
    match targets::is_planted::<Bricks>() {
        true => targets::planted::<Bricks>(bytes),
        false => targets::planted::<Pinball>(bytes),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mutate = if targets::is_planted::<Bricks>() { mutate::<Bricks> } else { mutate::<Pinball> };
    mutate(data, size, most, seed).unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
});
