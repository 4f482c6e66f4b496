//! The limits on a case's numbers, and the error for breaking them.

use std::ops::RangeInclusive;

/// Why some numbers are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum BoardError {
    /// A dimension, the number of shots or a cell is outside its limits.
    #[error("{what} is {value}, but must be {min} to {max}")]
    OutOfRange { what: &'static str, value: i64, min: i64, max: i64 },
    /// The cells do not fill the board exactly.
    #[error("the board needs {expected} cells, but {found} were given")]
    CellCount { expected: usize, found: usize },
    /// A wormhole number is used, but not exactly twice. `row` is that of the odd one out.
    #[error("wormhole {number} must appear exactly twice, but its count is {count}")]
    UnpairedWormhole { number: i8, count: usize, row: usize },
}

/// The values that one number of a case may take.
#[derive(Clone, Debug)]
pub struct Limit {
    pub what: &'static str,
    pub range: RangeInclusive<i64>,
}

impl Limit {
    pub const fn new(what: &'static str, min: i64, max: usize) -> Self {
        Self { what, range: min..=max as i64 }
    }

    pub fn check(&self, value: impl TryInto<i64>) -> Result<(), BoardError> {
        let value = value.try_into().unwrap_or(i64::MAX);
        if self.range.contains(&value) {
            return Ok(());
        }
        let (min, max) = self.range.clone().into_inner();
        Err(BoardError::OutOfRange { what: self.what, value, min, max })
    }

    /// Checks that there are `expected` cells, each within this limit.
    pub fn check_cells(&self, cells: &[i8], expected: usize) -> Result<(), BoardError> {
        if cells.len() != expected {
            return Err(BoardError::CellCount { expected, found: cells.len() });
        }
        // The cell furthest above the least value, wrapping round, is out of range if any is.
        let least = *self.range.start() as i8;
        let furthest =
            cells.iter().fold(0, |furthest, cell| (cell.wrapping_sub(least) as u8).max(furthest));
        self.check((furthest as i8).wrapping_add(least))
    }
}
