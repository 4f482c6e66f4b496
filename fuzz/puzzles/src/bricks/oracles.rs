//! What the oracles need to know of brick breaking.

use std::cmp::Ordering;

use banrye_core::bricks::{Board, MAX_HEIGHT};
use banrye_harness::{Defect, Oracles, Relation, Rules, RunningEngine, Studied, mirrored};
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;
use banrye_report::Coverage;

use super::{build, coverage, defects, study};
use crate::Bricks;

impl Oracles for Bricks {
    const RELATIONS: &'static [Relation<Bricks>] = &[
        Relation {
            name: "mirroring",
            change: |board| {
                Bricks::with_grid(board, &mirrored(&Bricks::grid(board), |power| power))
            },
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

    const DEFECTS: &'static [Defect<Self>] = defects::DEFECTS;

    /// Every column, on the board as given and after each shot of the play but the last.
    fn step_checks(board: &Board, play: &[i32]) -> Vec<(Board, Vec<i32>)> {
        let mut boards = vec![board.clone()];
        for (fired, &column) in play.iter().enumerate().take(board.shots() - 1) {
            boards.push(build(board.shots(), &spec::shoot(&Self::grid(&boards[fired]), column)));
        }
        boards.into_iter().map(|position| (position, (0..board.width() as i32).collect())).collect()
    }

    fn study(solver: &mut dyn RunningEngine<Self>, board: &Board, answer: i64) -> Studied<Self> {
        study::study(solver, board, answer)
    }

    fn observe(board: &Board, play: &[i32], seen: &mut Coverage) {
        coverage::observe(board, play, seen)
    }
}

fn padded(board: &Board, top: i32, left: i32) -> Option<Board> {
    let grid = Bricks::grid(board);
    let power = |(row, column): (i32, i32)| grid.get((row - top, column - left)).unwrap_or(0);
    Bricks::with_grid(board, &Grid::from_fn(grid.height() + top, grid.width() + left, power))
}
