//! The ways to make a table simpler, the boldest first.

use banrye_core::pinball::Table;
use banrye_harness::{Edit, Rules, Shrinking, edit};
use banrye_reference::Grid;
use banrye_reference::spec::pinball::{SQUARE, WORMHOLES};

use super::carver::UNUSED;
use super::patterns::square_waves;
use crate::Pinball;

impl Shrinking for Pinball {
    fn edits(table: &Table) -> Vec<Edit<Pinball>> {
        /// Finer cuts are so many that they come after the steps that clear the table.
        const COARSE_PIECES: i32 = 8;
        let grid = Pinball::grid(table);
        let size = grid.height();
        let mut edits: Vec<Edit<Pinball>> = Vec::new();
        for length in edit::sizes(size) {
            let ends = [0..length, size - length..size];
            edits.extend(ends.iter().flat_map(|rows| {
                ends.iter().map(|columns| edit::cut::<Pinball>(rows.clone(), columns.clone()))
            }));
        }
        let pairs = |length: i32| {
            let whole =
                move || edit::tiles(size, length).filter(move |span| span.len() as i32 == length);
            whole().flat_map(move |rows| {
                whole().map(move |columns| edit::cut::<Pinball>(rows.clone(), columns))
            })
        };
        let (coarse, fine): (Vec<i32>, Vec<i32>) =
            edit::sizes(size).partition(|length| size / length <= COARSE_PIECES);
        edits.extend(coarse.into_iter().flat_map(pairs));
        edits.extend(
            edit::flatten_regions::<Pinball>(&grid, 0)
                .chain(edit::flatten_regions::<Pinball>(&grid, SQUARE)),
        );
        for number in WORMHOLES.filter(|number| grid.values().contains(number)) {
            let simpler = &Pinball::VALUES[..edit::rank::<Pinball>(number)];
            edits.extend(simpler.iter().map(|&new| {
                edit::map::<Pinball>(move |_, old| if old == number { new } else { old })
            }));
        }
        edits.extend(edit::shifts::<Pinball>());
        edits.extend(fine.into_iter().flat_map(pairs));
        edits.extend(edit::simplify_cells::<Pinball>(&grid));
        edits
    }

    /// One track that turns in nearly every cell, and has a single start.
    fn ladder() -> Vec<Table> {
        let rung = |size: i32| {
            let track = square_waves(size);
            let value = |cell| track.get(cell).filter(|&value| value != UNUSED).unwrap_or(SQUARE);
            super::build(&Grid::from_fn(size, size, value))
        };
        (5..=100).map(rung).collect()
    }
}
