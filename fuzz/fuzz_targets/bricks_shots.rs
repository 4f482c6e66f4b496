//! Single shots at 12 x 15, where a whole search would be too slow to fuzz.
#![no_main]

use banrye_harness::generate::sample::Sample;
use banrye_harness::oracle::Panel;
use banrye_harness::puzzle::scope::Scope;
use banrye_harness::puzzles::Bricks;
use banrye_harness::run::targets;

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |sample: Sample<Bricks, true>| {
    targets::differential(&Panel::standard(), &sample, Scope::Steps);
});
