//! The one source of choices behind every generator.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// Choices from a seed or from a fuzzer's bytes. Bytes that have run out choose the first option
/// for ever, so a generator must never wait for a choice to change.
pub struct Dice<'a>(Stream<'a>);

enum Stream<'a> {
    Seeded(Box<ChaCha8Rng>),
    Bytes(Unstructured<'a>),
}

impl<'a> Dice<'a> {
    /// Each stream of a seed is independent, so any batch can be made without the ones before it.
    pub fn seeded(seed: u64, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        Self(Stream::Seeded(Box::new(rng)))
    }

    /// The choices that a fuzzer's bytes spell.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self(Stream::Bytes(Unstructured::new(bytes)))
    }

    /// How many choices remain. A seed never runs out.
    pub fn remaining(&self) -> usize {
        match &self.0 {
            Stream::Seeded(_) => usize::MAX,
            Stream::Bytes(bytes) => bytes.len(),
        }
    }

    /// The fuzzer's next bytes, if it has that many.
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        match &mut self.0 {
            Stream::Seeded(_) => None,
            Stream::Bytes(bytes) => bytes.bytes(count).ok(),
        }
    }

    /// One of `0..count`. It takes exactly one byte when `count` is 2 to 256.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        match &mut self.0 {
            Stream::Seeded(rng) => ((u128::from(rng.next_u32()) * count as u128) >> 32) as usize,
            Stream::Bytes(bytes) => bytes.choose_index(count).unwrap_or(0),
        }
    }

    /// One of the range, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        let count = range.end().abs_diff(*range.start()) as usize;
        range.start().wrapping_add(self.below(count.saturating_add(1)) as i32)
    }

    /// Like `within`, but half the time at one end, where the faults are.
    pub fn edgy(&mut self, range: RangeInclusive<i32>) -> i32 {
        match self.below(6) {
            0 => *range.start(),
            1 | 2 => *range.end(),
            _ => self.within(range),
        }
    }

    /// True `percent` times in 100. Once the bytes have run out, false unless certain.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) >= 100 - percent
    }

    /// One of the options, of which there must be some.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// Like `pick`, for options that may be none.
    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| self.pick(options))
    }

    /// An index, chosen in proportion to its weight.
    pub fn weighted(&mut self, weights: impl Iterator<Item = usize> + Clone) -> usize {
        let roll = self.below(weights.clone().sum());
        let totals = weights.scan(0, |total, weight| {
            *total += weight;
            Some(*total)
        });
        totals.take_while(|&total| total <= roll).count()
    }
}
