//! Brick breaking, as the harness sees it.

mod blast;
mod compositions;
mod coverage;
mod defects;
mod draft;
mod drawing;
mod engines;
mod enumerations;
mod features;
mod hints;
mod oracles;
mod palette;
mod planted;
mod shapes;
mod shrinking;
mod study;
mod variations;

use banrye_core::bricks::{Board, MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_harness::Rules;
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;

use crate::PuzzleName;

/// SWEA 5656.
#[derive(Clone, Copy, Debug)]
pub struct Bricks;

impl Rules for Bricks {
    type Case = Board;
    /// A column.
    type Move = i32;
    type Effect = Grid;

    const NAME: &'static str = PuzzleName::Bricks.name();
    const CORNER: &'static str = "floating bricks";
    const VALUES: &'static [i8] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

    const FULL_SIZE: (usize, i32, i32) = (MAX_SHOTS, MAX_HEIGHT as i32, MAX_WIDTH as i32);

    fn grid(board: &Board) -> Grid {
        Grid::new(board.width(), board.cells().to_vec())
    }

    fn moves_allowed(board: &Board) -> usize {
        board.shots()
    }

    fn assemble(shots: usize, grid: &Grid) -> Option<Board> {
        Board::new(shots, grid.width() as usize, grid.height() as usize, grid.values().to_vec())
            .ok()
    }

    fn work(board: &Board) -> u64 {
        (board.width().pow(board.shots() as u32) * board.cells().len()) as u64
    }

    fn is_corner(board: &Board) -> bool {
        !board.is_settled()
    }

    fn replay(board: &Board, play: &[i32]) -> Option<i64> {
        let legal = play.len() == board.shots()
            && play.iter().all(|column| (0..board.width() as i32).contains(column));
        legal.then(|| {
            spec::count(
                &play.iter().fold(Self::grid(board), |grid, &column| spec::shoot(&grid, column)),
            ) as i64
        })
    }

    fn play_of(columns: &[i64]) -> Vec<i32> {
        columns.iter().map(|&column| column as i32).collect()
    }

    fn describe_move(column: i32) -> String {
        format!("a shot at column {}", column + 1)
    }

    fn describe_effect(grid: &Grid) -> String {
        let line = |row: &[i8]| row.iter().map(i8::to_string).collect::<Vec<_>>().join(" ") + "\n";
        grid.values().chunks(grid.width() as usize).map(line).collect()
    }
}

/// For grids that are within the limits by construction.
fn build(shots: usize, grid: &Grid) -> Board {
    Bricks::assemble(shots, grid).expect("a valid board")
}

fn settled(mut grid: Grid) -> Grid {
    spec::fall(&mut grid);
    grid
}
