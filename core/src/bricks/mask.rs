//! Sets of cells.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::columns::Columns;
use super::{MAX_HEIGHT, MAX_POWER, MAX_WIDTH};

/// Bits per column. The spare top bit takes the carry when a lane is added to.
const LANE: usize = 16;
const LANES_PER_WORD: usize = 64 / LANE;
/// The last is spare. It makes a mask a whole number of vector registers.
const WORDS: usize = MAX_WIDTH / LANES_PER_WORD + 1;

/// The bottom cell of every lane of a word.
const FLOOR: u64 = 0x0001_0001_0001_0001;

/// A set of cells: one 16-bit lane per column, the bottom cell in the lowest bit.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Mask(pub [u64; WORDS]);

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
            table[level][power] |= FLOOR << other;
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

    /// A cell and all above it.
    #[inline(always)]
    pub fn upwards(column: usize, level: usize) -> Self {
        COLUMNS_IN_REACH[column][1] & Self([FLOOR * (0xffff << level & 0xffff); WORDS])
    }

    /// Every cell of these columns.
    #[inline(always)]
    pub fn of_columns(columns: Columns) -> Self {
        // The multiplication sends each of four bits to the floor of its own lane.
        let lanes = |four: u64| ((four * 0x0000_2000_4000_8001) & FLOOR) * 0xffff;
        Self(from_fn(|word| lanes(u64::from(columns.0) >> (LANES_PER_WORD * word) & 0xf)))
    }

    /// The cells this far beside, above and below those of the set.
    #[inline(always)]
    pub fn neighbours(self, distance: usize) -> Self {
        // A step of one has the spare bit to land on, and so needs no mask.
        let low = if distance == 1 { u64::MAX } else { FLOOR * (0xffff >> distance) };
        let sideways = distance * LANE;
        let within = |word: u64| {
            (word & low) << distance | word >> distance & low | word << sideways | word >> sideways
        };
        let ([left, middle, right, _], across) = (self.0, 64 - sideways);
        Self([
            within(left) | middle << across,
            within(middle) | left >> across | right << across,
            within(right) | middle >> across,
            0,
        ])
    }

    #[inline(always)]
    pub fn from_lanes(lane: impl Fn(usize) -> u16) -> Self {
        let placed = |column: usize| u64::from(lane(column)) << shift(column);
        Self(from_fn(|word| (0..LANES_PER_WORD).map(|it| placed(word * LANES_PER_WORD + it)).sum()))
    }

    #[inline(always)]
    pub fn has(&self, column: usize, level: usize) -> bool {
        self.0[column / LANES_PER_WORD] >> (shift(column) + level) & 1 == 1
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
        self.0[..WORDS - 1].iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn is_same(self, other: Self) -> bool {
        (self ^ other).is_empty()
    }

    /// Whether each column is filled from the floor up, without gaps.
    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.unsettled().is_empty()
    }

    /// Some cells in each column that has a gap, and none in any other.
    #[inline(always)]
    pub fn unsettled(self) -> Self {
        self & Self(self.0.map(|word| word + FLOOR))
    }

    /// The top `count` cells of each column of a settled set.
    #[inline(always)]
    pub fn topmost(self, count: usize) -> Self {
        self & !Self(self.0.map(|word| word >> count & (FLOOR * (0xffff >> count))))
    }

    /// The columns that have a cell in the set.
    #[inline(always)]
    pub fn columns(self) -> Columns {
        let occupied = |word: u64| (word + FLOOR * 0x7fff) >> 15 & FLOOR;
        // Each word's flags go into a nibble of their own, and the multiplication lines up the lanes.
        let flags: u64 = self.0[..WORDS - 1]
            .iter()
            .enumerate()
            .map(|(index, &word)| occupied(word) << (LANES_PER_WORD * index))
            .sum();
        Columns((flags.wrapping_mul(0x0001_0002_0004_0008) >> 48) as u16)
    }

    /// Calls `visit(column, level)` for each cell.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, usize)) {
        for (index, mut word) in self.0.into_iter().take(WORDS - 1).enumerate() {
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

impl BitXor for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
