//! A plain rectangle of integers.

use std::ops::{Index, IndexMut};

/// A row, counted from the top, and a column. Signed, so that a step can leave the grid.
pub type Cell = (i32, i32);

/// A rectangle of cell values, top row first. It knows no puzzle's rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    height: i32,
    width: i32,
    values: Vec<i8>,
}

impl Grid {
    /// Cuts `values` into rows of `width`.
    #[inline]
    pub fn new(width: usize, values: Vec<i8>) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width), "rows must be whole");
        Self { height: (values.len() / width) as i32, width: width as i32, values }
    }

    /// Asks `value` for each cell, in reading order.
    #[inline]
    pub fn from_fn(height: i32, width: i32, mut value: impl FnMut(Cell) -> i8) -> Self {
        let mut values = Vec::with_capacity((height.max(0) * width.max(0)) as usize);
        for row in 0..height {
            values.extend((0..width).map(|column| value((row, column))));
        }
        Self { height, width, values }
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Every cell's value, in reading order.
    #[inline]
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    /// Whether the cell is inside the grid.
    #[inline]
    pub fn contains(&self, (row, column): Cell) -> bool {
        (0..self.height).contains(&row) && (0..self.width).contains(&column)
    }

    /// `None` outside the grid, where indexing would panic.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<i8> {
        self.contains(cell).then(|| self[cell])
    }

    /// Every cell in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "cell outside the grid");
        (cell.0 * self.width + cell.1) as usize
    }
}

impl Index<Cell> for Grid {
    type Output = i8;

    #[inline]
    fn index(&self, cell: Cell) -> &i8 {
        &self.values[self.offset(cell)]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut i8 {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
