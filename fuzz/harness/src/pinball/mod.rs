//! Pinball, as the harness sees it.

mod carver;
mod coverage;
mod engines;
mod enumerations;
mod patterns;
mod planted;
mod relations;
mod shapes;

use banrye_core::pinball::Table;
use banrye_reference::spec::pinball::{self as spec, DOWN, Heading, LEFT, SQUARE, UP, WORMHOLES};
use banrye_reference::{Cell, Grid};

use crate::Puzzle;
use crate::dice::Dice;
use crate::edit::{self, Edit};
use crate::engine::Engine;
use crate::ledger::Defect;
use crate::relation::Relation;
use crate::shape::Shape;
use crate::suite::Suite;
use crate::tally::Coverage;

/// SWEA 5650.
#[derive(Clone, Copy, Debug)]
pub struct Pinball;

type Launch = (Cell, Heading);

impl Puzzle for Pinball {
    type Case = Table;
    type Move = Launch;
    /// A score.
    type Effect = usize;

    const NAME: &'static str = "pinball";
    const CORNER: &'static str = "no empty cell";
    const VALUES: &'static [i8] = &[0, 5, 1, 2, 3, 4, -1, 6, 7, 8, 9, 10];
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const WORKLOADS: &'static [Shape<Self>] = shapes::WORKLOADS;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const DEFECTS: &'static [Defect<Self>] = &[];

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

    fn grid(table: &Table) -> Grid {
        Grid::new(table.size(), table.cells().to_vec())
    }

    fn moves_allowed(_: &Table) -> usize {
        1
    }

    fn assemble(_: usize, grid: &Grid) -> Option<Table> {
        let mut cells = grid.values().to_vec();
        for number in WORMHOLES {
            if !matches!(cells.iter().filter(|&&value| value == number).count(), 0 | 2) {
                cells.iter_mut().filter(|value| **value == number).for_each(|value| *value = 0);
            }
        }
        Table::new(grid.width() as usize, cells).ok()
    }

    fn is_corner(table: &Table) -> bool {
        !table.cells().contains(&0)
    }

    fn enlarged(dice: &mut Dice<'_>, table: &Table) -> Option<Table> {
        shapes::enlarged(dice, table)
    }

    fn edits(table: &Table) -> Vec<Edit<Self>> {
        /// Finer cuts are so many that they come after the steps that clear the table.
        const COARSE_PIECES: i32 = 8;
        let grid = Self::grid(table);
        let size = grid.height();
        let mut edits: Vec<Edit<Self>> = Vec::new();
        for length in edit::sizes(size) {
            let ends = [0..length, size - length..size];
            edits.extend(ends.iter().flat_map(|rows| {
                ends.iter().map(|columns| edit::cut::<Self>(rows.clone(), columns.clone()))
            }));
        }
        let pairs = |length: i32| {
            let whole =
                move || edit::tiles(size, length).filter(move |span| span.len() as i32 == length);
            whole().flat_map(move |rows| {
                whole().map(move |columns| edit::cut::<Self>(rows.clone(), columns))
            })
        };
        let (coarse, fine): (Vec<i32>, Vec<i32>) =
            edit::sizes(size).partition(|length| size / length <= COARSE_PIECES);
        edits.extend(coarse.into_iter().flat_map(pairs));
        edits.extend(
            edit::flatten_regions::<Self>(&grid, 0)
                .chain(edit::flatten_regions::<Self>(&grid, SQUARE)),
        );
        for number in WORMHOLES.filter(|number| grid.values().contains(number)) {
            let simpler = &Self::VALUES[..edit::rank::<Self>(number)];
            edits.extend(simpler.iter().map(|&new| {
                edit::map::<Self>(move |_, old| if old == number { new } else { old })
            }));
        }
        edits.extend(edit::shifts::<Self>());
        edits.extend(fine.into_iter().flat_map(pairs));
        edits.extend(edit::simplify_cells::<Self>(&grid));
        edits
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

    /// Every launch up to 24 × 24, and an even spread of them on larger tables.
    fn probes(table: &Table, _: &[Launch]) -> Vec<(Table, Vec<Launch>)> {
        // An odd stride meets all four headings.
        let stride = table.cells().len().div_ceil(24 * 24) | 1;
        vec![(table.clone(), spec::launches(&Self::grid(table)).step_by(stride).collect())]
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

    fn observe(table: &Table, play: &[Launch], coverage: &mut Coverage) {
        coverage::observe(table, play, coverage);
    }
}

/// For grids that are within the limits by construction.
fn build(grid: &Grid) -> Table {
    Pinball::assemble(1, grid).expect("a valid table")
}
