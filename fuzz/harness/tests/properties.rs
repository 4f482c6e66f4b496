//! quickcheck properties. `BANRYE_SEED` and `BANRYE_TESTS` change the seed and the count.

use banrye_core::text;
use banrye_harness::{Panel, Puzzle, Sample, Scope};
use banrye_puzzles::{Bricks, Pinball};
use quickcheck::{Gen, QuickCheck, Testable};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| {
        value.parse().unwrap_or_else(|_| panic!("{name} must be a number"))
    })
}

fn check(property: impl Testable) {
    let (seed, tests) = (setting("BANRYE_SEED", 1), setting("BANRYE_TESTS", 300));
    println!("BANRYE_SEED={seed} BANRYE_TESTS={tests}");
    let mut runner = QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, seed))
        .tests(tests)
        .max_tests(tests)
        .min_tests_passed(tests);
    runner.quickcheck(property);
}

fn passes<P: Puzzle>(cases: &[P::Case], scope: Scope) -> Result<(), String> {
    let failures = Panel::<P>::standard().failures(cases, scope);
    failures
        .first()
        .map_or(Ok(()), |failure| Err(format!("{}: {}", failure.engine, failure.summary)))
}

fn engines_agree<P: Puzzle>(sample: Sample<P>) -> Result<(), String> {
    passes::<P>(&sample.0, Scope::Everything)
}

fn core_is_consistent_at_full_size<P: Puzzle>(sample: Sample<P, true>) -> Result<(), String> {
    passes::<P>(&sample.0, Scope::SelfChecks)
}

/// The oracles hold the core to the relations. This holds the relations to the rules.
fn relations_hold_for_spec<P: Puzzle>(sample: Sample<P>) -> bool {
    let mut spec = P::spec().start();
    let mut answer = |case: &P::Case| spec.solve(case).answer;
    let case = &sample.0[0];
    let before = answer(case);
    P::RELATIONS.iter().all(|relation| {
        (relation.change)(case)
            .is_none_or(|changed| (relation.allows)(answer(&changed).cmp(&before)))
    })
}

fn text_round_trips<P: Puzzle>(sample: Sample<P>) -> bool {
    text::read(text::write(&sample.0).as_bytes()) == Ok(sample.0)
}

fn fuzzer_bytes_round_trip<P: Puzzle>(sample: Sample<P>) -> bool {
    Sample::<P>::decode(&Sample::<P>::encode(&sample.0)).0 == sample.0
}

/// Decoding panics on a board that is not valid.
fn any_bytes_make_a_sample<P: Puzzle>(bytes: Vec<u8>) -> bool {
    !Sample::<P>::decode(&bytes).0.is_empty() && !Sample::<P, true>::decode(&bytes).0.is_empty()
}

macro_rules! for_both_puzzles {
    ($($property:ident),*) => {$(
        mod $property {
            #[test]
            fn bricks() {
                super::check(super::$property::<super::Bricks> as fn(_) -> _);
            }

            #[test]
            fn pinball() {
                super::check(super::$property::<super::Pinball> as fn(_) -> _);
            }
        }
    )*};
}

for_both_puzzles!(
    engines_agree,
    core_is_consistent_at_full_size,
    relations_hold_for_spec,
    text_round_trips,
    fuzzer_bytes_round_trip,
    any_bytes_make_a_sample
);
