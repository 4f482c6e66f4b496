//! Brick breaking (5656).

use crate::{Cell, Grid};

/// The fewest bricks that `shots` shots can leave, and the first columns that leave so few.
pub fn solve(grid: &Grid, shots: usize) -> (usize, Vec<i32>) {
    if shots == 0 {
        return (count(grid), Vec::new());
    }
    let (left, column, mut play) = (0..grid.width())
        .map(|column| {
            let (left, later) = solve(&shoot(grid, column), shots - 1);
            (left, column, later)
        })
        .min()
        .expect("a grid has a column");
    play.insert(0, column);
    (left, play)
}

/// The grid after one shot at `column`. Bricks fall even if the shot hits nothing.
pub fn shoot(grid: &Grid, column: i32) -> Grid {
    let mut grid = grid.clone();
    if let Some(cell) = top_brick(&grid, column) {
        hit(&mut grid, cell);
    }
    fall(&mut grid);
    grid
}

/// The brick that a shot at `column` hits. `None` if the column is empty.
#[inline]
pub fn top_brick(grid: &Grid, column: i32) -> Option<Cell> {
    (0..grid.height()).map(|row| (row, column)).find(|&cell| grid[cell] != 0)
}

/// Destroys the brick at the cell, if there is one, and hits everything within its reach.
#[inline]
pub fn hit(grid: &mut Grid, cell: Cell) {
    let Some(power) = grid.get(cell) else { return };
    grid[cell] = 0;
    if power > 1 {
        blast(grid, cell, power);
    }
}

fn blast(grid: &mut Grid, (row, column): Cell, power: i8) {
    for distance in 1..i32::from(power) {
        hit(grid, (row - distance, column));
        hit(grid, (row + distance, column));
        hit(grid, (row, column - distance));
        hit(grid, (row, column + distance));
    }
}

/// Lets every brick drop as far as it can.
pub fn fall(grid: &mut Grid) {
    for column in 0..grid.width() {
        let mut lowest_free = grid.height() - 1;
        for row in (0..grid.height()).rev() {
            let power = std::mem::take(&mut grid[(row, column)]);
            grid[(lowest_free, column)] = power;
            lowest_free -= i32::from(power != 0);
        }
    }
}

/// How many bricks the grid has, of any power.
pub fn count(grid: &Grid) -> usize {
    grid.values().iter().map(|&power| u32::from(power != 0)).sum::<u32>() as usize
}
