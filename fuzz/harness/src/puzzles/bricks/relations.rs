//! Changes to a board whose effect on the answer is known.

use std::cmp::Ordering;

use banrye_core::bricks::{Board, MAX_HEIGHT};
use banrye_reference::Grid;

use super::Bricks;
use crate::Puzzle;
use crate::oracle::relation::{Relation, mirrored};

pub const RELATIONS: &[Relation<Bricks>] = &[
    Relation {
        name: "mirroring",
        change: |board| Bricks::with_grid(board, &mirrored(&Bricks::grid(board), |power| power)),
        allows: Ordering::is_eq,
    },
    Relation {
        name: "adding empty rows on top",
        change: |board| padded(board, (MAX_HEIGHT - board.height()).max(1) as i32, 0),
        allows: Ordering::is_eq,
    },
    Relation {
        name: "adding a shot",
        change: |board| Bricks::assemble(board.shots() + 1, &Bricks::grid(board)),
        allows: Ordering::is_le,
    },
    Relation {
        name: "adding an empty column to a settled board",
        change: |board| padded(board, 0, 1).filter(Board::is_settled),
        allows: Ordering::is_eq,
    },
    // The new column is a new move: a shot that only makes the bricks fall.
    Relation {
        name: "adding an empty column beside floating bricks",
        change: |board| padded(board, 0, 1).filter(|board| !board.is_settled()),
        allows: Ordering::is_le,
    },
];

fn padded(board: &Board, top: i32, left: i32) -> Option<Board> {
    let grid = Bricks::grid(board);
    let power = |(row, column): (i32, i32)| grid.get((row - top, column - left)).unwrap_or(0);
    Bricks::with_grid(board, &Grid::from_fn(grid.height() + top, grid.width() + left, power))
}
