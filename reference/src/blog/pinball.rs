//! The pinball post's loop, which ends a launch at its first head-on bounce.

use crate::c_array::{CArray, Recorder};
use crate::{Cell, Grid};

/// The original's directions 0 to 3: up, down, left, right.
const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The globals of the running program.
pub struct Process<'r, R> {
    size: i32,
    map: CArray<'r, R, 100, 100>,
    wormholes: Vec<(Cell, i32)>,
}

impl<'r, R: Recorder> Process<'r, R> {
    /// Ports the input loop of `main`.
    pub fn start(grid: &Grid, recorder: &'r mut R) -> Self {
        let values = grid.cells().map(|cell| (cell, i32::from(grid[cell])));
        let wormholes = values.filter(|&(_, value)| value > 5).collect();
        Self { size: grid.height(), map: CArray::load(grid, recorder), wormholes }
    }

    /// Ports the search loop of `main`.
    pub fn solve(&mut self) -> usize {
        let mut best = 0;
        for row in 0..self.size {
            for column in 0..self.size {
                if self.map.read(("main", 133), row, column) == 0 {
                    for direction in 0..4 {
                        best = best.max(self.launch((row, column), direction));
                    }
                }
            }
        }
        best
    }

    /// Ports `dfs`, which despite its name is a loop.
    pub fn launch(&mut self, start: Cell, mut direction: usize) -> usize {
        let at = |line: u32| ("dfs", line);
        let (mut row, mut column) = start;
        let mut turns = 0;
        loop {
            row += STEPS[direction].0;
            column += STEPS[direction].1;
            if !(0..self.size).contains(&column) || !(0..self.size).contains(&row) {
                return 2 * turns + 1;
            }
            if self.map.read(at(92), row, column) == -1 || (row, column) == start {
                return turns;
            }
            if (1..=5).contains(&self.map.read(at(94), row, column)) {
                direction = change_dir(self.map.read(at(96), row, column), direction);
                if check_block(self.map.read(at(97), row, column), direction) {
                    return 2 * turns + 1;
                }
                turns += 1;
            } else if self.map.read(at(101), row, column) > 5 {
                for &(cell, number) in &self.wormholes {
                    if number == self.map.read(at(105), row, column) && cell != (row, column) {
                        (row, column) = cell;
                        break;
                    }
                }
            }
        }
    }
}

/// Ports `change_dir`.
fn change_dir(block: i32, direction: usize) -> usize {
    let after = match block {
        1 => [1, 3, 0, 2],
        2 => [3, 0, 1, 2],
        3 => [2, 0, 3, 1],
        4 => [1, 2, 3, 0],
        _ => [1, 0, 3, 2],
    };
    after[direction]
}

/// Ports `check_block`: whether a ball that leaves in `direction` was sent straight back.
fn check_block(block: i32, direction: usize) -> bool {
    matches!((block, direction), (1, 1 | 2) | (2, 0 | 2) | (3, 0 | 3) | (4, 1 | 3) | (5, _))
}
