//! The check of optimality at any size, and every bricks engine and oracle where brute force is cheap.
#![no_main]

use banrye_harness::Bricks;
use banrye_harness::generate::sample::Sample;
use banrye_harness::oracle::Panel;
use banrye_harness::run::targets;

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |sample: Sample<Bricks>| {
    targets::guided(&Panel::standard(), &sample, banrye_fuzz::mark);
});

banrye_fuzz::mutate_as!(Bricks);
