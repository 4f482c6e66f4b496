//! Pinball (5650). The ball is followed through every bounce.

use crate::{Cell, Grid};

/// A change of row and column.
pub type Heading = (i32, i32);

/// Towards row 0.
pub const UP: Heading = (-1, 0);
/// Towards the last row.
pub const DOWN: Heading = (1, 0);
/// Towards column 0.
pub const LEFT: Heading = (0, -1);
/// Towards the last column.
pub const RIGHT: Heading = (0, 1);
/// All four, in the order in which launches are tried.
pub const HEADINGS: [Heading; 4] = [UP, DOWN, LEFT, RIGHT];

/// The value of a cell that ends the game.
pub const BLACK_HOLE: i8 = -1;
/// The value of the block that sends every ball straight back. Those from 1 to 4 are slopes.
pub const SQUARE: i8 = 5;
/// The values of wormholes. The ball goes into one and comes out of the other with that value.
pub const WORMHOLES: std::ops::RangeInclusive<i8> = 6..=10;

/// The ball at one moment. While it touches the wall, its cell is outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    /// The one that it has just entered.
    pub cell: Cell,
    /// The way in which it will leave that cell.
    pub heading: Heading,
    /// Its bounces so far, off blocks and the wall.
    pub score: usize,
}

/// The best score, and the first launch that makes it. With no empty cell there is no launch.
pub fn solve(grid: &Grid) -> (usize, Option<(Cell, Heading)>) {
    let mut best = (0, None);
    for (start, heading) in launches(grid) {
        let score = launch(grid, start, heading, |_| {});
        if score > best.0 || best.1.is_none() {
            best = (score, Some((start, heading)));
        }
    }
    best
}

/// Every empty cell with each heading, in reading order.
pub fn launches(grid: &Grid) -> impl Iterator<Item = (Cell, Heading)> {
    let starts = grid.cells().filter(|&cell| grid[cell] == 0);
    starts.flat_map(|start| HEADINGS.map(|heading| (start, heading)))
}

/// The score of one launch. `watch` sees the ball in each cell it enters, after any bounce there.
pub fn launch(grid: &Grid, start: Cell, heading: Heading, mut watch: impl FnMut(Ball)) -> usize {
    let mut ball = Ball { cell: start, heading, score: 0 };
    loop {
        ball.cell = (ball.cell.0 + ball.heading.0, ball.cell.1 + ball.heading.1);
        // The wall acts as a ring of square blocks.
        let value = grid.get(ball.cell).unwrap_or(SQUARE);
        if (1..=SQUARE).contains(&value) {
            ball.heading = bounce(value, ball.heading);
            ball.score += 1;
        }
        watch(ball);
        if value == BLACK_HOLE || ball.cell == start {
            return ball.score;
        }
        if WORMHOLES.contains(&value) {
            ball.cell = twin(grid, ball.cell);
        }
    }
}

/// The heading after meeting a block: 1 ◣, 2 ◤, 3 ◥, 4 ◢, 5 ■.
#[inline]
pub fn bounce(block: i8, heading: Heading) -> Heading {
    match (block, heading) {
        (1, DOWN) | (2, UP) => RIGHT,
        (1, LEFT) | (4, RIGHT) => UP,
        (2, LEFT) | (3, RIGHT) => DOWN,
        (3, UP) | (4, DOWN) => LEFT,
        _ => (-heading.0, -heading.1),
    }
}

/// The other wormhole with the same number.
pub fn twin(grid: &Grid, hole: Cell) -> Cell {
    let (number, width) = (grid[hole], grid.width());
    let rows = (0..).zip(grid.values().chunks(width as usize));
    let rows = rows.filter(|(_, values)| values.contains(&number));
    let mut cells = rows.flat_map(|(row, _)| (0..width).map(move |column| (row, column)));
    cells.find(|&cell| grid[cell] == number && cell != hole).expect("wormholes come in pairs")
}
