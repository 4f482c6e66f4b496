//! Gives two versions of a crate to each tool. `.ci/real-bugs` builds this around one of the files beside it.
//!
//! `rivals TOOL SECONDS SEED` exits with 1 as soon as it meets the listed bug. `rivals listed FILE`
//! does so if a finding's `bytes.txt` shows that bug. With `--cfg fuzzing` it is a libFuzzer target.

#![cfg_attr(fuzzing, no_main)]

use std::time::{Duration, Instant};

use banrye_search::remote::runtime::guard;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

include!("sides.rs");

fn is_bug(input: &wrong::Input) -> bool {
    let (Ok(right), wrong) = (guard(|| right::answer(input)), guard(|| wrong::answer(input)).ok())
    else {
        return false;
    };
    (Some(&right) != wrong.as_ref() || !HAS_RIGHT)
        && wrong::is_listed(input, &wrong.unwrap_or_default())
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: wrong::Input| if is_bug(&input) {
    std::process::exit(1);
});

#[cfg(not(fuzzing))]
fn main() {
    let words = Vec::from_iter(std::env::args().skip(1));
    if words[0] == "listed" {
        let bytes =
            hex::decode(std::fs::read_to_string(&words[1]).unwrap().lines().last().unwrap())
                .unwrap();
        std::process::exit(
            is_bug(&arbitrary::Unstructured::new(&bytes).arbitrary().unwrap()).into(),
        );
    }
    let (time, seed, started) =
        (Duration::from_secs(words[1].parse().unwrap()), words[2].parse().unwrap(), Instant::now());
    let mut generator = quickcheck::Gen::from_size_and_seed(100, seed);
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let strategy = proptest::arbitrary::any::<wrong::Input>();
    let meet = |input: &wrong::Input| {
        if is_bug(input) {
            std::process::exit(1);
        }
    };
    match &*words[0] {
        "compare" => banrye_search::compare(meet, |_| ())
            .seed(seed)
            .time(time)
            .patience(Duration::MAX)
            .assert(),
        "quickcheck" => {
            while started.elapsed() < time {
                meet(&quickcheck::Arbitrary::arbitrary(&mut generator));
            }
        }
        _ => {
            while started.elapsed() < time {
                meet(&strategy.new_tree(&mut runner).unwrap().current());
            }
        }
    }
}
