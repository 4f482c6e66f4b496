//! The depth-first blast.

use super::bricks::{NEIGHBOURS, Process};
use crate::c_array::Recorder;

impl<R: Recorder> Process<'_, R> {
    /// Ports `breakWall`.
    pub(super) fn break_wall(&mut self, row: i32, column: i32) {
        let at = |line: u32| ("breakWall", line);
        // Defect: the caller's cell is not checked.
        if self.map.read(at(33), row, column) == 0 {
            return;
        }
        let power = self.map.read(at(36), row, column);
        self.map.write(at(37), row, column, 0);
        for distance in 1..power {
            for (down, right) in NEIGHBOURS {
                let (row, column) = (row + down * distance, column + right * distance);
                if self.in_range(row, column) && self.map.read(at(46), row, column) != 0 {
                    self.break_wall(row, column);
                }
            }
        }
    }
}
