//! What `compare` makes of each kind of value, and what it shrinks that to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::num::NonZeroU32;

use arbitrary::{Arbitrary, Unstructured};
use banrye_search::{Dice, Domain, Pool, compare};

#[track_caller]
fn smallest<I: for<'a> Arbitrary<'a> + Debug>(holds: impl Fn(&I) -> bool) -> I {
    compare(|_: &I| false, holds).cases(50_000).run().unwrap_err().input
}

#[derive(Debug, PartialEq, Clone)]
struct Ranged(i32);

impl Arbitrary<'_> for Ranged {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        bytes.int_in_range(0..=1_000_000).map(Self)
    }
}

#[test]
fn a_nan_equals_a_nan_and_no_number() {
    compare(|x: &f64| (x.sqrt(), 1), |x: &f64| (x.sqrt(), 1)).cases(1000).assert();
    assert_eq!(
        compare(|x: &f64| x.sqrt(), |x: &f64| x.max(0.0).sqrt()).run().unwrap_err().input,
        -1.0
    );
}

#[test]
fn each_variant_is_about_as_common_as_any_other() {
    #[derive(Arbitrary, Clone, Copy, Debug)]
    #[rustfmt::skip]
    enum Kind { A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T }

    let mut counts = [0.0; 20];
    let count = |kinds: &Vec<Kind>| kinds.iter().for_each(|&kind| counts[kind as usize] += 1.0);
    compare(count, |_| ()).cases(2000).assert();
    let percents = counts.map(|count| 100.0 * count / counts.iter().sum::<f64>());
    assert!(percents.iter().all(|it| (3.5..6.5).contains(it)), "{percents:.1?}");
}

#[test]
fn numbers_shrink_by_what_they_show_as() {
    assert_eq!(smallest(|x: &NonZeroU32| x.get() >= 1000).get(), 1000);
    assert_eq!(smallest(|x: &Ranged| x.0 >= 1000), Ranged(1000));
    assert_eq!(smallest(|x: &Ranged| x.0 == 1_000_000), Ranged(1_000_000));
    assert_eq!(
        smallest(|&(a, b, c): &(u8, u32, i16)| a > 2 && b >= 1000 && c < -9),
        (3, 1000, -10)
    );
    assert_eq!(smallest(|&x: &u128| x > 1 << 70) >> 70, 1);
    assert_eq!(
        smallest(|&(x, y, z): &(f32, f64, f32)| x > 2048.5 && y < -2.0 && z.fract() > 0.0),
        (2049.0, -3.0, 0.5)
    );
}

#[test]
fn a_number_that_is_not_understood_is_never_called_minimal() {
    #[derive(Debug)]
    struct Scrambled(u32);
    impl Arbitrary<'_> for Scrambled {
        fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
            Ok(Self((bytes.arbitrary::<u32>()? ^ 77).wrapping_mul(0x9e37_79b9)))
        }
    }
    assert!(!compare(|_: &Scrambled| false, |x| x.0 >= 1000).run().unwrap_err().is_minimal);
}

#[test]
fn a_list_is_made_alike_after_a_fixed_part_of_any_size() {
    fn length<const N: usize>() -> usize {
        compare(|_: &([u8; N], Vec<u8>)| false, |x| x.1.len() == 64)
            .cases(2000)
            .run()
            .unwrap_err()
            .input
            .1
            .len()
    }
    assert_eq!([length::<1>(), length::<1024>()], [64; 2]);
}

#[test]
fn one_part_lies_inside_another_and_repeats() {
    let (text, part) = smallest(|(text, part): &(Vec<u8>, Vec<u8>)| {
        let is_periodic = part.len() > 7
            && part[3..] == part[..part.len() - 3]
            && BTreeSet::from_iter(part).len() == 3;
        is_periodic
            && text.len() > part.len() + 2
            && text[1..].windows(part.len()).any(|it| it == part)
    });
    assert_eq!((text.len(), part.len()), (11, 8));
}

#[test]
fn texts_have_the_breadth_of_unicode() {
    let mut seen = BTreeSet::new();
    compare(|text: &String| seen.extend(text.chars()), |_| ()).cases(3000).assert();
    assert!(seen.len() > 3000, "{}", seen.len());
    assert_eq!(
        smallest(|text: &String| text.to_uppercase().chars().count() > text.chars().count()),
        "ß"
    );
}

#[test]
fn given_values_are_tried_varied_and_shrunk() {
    #[derive(Arbitrary, Debug, PartialEq, Clone)]
    enum Step {
        Put(String, i64),
        Scale(Option<f32>),
        Raw(Vec<u8>, char),
        Clear,
    }
    let key = "open \"sesame\"\n\u{301}";
    let given = vec![
        Step::Clear,
        Step::Scale(Some(0.25)),
        Step::Put(key.into(), -70),
        Step::Raw(vec![9, 8], '\''),
    ];
    // The given value itself passes.
    let holds = |steps: &Vec<Step>| {
        steps.iter().any(|it| matches!(it, Step::Put(text, 1..) if text.contains(key)))
    };
    let found =
        compare(|_| false, holds).starting_from([given.clone()]).cases(20_000).run().unwrap_err();
    assert_eq!(found.input, [Step::Put(key.into(), 1)]);
    let first = compare(|_| false, |it: &Vec<Step>| *it == given)
        .starting_from([given.clone()])
        .run()
        .unwrap_err();
    assert_eq!((first.cases, first.input), (1, given));
}

#[test]
fn a_given_value_that_no_bytes_make_is_still_tried() {
    let given = BTreeMap::from([(1_u8, Ranged(-5))]);
    let found = compare(|_| false, |it: &BTreeMap<u8, Ranged>| it.values().any(|it| it.0 < 0));
    let found = found.starting_from([given.clone()]).cases(100).run().unwrap_err();
    assert_eq!((found.input, found.is_minimal), (given, false));
}

#[test]
#[should_panic(expected = "Domain::FEATURES")]
fn a_feature_out_of_range_names_the_constant() {
    struct Digits;
    impl Domain for Digits {
        type Case = usize;
        type Notes = usize;

        fn fresh(&self, dice: &mut Dice<'_>) -> usize {
            dice.below(10)
        }

        fn features(&self, notes: &usize, mut visit: impl FnMut(usize)) {
            visit(*notes);
        }
    }
    Pool::new(Digits).step(&mut Dice::seeded(1, 0), |&case| Some(case));
}

#[test]
fn dice_reach_both_halves_of_any_range() {
    let dice = &mut Dice::seeded(1, 0);
    let halves = BTreeSet::from_iter(
        (0..20).map(|_| (dice.within(i32::MIN..=i32::MAX) < 0, dice.within(0..=i32::MAX) >> 30)),
    );
    assert_eq!(Vec::from_iter(halves), [(false, 0), (false, 1), (true, 0), (true, 1)]);
}
