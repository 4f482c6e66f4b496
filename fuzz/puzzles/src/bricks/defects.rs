//! The ledger of the bricks programs' known defects. Their array is `int map[15][12]`.

use banrye_core::bricks::Board;
use banrye_harness::{Defect, Rules};
use banrye_reference::Cell;
use banrye_reference::c_array::Kind::{Read, Write};
use banrye_reference::spec::bricks as spec;

use crate::Bricks;

const ROWS: i32 = 15;
const COLUMNS: i32 = 12;

const EDGE_BLAST: &str = "blog-edge-blast.txt";
const EMPTY_COLUMN: &str = "blog-empty-column.txt";
const FALL_TO_FLOOR: &str = "blog-fall-to-floor.txt";

pub const DEFECTS: &[Defect<Bricks>] = &[
    Defect {
        engines: &["blog-bfs"],
        function: "breakWall2",
        line: 74,
        kind: Read,
        access: "reads map[nx][ny] before the range check",
        witness: EDGE_BLAST,
        condition: blast_can_leave_array,
    },
    Defect {
        engines: &["blog-bfs"],
        function: "go",
        line: 155,
        kind: Read,
        access: "reads row 15 after scanning an empty column",
        witness: EMPTY_COLUMN,
        condition: under_empty_column,
    },
    Defect {
        engines: &["blog-bfs"],
        function: "breakWall2",
        line: 59,
        kind: Write,
        access: "writes row 15",
        witness: EMPTY_COLUMN,
        condition: under_empty_column,
    },
    Defect {
        engines: &["blog-dfs"],
        function: "breakWall",
        line: 33,
        kind: Read,
        access: "reads row 15, and would write it if not 0",
        witness: EMPTY_COLUMN,
        condition: under_empty_column,
    },
    Defect {
        engines: &["blog-bfs", "blog-dfs"],
        function: "allign_map",
        line: 104,
        kind: Read,
        access: "reads row 15 before the range check",
        witness: FALL_TO_FLOOR,
        condition: under_falling_brick,
    },
    Defect {
        engines: &["blog-recursive"],
        function: "allign_map",
        line: 132,
        kind: Read,
        access: "reads row 15 before the range check",
        witness: FALL_TO_FLOOR,
        condition: under_falling_brick,
    },
    Defect {
        engines: &["blog-recursive"],
        function: "go",
        line: 185,
        kind: Read,
        access: "reads row 15 before the range check",
        witness: EMPTY_COLUMN,
        condition: under_empty_column,
    },
];

/// Some brick reaches the index from its own cell, or from one that it can fall to.
fn blast_can_leave_array(board: &Board, (stray_row, stray_column): Cell) -> bool {
    let grid = Bricks::grid(board);
    let outside = !(0..ROWS).contains(&stray_row) || !(0..COLUMNS).contains(&stray_column);
    outside
        && grid.cells().any(|(top, column)| {
            (top..grid.height()).any(|row| {
                let (down, across) = ((stray_row - row).abs(), (stray_column - column).abs());
                down.min(across) == 0 && down.max(across) < grid[(top, column)].into()
            })
        })
}

/// The column is empty, or an earlier shot may have emptied it.
fn under_empty_column(board: &Board, index: Cell) -> bool {
    under_full_height_board(board, index)
        && (board.shots() > 1 || spec::top_brick(&Bricks::grid(board), index.1).is_none())
}

/// The column has a brick above the floor, which may fall to it.
fn under_falling_brick(board: &Board, index: Cell) -> bool {
    under_full_height_board(board, index)
        && spec::top_brick(&Bricks::grid(board), index.1).is_some_and(|(row, _)| row < ROWS - 1)
}

fn under_full_height_board(board: &Board, (row, column): Cell) -> bool {
    board.height() as i32 == ROWS && row == ROWS && (0..board.width() as i32).contains(&column)
}
