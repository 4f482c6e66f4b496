//! Single shots at 12 x 15, where a whole search would be too slow to fuzz.
#![no_main]

use banrye_harness::{Panel, Sample, Scope, targets};
use banrye_puzzles::Bricks;

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |sample: Sample<Bricks, true>| {
    targets::differential(&Panel::standard(), &sample, Scope::Steps);
});
