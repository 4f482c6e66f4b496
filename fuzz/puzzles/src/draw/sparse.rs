//! A large input that is nearly all zeros, in a few lines.

use banrye_core::text;
use banrye_harness::Rules;
use banrye_report::{counted, is_long};

/// Up to this height a board is easier to take in as it is.
const TALL: i32 = 16;
const CELLS_IN_A_LINE: usize = 6;

/// Each case's size and the cells that are not empty. `None` if that is no easier to read.
pub fn brief<P: Rules>(input: &str) -> Option<String> {
    let cases = text::read::<P::Case>(input.as_bytes()).ok()?;
    let (grids, mut brief) = (cases.iter().map(P::grid).collect::<Vec<_>>(), String::new());
    for grid in &grids {
        let cell = |(row, column): (i32, i32)| {
            let value = grid[(row, column)];
            (value != 0).then(|| format!("({}, {}) {value}", row + 1, column + 1))
        };
        let cells: Vec<String> = grid.cells().filter_map(cell).collect();
        brief += &format!("{} x {}, ", grid.width(), grid.height());
        brief += &match cells.len() {
            0 => "all empty\n".into(),
            count => format!("empty but for {}, as (row, column) value:\n", counted(count, "cell")),
        };
        brief.extend(cells.chunks(CELLS_IN_A_LINE).map(|line| format!("  {}\n", line.join("   "))));
    }
    let is_shorter = !is_long(&brief) && brief.len() < input.len();
    (is_shorter && grids.iter().any(|grid| grid.height() > TALL)).then_some(brief)
}

#[cfg(test)]
mod tests {
    use banrye_core::pinball::Table;

    use super::*;
    use crate::Pinball;

    fn of(size: usize, cell: impl Fn(usize) -> i8) -> Option<String> {
        let table = Table::new(size, (0..size * size).map(cell).collect()).unwrap();
        brief::<Pinball>(&text::write(&[table]))
    }

    #[test]
    fn only_a_large_sparse_table_is_shown_as_its_cells() {
        let two = |index| [-1, 3].get(index / 51).filter(|_| index % 51 == 0).map_or(0, |it| *it);
        assert_eq!(
            of(50, two).unwrap(),
            "50 x 50, empty but for 2 cells, as (row, column) value:\n  (1, 1) -1   (2, 2) 3\n"
        );
        assert_eq!(of(100, |_| 0).unwrap(), "100 x 100, all empty\n");
        assert_eq!([of(16, two), of(20, |index| index as i8 & 1)], [None, None]);
    }
}
