//! Pinball, as the harness sees it.

mod carver;
mod compositions;
mod coverage;
mod drawing;
mod engines;
mod enumerations;
mod hints;
mod layer;
mod oracles;
mod patterns;
mod planted;
mod shapes;
mod shrinking;
mod study;
mod track;
mod variations;

use banrye_core::pinball::{MAX_SIZE, Table};
use banrye_harness::Rules;
use banrye_reference::spec::pinball::{self as spec, DOWN, HEADINGS, Heading, LEFT, UP, WORMHOLES};
use banrye_reference::{Cell, Grid};

use crate::PuzzleName;

/// SWEA 5650.
#[derive(Clone, Copy, Debug)]
pub struct Pinball;

type Launch = (Cell, Heading);

impl Rules for Pinball {
    type Case = Table;
    type Move = Launch;
    /// A score.
    type Effect = usize;

    const NAME: &'static str = PuzzleName::Pinball.name();
    const CORNER: &'static str = "no empty cell";
    const VALUES: &'static [i8] = &[0, 5, 1, 2, 3, 4, -1, 6, 7, 8, 9, 10];

    const FULL_SIZE: (usize, i32, i32) = (1, MAX_SIZE as i32, MAX_SIZE as i32);

    fn grid(table: &Table) -> Grid {
        Grid::new(table.size(), table.cells().to_vec())
    }

    fn assemble(_: usize, grid: &Grid) -> Option<Table> {
        let mut cells = grid.values().to_vec();
        if let Ok(table) = Table::new(grid.width() as usize, cells.clone()) {
            return Some(table);
        }
        for number in WORMHOLES {
            if !matches!(cells.iter().filter(|&&value| value == number).count(), 0 | 2) {
                cells.iter_mut().filter(|value| **value == number).for_each(|value| *value = 0);
            }
        }
        Table::new(grid.width() as usize, cells).ok()
    }

    /// Quadratic at worst, since all launches may lie on one track.
    fn work(table: &Table) -> u64 {
        let empty = table.cells().iter().filter(|&&value| value == 0).count();
        (empty * (empty + table.size()) / 2) as u64
    }

    fn is_corner(table: &Table) -> bool {
        !table.cells().contains(&0)
    }

    fn replay(table: &Table, play: &[Launch]) -> Option<i64> {
        let grid = Self::grid(table);
        match *play {
            [] if Self::is_corner(table) => Some(0),
            [(start, heading)] if grid.get(start) == Some(0) => {
                Some(spec::launch(&grid, start, heading, |_| {}) as i64)
            }
            _ => None,
        }
    }

    fn play_of(numbers: &[i64]) -> Vec<Launch> {
        let &[row, column, heading] = numbers else { return Vec::new() };
        vec![((row as i32, column as i32), HEADINGS[heading as usize])]
    }

    fn describe_move(((row, column), heading): Launch) -> String {
        let heading = match heading {
            UP => "up",
            DOWN => "down",
            LEFT => "left",
            _ => "right",
        };
        format!("a launch {heading} from row {}, column {}", row + 1, column + 1)
    }

    fn describe_effect(score: &usize) -> String {
        format!("{score}\n")
    }
}

/// For grids that are within the limits by construction.
fn build(grid: &Grid) -> Table {
    Pinball::assemble(1, grid).expect("a valid table")
}
