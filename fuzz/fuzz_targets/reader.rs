//! The text reader, on raw bytes.
#![no_main]

use banrye_harness::targets;
use banrye_puzzles::{Bricks, Pinball};

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |input: &[u8]| {
    targets::reader::<Bricks>(input);
    targets::reader::<Pinball>(input);
});
