//! Families of boards small enough to try in full.

use banrye_core::bricks::Board;
use banrye_harness::{Digits, Suite};
use banrye_reference::Grid;

use super::build;
use crate::Bricks;

/// Those that every run tries.
pub fn enumerations() -> Vec<Suite<Bricks>> {
    vec![
        Suite::enumeration("column masks", 2 << 15, column_mask),
        Suite::enumeration("blasts", 2 * 9 * 12 * 15, blast),
        Suite::enumeration("2 x 2 boards", 4 * 10_u64.pow(4), |number| small_board(number, 2, 9)),
    ]
}

pub fn exhaustive() -> Suite<Bricks> {
    Suite::enumeration("3 x 3 boards", 4 * 4_u64.pow(9), |number| small_board(number, 3, 3))
}

fn small_board(number: u64, side: i32, strongest: usize) -> Board {
    let mut digits = Digits(number);
    let shots = digits.next(4) + 1;
    build(shots, &Grid::from_fn(side, side, |_| digits.next(strongest + 1) as i8))
}

/// The last column loses the rows in a mask: to a blast, or by floating with those rows empty.
fn column_mask(number: u64) -> Board {
    let mut digits = Digits(number);
    let blasted = digits.next(2) == 1;
    let power = |(row, column): (i32, i32)| match (column, digits.0 >> row & 1 == 1) {
        // A chain down the first column, whose 3s reach the last.
        (0, removed) if blasted => 2 + i8::from(removed),
        (2, true) => i8::from(blasted),
        // Neighbours differ, so a brick that lands out of order shows.
        (2, false) => (row % 9 + 1) as i8,
        _ => 0,
    };
    build(1, &Grid::from_fn(15, 3, power))
}

/// One strong brick in a full field of 1s: shot from above, or set off by a 2 beside it.
fn blast(number: u64) -> Board {
    let mut digits = Digits(number);
    let (from_side, power) = (digits.next(2) == 1, digits.next(9) as i8 + 1);
    let bomb = (digits.next(15) as i32, digits.next(12) as i32);
    let shot = (bomb.0, if from_side { bomb.1 ^ 1 } else { bomb.1 });
    let mut grid =
        Grid::from_fn(15, 12, |(row, column)| i8::from(column != shot.1 || row >= shot.0));
    grid[shot] = 2;
    grid[bomb] = power;
    build(1, &grid)
}
