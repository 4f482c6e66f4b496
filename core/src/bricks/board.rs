//! A validated case.

use std::io::{self, Read};

use super::{MAX_HEIGHT, MAX_POWER, MAX_SHOTS, MAX_WIDTH};
use crate::limits::{BoardError, Limit};
use crate::text::{self, Case, Error, Layout, Notes};

const SHOTS: Limit = Limit::new("the number of shots N", 1, MAX_SHOTS);
const WIDTH: Limit = Limit::new("the width W", 1, MAX_WIDTH);
const HEIGHT: Limit = Limit::new("the height H", 1, MAX_HEIGHT);

/// Bricks and a number of shots. Bricks may float, and the board may be below the judge's 2 × 2.
///
/// ```
/// use banrye_core::bricks::Board;
///
/// let board = Board::new(1, 2, 2, vec![3, 0, 0, 1])?;
/// assert!(!board.is_settled());
/// assert!(Board::new(5, 2, 2, vec![0; 4]).is_err());
/// # Ok::<(), banrye_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shots: usize,
    width: usize,
    height: usize,
    cells: Vec<i8>,
}

impl Board {
    /// Takes the cells in reading order: 0 for an empty cell, or a brick's power.
    pub fn new(
        shots: usize,
        width: usize,
        height: usize,
        cells: Vec<i8>,
    ) -> Result<Self, BoardError> {
        SHOTS.check(shots)?;
        WIDTH.check(width)?;
        HEIGHT.check(height)?;
        Self::CELL.check_cells(&cells, width * height)?;
        Ok(Self { shots, width, height, cells })
    }

    /// How many shots are fired.
    pub fn shots(&self) -> usize {
        self.shots
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[i8] {
        &self.cells
    }

    /// Whether every brick rests on another or on the floor.
    pub fn is_settled(&self) -> bool {
        let below = &self.cells[self.width..];
        self.cells.iter().zip(below).all(|(&cell, &below)| cell == 0 || below != 0)
    }

    /// This board with each cell replaced by `power(level, column)`. Level 0 is the bottom row.
    pub(super) fn refilled(&self, power: impl Fn(usize, usize) -> i8) -> Self {
        let mut board = self.clone();
        for (level, row) in board.cells.rchunks_exact_mut(self.width).enumerate() {
            row.iter_mut().enumerate().for_each(|(column, cell)| *cell = power(level, column));
        }
        board
    }
}

impl Case for Board {
    fn is_official(&self) -> bool {
        self.width >= 2 && self.height >= 2
    }
}

impl Layout for Board {
    const PUZZLE: &'static str = "bricks";
    const HEADER: &'static [Limit] = &[SHOTS, WIDTH, HEIGHT];
    const HEADER_NAMES: &'static str = "N W H";
    const CELL: Limit = Limit::new("a cell", 0, MAX_POWER);
    const OFFICIAL: &'static str = "at least 2 x 2";

    fn dimensions(header: &[usize]) -> (usize, usize) {
        (header[1], header[2])
    }

    fn assemble(header: &[usize], cells: Vec<i8>) -> Result<Self, BoardError> {
        Self::new(header[0], header[1], header[2], cells)
    }

    fn read_slice(input: &[u8], visit: &mut dyn FnMut(Self)) -> Result<Notes, Error> {
        text::read_slice(input, visit)
    }

    fn read_stream(
        input: &mut dyn Read,
        visit: &mut dyn FnMut(Self),
    ) -> io::Result<Result<Notes, Error>> {
        text::read_stream(input, visit)
    }

    fn parts(&self) -> (Vec<usize>, &[i8]) {
        (vec![self.shots, self.width, self.height], &self.cells)
    }
}
