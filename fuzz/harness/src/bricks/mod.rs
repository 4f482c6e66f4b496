//! Brick breaking, as the harness sees it.

mod coverage;
mod defects;
mod engines;
mod enumerations;
mod planted;
mod relations;
mod shapes;

use banrye_core::bricks::Board;
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;

use crate::Puzzle;
use crate::dice::Dice;
use crate::edit::{self, Edit};
use crate::engine::Engine;
use crate::ledger::Defect;
use crate::relation::Relation;
use crate::shape::Shape;
use crate::suite::Suite;
use crate::tally::Coverage;

/// SWEA 5656.
#[derive(Clone, Copy, Debug)]
pub struct Bricks;

impl Puzzle for Bricks {
    type Case = Board;
    /// A column.
    type Move = i32;
    type Effect = Grid;

    const NAME: &'static str = "bricks";
    const CORNER: &'static str = "floating bricks";
    const VALUES: &'static [i8] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const WORKLOADS: &'static [Shape<Self>] = shapes::WORKLOADS;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const DEFECTS: &'static [Defect<Self>] = defects::DEFECTS;

    fn engines() -> Vec<Engine<Self>> {
        engines::registry()
    }

    fn core() -> Engine<Self> {
        engines::fastest()
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::catalogue()
    }

    fn kernels() -> Vec<Suite<Self>> {
        enumerations::kernels()
    }

    fn exhaustive() -> Suite<Self> {
        enumerations::exhaustive()
    }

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

    fn is_corner(board: &Board) -> bool {
        !board.is_settled()
    }

    fn enlarged(dice: &mut Dice<'_>, board: &Board) -> Option<Board> {
        shapes::enlarged(dice, board)
    }

    fn edits(board: &Board) -> Vec<Edit<Self>> {
        let grid = Self::grid(board);
        let mut edits: Vec<Edit<Self>> = vec![edit::of_grid::<Self>(settled)];
        edits.extend((1..board.shots()).map(|shots| -> Edit<Self> {
            Box::new(move |board| Self::assemble(shots, &Self::grid(board)))
        }));
        edits.extend(edit::spans(grid.width()).map(|columns| edit::cut::<Self>(0..0, columns)));
        edits.extend(edit::spans(grid.height()).map(|rows| edit::cut::<Self>(rows, 0..0)));
        // A shot may be needed only to dig through the row or column that goes with it.
        let lines = (0..grid.height())
            .map(|row| (row..row + 1, 0..0))
            .chain((0..grid.width()).map(|column| (0..0, column..column + 1)));
        edits.extend(
            lines.map(|(rows, columns)| with_one_shot_fewer(edit::cut::<Self>(rows, columns))),
        );
        edits.extend(
            edit::flatten_regions::<Self>(&grid, 0).chain(edit::flatten_regions::<Self>(&grid, 1)),
        );
        for cell in grid.cells().filter(|&cell| grid[cell] != 0) {
            let pull_out = move |mut grid: Grid| {
                grid[cell] = 0;
                settled(grid)
            };
            edits.extend([
                edit::of_grid::<Self>(pull_out),
                with_one_shot_fewer(edit::of_grid::<Self>(pull_out)),
            ]);
        }
        edits.extend(edit::simplify_cells::<Self>(&grid).chain(edit::shifts::<Self>()));
        edits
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

    /// Every column, on the board as given and after each shot of the play but the last.
    fn probes(board: &Board, play: &[i32]) -> Vec<(Board, Vec<i32>)> {
        let mut boards = vec![board.clone()];
        for (fired, &column) in play.iter().enumerate().take(board.shots() - 1) {
            boards.push(build(board.shots(), &spec::shoot(&Self::grid(&boards[fired]), column)));
        }
        boards.into_iter().map(|position| (position, (0..board.width() as i32).collect())).collect()
    }

    fn describe_move(column: i32) -> String {
        format!("a shot at column {}", column + 1)
    }

    fn describe_effect(grid: &Grid) -> String {
        let line = |row: &[i8]| row.iter().map(i8::to_string).collect::<Vec<_>>().join(" ") + "\n";
        grid.values().chunks(grid.width() as usize).map(line).collect()
    }

    fn observe(board: &Board, play: &[i32], coverage: &mut Coverage) {
        coverage::observe(board, play, coverage);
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

fn with_one_shot_fewer(edit: Edit<Bricks>) -> Edit<Bricks> {
    Box::new(move |board| Bricks::assemble(board.shots() - 1, &Bricks::grid(&edit(board)?)))
}
