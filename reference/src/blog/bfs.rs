//! The breadth-first blast.

use std::collections::VecDeque;

use super::bricks::{NEIGHBOURS, Process};
use crate::c_array::Recorder;

impl<R: Recorder> Process<'_, R> {
    /// Ports `breakWall2`.
    pub(super) fn break_wall2(&mut self, row: i32, column: i32, power: i32) {
        let at = |line: u32| ("breakWall2", line);
        let mut queue = VecDeque::from([(row, column, power)]);
        // Defect: the caller's cell is not checked.
        self.map.write(at(59), row, column, 0);
        while let Some((row, column, power)) = queue.pop_front() {
            for distance in 1..power {
                for (down, right) in NEIGHBOURS {
                    let (row, column) = (row + down * distance, column + right * distance);
                    // Defect: the read comes before the range check.
                    let next_power = self.map.read(at(74), row, column);
                    if self.in_range(row, column) && self.map.read(at(76), row, column) != 0 {
                        self.map.write(at(79), row, column, 0);
                        queue.push_back((row, column, next_power));
                    }
                }
            }
        }
    }
}
