//! The first attempt's blast, which sweeps each arm in turn and recurses from every cell.

use super::bricks::Process;
use crate::c_array::Recorder;

/// The original's four copies of one loop: the step, then the lines that clear and compare.
const ARMS: [((i32, i32), u32, u32); 4] =
    [((1, 0), 35, 44), ((0, 1), 58, 66), ((0, -1), 80, 88), ((-1, 0), 101, 109)];

impl<R: Recorder> Process<'_, R> {
    /// Ports `makeMap`.
    pub(super) fn make_map(&mut self, row: i32, column: i32) {
        let at = |line: u32| ("makeMap", line);
        if !self.in_range(row, column) || self.map.read(at(23), row, column) == 0 {
            return;
        }
        let power = self.map.read(at(27), row, column);
        for ((down, right), clear, compare) in ARMS {
            let (mut row, mut column, mut reach) = (row, column, power);
            loop {
                self.map.write(at(clear), row, column, 0);
                reach -= 1;
                if reach == 0 || !self.in_range(row + down, column + right) {
                    break;
                }
                (row, column) = (row + down, column + right);
                if self.map.read(at(compare), row, column) > reach {
                    reach = self.map.read(at(compare + 1), row, column);
                }
                self.make_map(row, column);
            }
        }
    }
}
