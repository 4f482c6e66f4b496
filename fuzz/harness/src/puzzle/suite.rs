//! Numbered batches of cases. A batch depends on its number alone, so threads and shards can
//! take them in any order.

use super::{Puzzle, Scope};

const ENUMERATED_BATCH: u64 = 128;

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
    pub(crate) make: Box<dyn Fn(u64) -> Batch<P> + Send + Sync>,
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
