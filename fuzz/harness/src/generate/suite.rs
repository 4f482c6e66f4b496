//! Numbered batches of cases. A batch depends on its number alone, so threads and shards can
//! take them in any order.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::budget::{
    ENUMERATED_BATCH, HEAVY_EVERY, LONG_FILES, RANDOM_BATCH, SCOPES, WORKLOAD_EVERY, WRAPPING_GAPS,
};
use crate::generate::dice::Dice;
use crate::generate::shape::{self, Generator, Scale};
use crate::oracle::Scope;
use crate::outcome::tally::SHAPES;
use crate::{Puzzle, Standing};

/// A file of cases for the engines.
pub struct Batch<P: Puzzle> {
    pub cases: Vec<P::Case>,
    pub scope: Scope,
}

/// A named sequence of batches.
pub struct Suite<P: Puzzle> {
    pub name: &'static str,
    pub cases: u64,
    pub batches: u64,
    make: Box<dyn Fn(u64) -> Batch<P> + Send + Sync>,
}

impl<P: Puzzle> Suite<P> {
    pub fn batch(&self, number: u64) -> Batch<P> {
        (self.make)(number)
    }

    /// Fixed files, each a batch.
    pub fn files(name: &'static str, files: Vec<Vec<P::Case>>) -> Self {
        let (cases, batches) =
            (files.iter().map(Vec::len).sum::<usize>() as u64, files.len() as u64);
        let make = move |number: u64| Batch {
            cases: files[number as usize].clone(),
            scope: Scope::Everything,
        };
        Self { name, cases, batches, make: Box::new(make) }
    }

    /// The cases `nth(0)` to `nth(cases - 1)`.
    pub fn enumeration(name: &'static str, cases: u64, nth: fn(u64) -> P::Case) -> Self {
        let make = move |number: u64| Batch {
            cases: (number * ENUMERATED_BATCH..cases.min((number + 1) * ENUMERATED_BATCH))
                .map(nth)
                .collect(),
            scope: Scope::Enumerated,
        };
        Self { name, cases, batches: cases.div_ceil(ENUMERATED_BATCH), make: Box::new(make) }
    }

    /// The first `cases` of the mix of shapes for this seed.
    pub fn shapes(seed: u64, cases: u64) -> Self {
        Self::random(cases, move |number| {
            let dice = &mut Dice::seeded(seed, number);
            let mut batch = random_batch(dice, number, shape::mixed::<P>);
            shape::precede_with_copies::<P>(dice, &mut batch.cases[1..], Standing::Unofficial);
            batch
        })
    }

    /// Files so long that a solver's own count of its cases may wrap round. Each ends on a copy of
    /// its first case, with small cases between.
    pub(crate) fn long_files(seed: u64) -> Self {
        let gap = |number: u64| WRAPPING_GAPS[number as usize % WRAPPING_GAPS.len()];
        let make = move |number: u64| {
            let dice = &mut Dice::seeded(seed, u64::MAX - number);
            let mut cases = vec![P::composed(dice)];
            cases.extend((1..gap(number)).map(|_| shape::mixed::<P>(dice, Scale::Small)));
            cases.push(cases[0].clone());
            Batch { cases, scope: Scope::SelfChecks }
        };
        let cases = (0..LONG_FILES).map(|number| gap(number) as u64 + 1).sum();
        Self { name: "long files", cases, batches: LONG_FILES, make: Box::new(make) }
    }

    /// The `uniform` shape alone, at the same scales.
    pub(crate) fn uniform(seed: u64, cases: u64) -> Self {
        Self::random(cases, move |number| {
            random_batch(&mut Dice::seeded(seed, number), number, P::SHAPES[0].generate)
        })
    }

    fn random(cases: u64, batch: impl Fn(u64) -> Batch<P> + Send + Sync + 'static) -> Self {
        let make = move |number: u64| {
            let mut batch = batch(number);
            batch.cases.truncate((cases - number * RANDOM_BATCH).min(RANDOM_BATCH) as usize);
            batch
        };
        Self { name: SHAPES, cases, batches: cases.div_ceil(RANDOM_BATCH), make: Box::new(make) }
    }
}

fn random_batch<P: Puzzle>(dice: &mut Dice<'_>, number: u64, generate: Generator<P>) -> Batch<P> {
    let mut scope = dice.pick(&SCOPES);
    let workload = (number % WORKLOAD_EVERY == WORKLOAD_EVERY / 2)
        .then(|| &P::WORKLOADS[(number / WORKLOAD_EVERY) as usize % P::WORKLOADS.len()]);
    if workload.is_some() {
        scope = Scope::Everything;
    }
    let mut cases: Vec<P::Case> = (0..RANDOM_BATCH)
        .map(|_| {
            let scale = if scope == Scope::SelfChecks { Scale::Heavy } else { Scale::cheap(dice) };
            generate(dice, scale)
        })
        .collect();
    if let Some(workload) = workload {
        cases[0] = (workload.generate)(dice, Scale::Full);
    } else if number % HEAVY_EVERY == HEAVY_EVERY - 1 {
        cases[0] = generate(dice, Scale::Heavy);
    }
    Batch { cases, scope }
}

/// Splits a case's number into the choices that make it.
pub(crate) struct Digits(pub u64);

impl Digits {
    pub fn next(&mut self, base: usize) -> usize {
        let digit = self.0 % base as u64;
        self.0 /= base as u64;
        digit as usize
    }
}

/// Part `index` of `count`, from 1: every batch whose number is `index - 1` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected K/N with 1 <= K <= N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
