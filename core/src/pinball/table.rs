//! A validated case.

use std::io::{self, Read};

use super::{BLACK_HOLE, FIRST_WORMHOLE, LAST_WORMHOLE, MAX_SIZE, bits};
use crate::limits::{BoardError, Limit};
use crate::text::{self, Case, Error, Layout, Notes};

const SIZE: Limit = Limit::new("the size N", 1, MAX_SIZE);
const PAIRS: usize = (LAST_WORMHOLE - FIRST_WORMHOLE + 1) as usize;

/// A square table. It may be below the judge's 5 × 5, or have over five black holes.
///
/// ```
/// use banrye_core::pinball::Table;
///
/// assert!(Table::new(2, vec![6, 0, -1, 6]).is_ok());
/// assert!(Table::new(2, vec![6, 0, -1, 7]).is_err(), "wormholes come in pairs");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    size: usize,
    cells: Vec<i8>,
    /// The indices of each wormhole's two mouths.
    mouths: [[usize; 2]; PAIRS],
    black_holes: usize,
}

impl Table {
    /// Takes the cells in reading order: 0 empty, 1 ◣, 2 ◤, 3 ◥, 4 ◢, 5 ■, 6 to 10 wormholes,
    /// and -1 a black hole.
    pub fn new(size: usize, cells: Vec<i8>) -> Result<Self, BoardError> {
        SIZE.check(size)?;
        let (mut mouths, mut counts, mut black_holes) = ([[0; 2]; PAIRS], [0; PAIRS], 0);
        let mut is_malformed = cells.len() != size * size;
        for_each_hole(&cells, |index, cell| match cell {
            BLACK_HOLE => black_holes += 1,
            FIRST_WORMHOLE..=LAST_WORMHOLE => {
                let pair = (cell - FIRST_WORMHOLE) as usize;
                mouths[pair] = [mouths[pair][1], index];
                counts[pair] += 1;
            }
            _ => is_malformed = true,
        });
        if is_malformed {
            Self::CELL.check_cells(&cells, size * size)?;
        }
        if let Some(pair) = counts.iter().position(|count| !matches!(count, 0 | 2)) {
            let (number, row) = (FIRST_WORMHOLE + pair as i8, mouths[pair][1] / size);
            return Err(BoardError::UnpairedWormhole { number, count: counts[pair], row });
        }
        Ok(Self { size, cells, mouths, black_holes })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[i8] {
        &self.cells
    }

    /// The index of every wormhole.
    pub(super) fn wormholes(&self) -> impl Iterator<Item = usize> {
        self.mouths.into_iter().filter(|[first, second]| first != second).flatten()
    }

    /// The other mouth of the wormhole at `index`.
    pub(super) fn twin(&self, index: usize) -> usize {
        let [first, second] = self.mouths[(self.cells[index] - FIRST_WORMHOLE) as usize];
        first + second - index
    }
}

/// Visits each cell that is neither empty nor a block, with its index. They are rare.
fn for_each_hole(cells: &[i8], mut visit: impl FnMut(usize, i8)) {
    const STRETCH: usize = 128;
    for start in (0..cells.len()).step_by(STRETCH) {
        let holes = bits::with_first(&cells[start..], |stretch: &[i8; STRETCH]| {
            bits::flags(stretch, |cell| cell.saturating_add(128 - FIRST_WORMHOLE as u8))
        });
        bits::ones(holes).for_each(|offset| visit(start + offset, cells[start + offset]));
    }
}

impl Case for Table {
    fn is_official(&self) -> bool {
        self.size >= 5 && self.black_holes <= 5
    }
}

impl Layout for Table {
    const PUZZLE: &'static str = "pinball";
    const HEADER: &'static [Limit] = &[SIZE];
    const HEADER_NAMES: &'static str = "N";
    const CELL: Limit = Limit::new("a cell", BLACK_HOLE as i64, LAST_WORMHOLE as usize);
    const OFFICIAL: &'static str = "at least 5 x 5, at most five black holes";

    fn dimensions(header: &[usize]) -> (usize, usize) {
        (header[0], header[0])
    }

    fn assemble(header: &[usize], cells: Vec<i8>) -> Result<Self, BoardError> {
        Self::new(header[0], cells)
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
        (vec![self.size], &self.cells)
    }
}
