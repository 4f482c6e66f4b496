//! The power of every brick, as four sets of cells.

use super::columns::Columns;
use super::mask::Mask;
use super::{Board, MAX_HEIGHT, MAX_WIDTH};

/// For each binary digit, the lowest first, the cells in whose power it is 1.
#[derive(Clone, Copy, Default)]
pub struct Powers(pub [Mask; 4]);

impl Powers {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        // Rows of a fixed length are vectorized. What they take of the next row is dropped at the end.
        const READ: usize = 16;
        let mut cells = [0; MAX_WIDTH * MAX_HEIGHT + READ];
        cells[..board.cells().len()].copy_from_slice(board.cells());
        let mut digits = [[0_u16; READ]; 4];
        for row in 0..board.height() {
            let row = &cells[row * board.width()..][..READ];
            for (digit, lanes) in digits.iter_mut().enumerate() {
                for (lane, &power) in lanes.iter_mut().zip(row) {
                    *lane = *lane << 1 | u16::from(power as u8) >> digit & 1;
                }
            }
        }
        let inside = Mask::of_columns(Columns((1 << board.width()) - 1));
        Self(digits.map(|lanes| Mask::from_lanes(|column| lanes[column]) & inside))
    }

    #[inline(always)]
    pub fn at(&self, column: usize, level: usize) -> usize {
        self.0.iter().rfold(0, |power, digit| 2 * power + usize::from(digit.has(column, level)))
    }

    #[inline(always)]
    pub fn is_same(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .fold(Mask::default(), |all, (&ours, theirs)| all | ours ^ theirs)
            .is_empty()
    }

    /// The cells of a higher power, which are those whose blasts reach this far.
    #[inline(always)]
    pub fn above(&self, power: usize) -> Mask {
        // The highest digit in which two numbers differ decides, so it has the last word.
        self.0.iter().enumerate().fold(Mask::default(), |above, (digit, &ones)| {
            if power >> digit & 1 == 1 { above & ones } else { above | ones }
        })
    }
}
