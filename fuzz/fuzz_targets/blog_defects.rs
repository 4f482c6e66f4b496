//! Meant to crash: it counts the blog's out-of-bounds accesses as failures.
#![no_main]

use banrye_harness::generate::sample::Sample;
use banrye_harness::puzzle::scope::Scope;
use banrye_harness::puzzles::Bricks;
use banrye_harness::run::targets;

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |sample: Sample<Bricks>| {
    targets::differential(&targets::ports_without_ledger(), &sample, Scope::Everything);
});
