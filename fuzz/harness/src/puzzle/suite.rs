//! Numbered batches of cases. A batch depends on its number alone, so threads and shards can
//! take them in any order.

use crate::{Rules, Scope};

const ENUMERATED_BATCH: u64 = 128;

/// A file of cases for the engines.
pub struct Batch<P: Rules> {
    /// One solver meets them all, in this order.
    pub cases: Vec<P::Case>,
    /// The engines and oracles that they go through.
    pub scope: Scope,
}

/// A named sequence of batches.
pub struct Suite<P: Rules> {
    /// A report counts its cases under this.
    pub name: &'static str,
    /// How many cases it has, over all its batches.
    pub cases: u64,
    /// How many batches it has. They are numbered from 0.
    pub batches: u64,
    /// Whether its batches are files that only test endurance.
    pub(crate) is_marathon: bool,
    pub(crate) make: Box<dyn Fn(u64) -> Batch<P> + Send + Sync>,
}

impl<P: Rules> Suite<P> {
    pub(crate) fn new(
        name: &'static str,
        cases: u64,
        batches: u64,
        make: impl Fn(u64) -> Batch<P> + Send + Sync + 'static,
    ) -> Self {
        Self { name, cases, batches, is_marathon: false, make: Box::new(make) }
    }

    /// Makes the batch of this number, which is the same each time.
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
        Self::new(name, cases, batches, make)
    }

    /// The cases `nth(0)` to `nth(cases - 1)`.
    pub fn enumeration(name: &'static str, cases: u64, nth: fn(u64) -> P::Case) -> Self {
        let make = move |number: u64| Batch {
            cases: (number * ENUMERATED_BATCH..cases.min((number + 1) * ENUMERATED_BATCH))
                .map(nth)
                .collect(),
            scope: Scope::Enumerated,
        };
        Self::new(name, cases, cases.div_ceil(ENUMERATED_BATCH), make)
    }
}

/// Splits a case's number into the choices that make it.
pub struct Digits(pub u64);

impl Digits {
    /// Takes the next choice, from 0 to `base - 1`.
    pub fn next(&mut self, base: usize) -> usize {
        let digit = self.0 % base as u64;
        self.0 /= base as u64;
        digit as usize
    }
}
