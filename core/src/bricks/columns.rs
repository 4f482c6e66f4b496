//! Sets of columns.

use super::MAX_WIDTH;

/// A set of columns, a bit each. Iterating takes them from the left.
#[derive(Clone, Copy, Default)]
pub struct Columns(pub u16);

impl Columns {
    #[inline(always)]
    pub fn contains(self, column: usize) -> bool {
        self.0 >> column & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The indices of the sets that equal this one.
    #[inline(always)]
    pub fn alike(self, sets: &[Self; MAX_WIDTH]) -> Self {
        Self::those(sets, |set| set.0 == self.0)
    }

    /// The indices of the sets that share a column with this one.
    #[inline(always)]
    pub fn overlapping(self, sets: &[Self; MAX_WIDTH]) -> Self {
        Self::those(sets, |set| set.0 & self.0 != 0)
    }

    #[inline(always)]
    fn those(sets: &[Self; MAX_WIDTH], is_one: impl Fn(Self) -> bool) -> Self {
        Self(sets.iter().enumerate().map(|(index, &set)| u16::from(is_one(set)) << index).sum())
    }
}

impl Iterator for Columns {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
