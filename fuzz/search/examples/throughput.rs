//! Prints how many cases of a cheap function `compare` and quickcheck each try in a second.
//!
//! `cargo run --release -p banrye-search --example throughput`

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use quickcheck::{Gen, QuickCheck};

const TIME: Duration = Duration::from_secs(1);

/// quickcheck's inputs are made as long, on average, as those of `compare` were.
fn race<I: for<'a> arbitrary::Arbitrary<'a> + quickcheck::Arbitrary + Debug>(
    name: &str,
    length: fn(&I) -> usize,
) {
    let mut total = 0;
    let plain = |input: &I| total += length(black_box(input));
    let ours = banrye_search::compare(plain, |_| ()).time(TIME).run().map_or(0, |it| it.cases);
    let size = total / ours as usize;
    let (mut runner, started, mut theirs) =
        (QuickCheck::new().rng(Gen::new(size.max(1))).tests(100), Instant::now(), 0);
    let property: fn(I) -> bool = |input| black_box((&input, true)).1;
    while started.elapsed() < TIME {
        theirs += runner.quicktest(property).unwrap_or(0);
    }
    println!(
        "{name}, of {size} items: compare {ours}, quickcheck {theirs}, ratio {:.2}",
        ours as f64 / theirs as f64
    );
}

fn main() {
    race::<f64>("a float", |_| 1);
    race::<(Vec<u8>, Vec<u8>)>("two byte vectors", |(a, b)| a.len() + b.len());
    race::<(String, String)>("two strings", |(a, b)| a.chars().count() + b.chars().count());
}
