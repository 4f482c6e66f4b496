//! What the oracles need to know of pinball.

use std::cmp::Ordering;

use banrye_core::pinball::Table;
use banrye_harness::{Oracles, Relation, Rules, RunningEngine, Studied, mirrored};
use banrye_reference::Grid;
use banrye_reference::spec::pinball as spec;
use banrye_report::Coverage;
use banrye_search::Dice;

use super::{Launch, coverage, study};
use crate::Pinball;

impl Oracles for Pinball {
    const RELATIONS: &'static [Relation<Pinball>] = &[
        Relation {
            name: "mirroring",
            change: |table| Pinball::with_grid(table, &flipped(&Pinball::grid(table))),
            allows: Ordering::is_eq,
        },
        Relation {
            name: "rotating",
            change: |table| Pinball::with_grid(table, &rotated(&Pinball::grid(table))),
            allows: Ordering::is_eq,
        },
        Relation {
            name: "renumbering the wormholes",
            change: |table| {
                Pinball::with_grid(table, &renumbered(&Pinball::grid(table)))
                    .filter(|changed| changed != table)
            },
            allows: Ordering::is_eq,
        },
    ];

    /// Every launch up to 24 × 24, and an even spread of them on larger tables.
    fn step_checks(table: &Table, _: &[Launch]) -> Vec<(Table, Vec<Launch>)> {
        // An odd stride meets all four headings.
        let stride = table.cells().len().div_ceil(24 * 24) | 1;
        vec![(table.clone(), spec::launches(&Self::grid(table)).step_by(stride).collect())]
    }

    fn study(_: &mut dyn RunningEngine<Self>, table: &Table, answer: i64) -> Studied<Self> {
        study::study(table, answer)
    }

    fn observe(table: &Table, play: &[Launch], seen: &mut Coverage) {
        coverage::observe(table, play, seen)
    }
}

/// Left to right: ◣ and ◢ swap, as do ◤ and ◥.
pub fn flipped(grid: &Grid) -> Grid {
    mirrored(grid, |value| if (1..=4).contains(&value) { 5 - value } else { value })
}

/// A quarter turn clockwise: ◣ becomes ◤, and so on round.
pub fn rotated(grid: &Grid) -> Grid {
    Grid::from_fn(grid.width(), grid.height(), |(row, column)| {
        match grid[(grid.height() - 1 - column, row)] {
            slope @ 1..=4 => slope % 4 + 1,
            value => value,
        }
    })
}

/// Any way up.
pub fn turned(mut grid: Grid, dice: &mut Dice<'_>) -> Grid {
    if dice.chance(50) {
        grid = flipped(&grid);
    }
    (0..dice.below(4)).fold(grid, |grid, _| rotated(&grid))
}

fn renumbered(grid: &Grid) -> Grid {
    Grid::from_fn(grid.height(), grid.width(), |cell| match grid[cell] {
        wormhole @ 6.. => wormhole % 5 + 6,
        value => value,
    })
}
