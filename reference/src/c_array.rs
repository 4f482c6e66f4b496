//! A model of a global two-dimensional C array, on which a stray index is recorded, not fatal.

use crate::{Cell, Grid};

/// Whether an access reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Out of bounds, it gives 0.
    Read,
    /// Out of bounds, it is dropped.
    Write,
}

/// A place in the original program: the function and the line.
pub type Place = (&'static str, u32);

/// The out-of-bounds accesses of one kind at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stray {
    /// As the original program names it.
    pub function: &'static str,
    /// In the original program, not in the port.
    pub line: u32,
    /// Whether they read or write.
    pub kind: Kind,
    /// The row and column that the first of them asked for.
    pub first_index: Cell,
    /// How many there were.
    pub count: u64,
}

/// Takes note of out-of-bounds accesses.
pub trait Recorder {
    /// Called for each access whose `index` is outside the array.
    fn record(&mut self, place: Place, kind: Kind, index: Cell);
}

/// Records nothing and compiles to nothing: the benchmark's baseline.
impl Recorder for () {
    #[inline(always)]
    fn record(&mut self, _: Place, _: Kind, _: Cell) {}
}

impl Recorder for Vec<Stray> {
    fn record(&mut self, (function, line): Place, kind: Kind, index: Cell) {
        match self.iter_mut().find(|stray| (stray.line, stray.kind) == (line, kind)) {
            Some(stray) => stray.count += 1,
            None => self.push(Stray { function, line, kind, first_index: index, count: 1 }),
        }
    }
}

/// `int map[ROWS][COLUMNS]`. Each index is checked against its own dimension, as
/// `-fsanitize=bounds-strict` does. A stray read gives 0 and a stray write is dropped.
pub(crate) struct CArray<'r, R, const ROWS: usize, const COLUMNS: usize> {
    /// Open for the loops whose constant or validated bounds cannot stray.
    pub values: [[i8; COLUMNS]; ROWS],
    recorder: &'r mut R,
}

impl<'r, R: Recorder, const ROWS: usize, const COLUMNS: usize> CArray<'r, R, ROWS, COLUMNS> {
    /// A zeroed array with `grid` read into its top left corner, as in a fresh process.
    pub fn load(grid: &Grid, recorder: &'r mut R) -> Self {
        let mut values = [[0; COLUMNS]; ROWS];
        for (row, source) in grid.values().chunks(grid.width() as usize).enumerate() {
            values[row][..source.len()].copy_from_slice(source);
        }
        Self { values, recorder }
    }

    #[inline]
    pub fn read(&mut self, place: Place, row: i32, column: i32) -> i32 {
        self.slot(place, Kind::Read, (row, column)).map_or(0, |slot| i32::from(*slot))
    }

    #[inline]
    pub fn write(&mut self, place: Place, row: i32, column: i32, value: i32) {
        if let Some(slot) = self.slot(place, Kind::Write, (row, column)) {
            *slot = value as i8;
        }
    }

    #[inline]
    fn slot(&mut self, place: Place, kind: Kind, index: Cell) -> Option<&mut i8> {
        let row = self.values.get_mut(index.0 as usize);
        let slot = row.and_then(|row| row.get_mut(index.1 as usize));
        if slot.is_none() {
            self.recorder.record(place, kind, index);
        }
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strays_are_harmless_and_counted_per_site() {
        let mut strays = Vec::new();
        let mut array = CArray::<_, 2, 2>::load(&Grid::new(2, vec![1, 2, 3, 4]), &mut strays);
        array.write(("f", 1), 0, 2, 9);
        assert_eq!(array.read(("g", 2), -1, 0), 0);
        assert_eq!(array.read(("g", 2), 0, 2), 0, "no wrapping into the next row");
        assert_eq!(array.read(("g", 2), 1, 0), 3);
        assert_eq!(array.values, [[1, 2], [3, 4]]);
        assert_eq!(
            strays,
            [
                Stray { function: "f", line: 1, kind: Kind::Write, first_index: (0, 2), count: 1 },
                Stray { function: "g", line: 2, kind: Kind::Read, first_index: (-1, 0), count: 2 },
            ]
        );
    }
}
