//! Changes to a table that leave its answer as it is.

use std::cmp::Ordering;

use banrye_reference::Grid;
use banrye_search::Dice;

use super::Pinball;
use crate::Puzzle;
use crate::oracle::relation::{Relation, mirrored};

pub const RELATIONS: &[Relation<Pinball>] = &[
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
