//! Sets of cells.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use super::{MAX_HEIGHT, MAX_POWER, MAX_WIDTH};

/// Bits per column. The spare top bit keeps a full column's height within the lane.
const LANE: usize = 16;
const LANES_PER_WORD: usize = 64 / LANE;
const WORDS: usize = MAX_WIDTH / LANES_PER_WORD;

/// A set of cells: one 16-bit lane per column, the bottom cell in the lowest bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mask([u64; WORDS]);

/// For a column and a power: every cell of the columns within reach. Power 1 is the column itself.
static COLUMNS_IN_REACH: [[Mask; MAX_POWER + 1]; MAX_WIDTH] = {
    let mut table = [[Mask([0; WORDS]); MAX_POWER + 1]; MAX_WIDTH];
    let mut entry = 0;
    while entry < MAX_WIDTH * MAX_WIDTH * MAX_POWER {
        let (column, other) = (entry % MAX_WIDTH, entry / MAX_WIDTH % MAX_WIDTH);
        let power = entry / (MAX_WIDTH * MAX_WIDTH) + 1;
        if column.abs_diff(other) < power {
            table[column][power].0[other / LANES_PER_WORD] |= 0xffff << shift(other);
        }
        entry += 1;
    }
    table
};

/// For a level and a power: the levels within reach, in every lane of a word.
static LEVELS_IN_REACH: [[u64; MAX_POWER + 1]; MAX_HEIGHT] = {
    let mut table = [[0; MAX_POWER + 1]; MAX_HEIGHT];
    let mut entry = 0;
    while entry < MAX_HEIGHT * MAX_HEIGHT * MAX_POWER {
        let (level, other) = (entry % MAX_HEIGHT, entry / MAX_HEIGHT % MAX_HEIGHT);
        let power = entry / (MAX_HEIGHT * MAX_HEIGHT) + 1;
        if level.abs_diff(other) < power {
            table[level][power] |= 0x0001_0001_0001_0001 << other;
        }
        entry += 1;
    }
    table
};

const fn shift(column: usize) -> usize {
    column % LANES_PER_WORD * LANE
}

impl Mask {
    /// The cells that a brick of this power hits, its own included.
    #[inline(always)]
    pub fn cross(column: usize, level: usize, power: usize) -> Self {
        let (columns, levels) = (&COLUMNS_IN_REACH[column], &LEVELS_IN_REACH[level]);
        Self(from_fn(|word| {
            columns[power].0[word] & levels[1] | columns[1].0[word] & levels[power]
        }))
    }

    #[inline(always)]
    pub fn lane(&self, column: usize) -> u16 {
        (self.0[column / LANES_PER_WORD] >> shift(column)) as u16
    }

    #[inline(always)]
    pub fn set_lane(&mut self, column: usize, lane: u16) {
        let word = &mut self.0[column / LANES_PER_WORD];
        *word = *word & !(0xffff << shift(column)) | u64::from(lane) << shift(column);
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Calls `visit(column, level)` for each cell.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                visit(index * LANES_PER_WORD + bit / LANE, bit % LANE);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
