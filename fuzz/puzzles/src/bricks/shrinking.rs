//! The ways to make a board simpler, the boldest first.

use banrye_core::bricks::Board;
use banrye_harness::{Edit, Rules, Shrinking, edit};
use banrye_reference::Grid;

use super::settled;
use crate::Bricks;

impl Shrinking for Bricks {
    fn edits(board: &Board) -> Vec<Edit<Bricks>> {
        let grid = Bricks::grid(board);
        let mut edits: Vec<Edit<Bricks>> = vec![edit::of_grid::<Bricks>(settled)];
        edits.extend((1..board.shots()).map(|shots| -> Edit<Bricks> {
            Box::new(move |board| Bricks::assemble(shots, &Bricks::grid(board)))
        }));
        edits.extend(edit::spans(grid.width()).map(|columns| edit::cut::<Bricks>(0..0, columns)));
        edits.extend(edit::spans(grid.height()).map(|rows| edit::cut::<Bricks>(rows, 0..0)));
        // A shot may be needed only to dig through the row or column that goes with it.
        let lines = (0..grid.height())
            .map(|row| (row..row + 1, 0..0))
            .chain((0..grid.width()).map(|column| (0..0, column..column + 1)));
        edits.extend(
            lines.map(|(rows, columns)| with_one_shot_fewer(edit::cut::<Bricks>(rows, columns))),
        );
        edits.extend(
            edit::flatten_regions::<Bricks>(&grid, 0)
                .chain(edit::flatten_regions::<Bricks>(&grid, 1)),
        );
        for cell in grid.cells().filter(|&cell| grid[cell] != 0) {
            let pull_out = move |mut grid: Grid| {
                grid[cell] = 0;
                settled(grid)
            };
            edits.extend([
                edit::of_grid::<Bricks>(pull_out),
                with_one_shot_fewer(edit::of_grid::<Bricks>(pull_out)),
            ]);
        }
        edits.extend(edit::simplify_cells::<Bricks>(&grid).chain(edit::shifts::<Bricks>()));
        edits
    }

    /// Full boards of 2s, which one shot clears in one long chain.
    fn ladder() -> Vec<Board> {
        (2..=15).map(|side| super::build(1, &Grid::from_fn(side, side.min(12), |_| 2))).collect()
    }
}

fn with_one_shot_fewer(edit: Edit<Bricks>) -> Edit<Bricks> {
    Box::new(move |board| Bricks::assemble(board.shots() - 1, &Bricks::grid(&edit(board)?)))
}
