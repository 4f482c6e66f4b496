//! Every pinball engine and oracle.
#![no_main]

use banrye_harness::Pinball;
use banrye_harness::generate::sample::Sample;
use banrye_harness::oracle::{Panel, Scope};
use banrye_harness::run::targets;

libfuzzer_sys::fuzz_target!(|sample: Sample<Pinball>| {
    targets::differential(&Panel::standard(), &sample, Scope::Everything);
});
