//! Meant to crash: it counts the blog's out-of-bounds accesses as failures.
#![no_main]

use banrye_harness::{Sample, Scope, targets};
use banrye_puzzles::Bricks;

libfuzzer_sys::fuzz_target!(init: banrye_fuzz::catch_stack_overflows(), |sample: Sample<Bricks>| {
    targets::differential(&targets::ports_without_ledger(), &sample, Scope::Everything);
});
