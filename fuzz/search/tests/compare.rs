//! The front door finds each kind of fault in each kind of input, and shrinks it.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::num::NonZeroU8;
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use banrye_search::compare;

/// The shrunk input on which a condition holds.
#[track_caller]
fn smallest<I: for<'a> Arbitrary<'a> + Debug>(holds: impl Fn(&I) -> bool) -> I {
    let difference = compare(|_: &I| false, holds).cases(20_000).run().unwrap_err();
    assert!(difference.is_minimal);
    difference.input
}

#[test]
fn equal_functions_agree_on_as_many_cases_as_were_asked_for() {
    let mut calls = 0;
    let counted = |x: &Vec<u8>| {
        calls += 1;
        x.len()
    };
    assert_eq!(compare(counted, Vec::len).cases(300).run().unwrap().cases, 300);
    assert_eq!(calls, 300);
    compare(|x: &u8| *x, |x: &u8| *x).time(Duration::from_millis(200)).assert();
}

#[test]
fn a_difference_has_both_answers_and_follows_from_its_seed() {
    let run = || compare(|x: &u32| *x, |x: &u32| (*x).min(999)).seed(7).run().unwrap_err();
    let difference = run();
    assert_eq!((difference.input, difference.seed), (1000, 7));
    assert!(difference.to_string().ends_with("seed 7 fails\ninput: 1000\nplain: 1000\nfast: 999"));
    assert_eq!(difference.to_string(), run().to_string());
}

#[test]
fn a_panic_on_either_side_or_both_is_a_finding() {
    let (sound, panics) = (|_: &Vec<u8>| (), |x: &Vec<u8>| assert!(x.len() < 3, "too long"));
    let fast = compare(sound, panics).run().unwrap_err();
    assert_eq!((fast.input, fast.plain, fast.fast), (vec![0; 3], Ok(()), Err("too long".into())));
    assert!(compare(panics, sound).run().unwrap_err().plain.is_err());
    assert_eq!(compare(panics, panics).run().unwrap_err().input, [0; 3]);
}

#[test]
#[should_panic(expected = "no input was compared")]
fn a_type_that_refuses_all_bytes_does_not_pass() {
    #[derive(Debug)]
    struct Never;
    impl Arbitrary<'_> for Never {
        fn arbitrary(_: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
            Err(arbitrary::Error::IncorrectFormat)
        }
    }
    compare(|_: &Never| 0, |_: &Never| 0).cases(10).assert();
}

#[test]
fn lengths_around_powers_of_two_come_up_for_any_item_and_position() {
    fn lengths<I: for<'a> Arbitrary<'a> + Debug>(length: fn(&I) -> usize) {
        let mut seen = BTreeSet::new();
        compare(|input: &I| _ = seen.insert(length(input)), |_| ()).cases(4000).assert();
        let edges = (3..=12).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]);
        assert_eq!(edges.filter(|edge| !seen.contains(edge)).collect::<Vec<_>>(), [0; 0]);
    }
    lengths::<Vec<u64>>(Vec::len);
    lengths::<Vec<NonZeroU8>>(Vec::len);
    lengths::<(u32, Option<u8>, Vec<(u8, u16)>)>(|input| input.2.len());
    lengths::<(Vec<u8>, u16, String, bool)>(|input| input.2.len());
}

#[test]
fn long_runs_few_values_and_near_copies_are_made_and_shrunk() {
    let has_run = |x: &Vec<u32>| x.chunk_by(|a, b| a == b).any(|run| run.len() > 255 && run[0] > 0);
    assert_eq!(smallest(has_run), [1; 256]);
    let few = smallest(|x: &Vec<u64>| x.len() > 99 && BTreeSet::from_iter(x).len() == 3);
    assert_eq!((few.len(), few.iter().sum::<u64>()), (100, 3));
    let (a, b) = smallest(|(a, b): &(String, String)| {
        let differing = a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count();
        BTreeSet::from_iter(a.bytes()).len() > 20 && a.len() == b.len() && differing == 1
    });
    assert_eq!((a.len(), b.len()), (21, 21));
    assert_eq!(smallest(|&x: &i32| x < -5), -6);
}

#[test]
fn lists_of_enums_nested_lists_and_recursive_types_work() {
    #[derive(Arbitrary, Debug, PartialEq)]
    enum Operation {
        Push(u64),
        Pop,
        Name(String),
    }
    let pops = |x: &Vec<Operation>| x.iter().filter(|&it| *it == Operation::Pop).count();
    let operations = smallest(|x| pops(x) > 40 && x.contains(&Operation::Push(1)));
    assert_eq!(operations.len(), 42);
    let nested = smallest(|x: &Vec<Vec<u8>>| x.len() > 1 && x[1].len() > 32);
    assert_eq!(nested, [vec![], vec![0; 33]]);

    #[derive(Arbitrary, Debug)]
    enum Tree {
        Fork(Box<Tree>, Box<Tree>),
        Leaf,
    }
    fn depth(tree: &Tree) -> usize {
        if let Tree::Fork(a, b) = tree { 1 + depth(a).max(depth(b)) } else { 0 }
    }
    assert!(depth(&smallest(|tree| depth(tree) > 3)) > 3);
}

#[test]
fn types_with_a_count_or_that_read_to_the_end_work() {
    #[derive(Debug)]
    struct Counted(Vec<u8>);
    impl Arbitrary<'_> for Counted {
        fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
            let count = bytes.int_in_range(0..=200_u8)?;
            (0..count).map(|_| bytes.arbitrary()).collect::<Result<_, _>>().map(Self)
        }
    }
    assert_eq!(smallest(|x: &Counted| x.0.len() > 64 && x.0[64] > 9).0.len(), 65);

    #[derive(Debug)]
    struct Rest(Vec<u8>);
    impl Arbitrary<'_> for Rest {
        fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
            Ok(Self(bytes.bytes(bytes.len())?.into()))
        }
    }
    assert_eq!(smallest(|x: &Rest| x.0.len() == 17).0, [0; 17]);
}

#[test]
fn features_lead_to_what_chance_does_not() {
    let matched =
        |x: &Vec<u8>| x.iter().zip([3, 1, 4, 1, 5, 9, 2, 8]).take_while(|(a, b)| *a == b).count();
    let search = || compare(matched, |x| matched(x).min(7)).cases(60_000);
    assert!(search().cases(10_000).run().is_ok());
    let guided = search().features(|_, &matched| [matched]).run();
    assert_eq!(guided.unwrap_err().input, [3, 1, 4, 1, 5, 9, 2, 8]);
}

#[test]
fn the_search_for_cost_finds_a_cliff_and_shrinks_it() {
    // A pause that no machine's noise comes near.
    let cliff = |x: &Vec<u8>| {
        if x.len() == 3 {
            std::thread::sleep(Duration::from_millis(2));
        }
    };
    let worst = compare(|_: &Vec<u8>| (), cliff).cases(200).slowest().unwrap();
    assert_eq!((worst.input.len(), worst.cases), (3, 200));
    assert!(compare(|x: &u8| *x, |x: &u8| *x).cases(0).slowest().is_none());
}
