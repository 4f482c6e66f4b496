//! Metamorphic relations: checks that need no second solver.

use std::cmp::Ordering;

use banrye_reference::Grid;

use crate::Puzzle;

/// A change to a case with a known effect on its answer.
pub struct Relation<P: Puzzle> {
    pub name: &'static str,
    /// The changed case, if it is within the limits and the relation applies.
    pub change: fn(&P::Case) -> Option<P::Case>,
    /// Whether the changed case's answer may compare with the original's in this way.
    pub allows: fn(Ordering) -> bool,
}

/// The grid flipped left to right, with each value mapped.
pub(crate) fn mirrored(grid: &Grid, map: impl Fn(i8) -> i8) -> Grid {
    Grid::from_fn(grid.height(), grid.width(), |(row, column)| {
        map(grid[(row, grid.width() - 1 - column)])
    })
}
