//! What the three bricks programs have in common: the globals, the search and gravity.

use crate::Grid;
use crate::c_array::{CArray, Recorder};

/// One of the bricks post's programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BricksProgram {
    /// The first attempt, built on `makeMap`.
    Recursive,
    /// The revision with `breakWall` switched on.
    Dfs,
    /// The revision as published, with `breakWall2`.
    Bfs,
}

impl BricksProgram {
    /// Ports one turn of `main`'s loop.
    pub fn solve(self, grid: &Grid, shots: usize, recorder: &mut impl Recorder) -> usize {
        Process::start(self, grid, recorder).go(shots)
    }

    /// Ports one turn of `go`'s loop: the grid after a shot at `column`.
    pub fn shoot(self, grid: &Grid, column: i32, recorder: &mut impl Recorder) -> Grid {
        let mut process = Process::start(self, grid, recorder);
        process.shoot(column);
        let values = &process.map.values;
        Grid::from_fn(grid.height(), grid.width(), |(x, y)| values[x as usize][y as usize])
    }
}

/// The order in which the revised program looks at neighbours: right, left, down, up.
pub(super) const NEIGHBOURS: [(i32, i32); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

/// The globals of a running program.
pub(super) struct Process<'r, R> {
    program: BricksProgram,
    height: i32,
    width: i32,
    pub map: CArray<'r, R, 15, 12>,
}

impl<'r, R: Recorder> Process<'r, R> {
    fn start(program: BricksProgram, grid: &Grid, recorder: &'r mut R) -> Self {
        let map = CArray::load(grid, recorder);
        Self { program, height: grid.height(), width: grid.width(), map }
    }

    /// Ports `check_range`.
    pub fn in_range(&self, row: i32, column: i32) -> bool {
        row >= 0 && column >= 0 && row < self.height && column < self.width
    }

    /// Ports `go`: tries every column, restoring the array after each.
    fn go(&mut self, shots: usize) -> usize {
        if shots == 0 {
            let rows = self.map.values[..self.height as usize].iter();
            let bricks =
                |row: &[i8; 12]| row[..self.width as usize].iter().filter(|&&v| v != 0).count();
            return rows.map(bricks).sum();
        }
        let saved = self.map.values;
        let mut fewest = usize::MAX;
        for column in 0..self.width {
            self.shoot(column);
            fewest = fewest.min(self.go(shots - 1));
            self.map.values = saved;
        }
        fewest
    }

    fn shoot(&mut self, column: i32) {
        let mut row = 0;
        if self.program == BricksProgram::Recursive {
            // Defect: the read comes before the range check.
            while self.map.read(("go", 185), row, column) == 0 && self.in_range(row, column) {
                row += 1;
            }
        } else {
            while self.in_range(row, column) && self.map.read(("go", 151), row, column) == 0 {
                row += 1;
            }
        }
        // Defect: in an empty column `row` is now one past the board, and the revision uses it.
        match self.program {
            BricksProgram::Recursive => self.make_map(row, column),
            BricksProgram::Dfs => self.break_wall(row, column),
            BricksProgram::Bfs => {
                let power = self.map.read(("go", 155), row, column);
                self.break_wall2(row, column, power);
            }
        }
        self.allign_map();
    }

    /// Ports `allign_map`, which is the same in every program but for its line numbers.
    fn allign_map(&mut self) {
        let (skip, probe) =
            if self.program == BricksProgram::Recursive { (125, 132) } else { (99, 104) };
        let at = |line: u32| ("allign_map", line);
        for column in 0..self.width {
            for mut row in (0..self.height - 1).rev() {
                if self.map.read(at(skip), row, column) == 0 {
                    continue;
                }
                // Defect: the read comes before the range check.
                while self.map.read(at(probe), row + 1, column) == 0
                    && self.in_range(row + 1, column)
                {
                    let power = self.map.read(at(probe + 2), row, column);
                    self.map.write(at(probe + 2), row + 1, column, power);
                    self.map.write(at(probe + 3), row, column, 0);
                    row += 1;
                }
            }
        }
    }
}
