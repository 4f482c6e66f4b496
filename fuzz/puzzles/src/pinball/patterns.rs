//! Tracks with a fixed design, each the extreme of some quantity.

use banrye_reference::{Cell, Grid};

use super::carver::UNUSED;

/// One track to and fro across every row.
pub fn winding(side: i32) -> Grid {
    let mut grid = Grid::from_fn(side, side, |_| 0);
    wind_rows(&mut grid, 0..side - 1);
    grid
}

/// Joins each of these rows to the next, on the right first and then on alternate sides.
fn wind_rows(grid: &mut Grid, rows: std::ops::Range<i32>) {
    for (turn, row) in rows.enumerate() {
        let (side, above, below) = if turn % 2 == 0 { (grid.width() - 1, 3, 4) } else { (0, 2, 1) };
        (grid[(row, side)], grid[(row + 1, side)]) = (above, below);
    }
}

/// One track across every row and then along every column, so through most cells twice.
pub fn weave(side: i32) -> Grid {
    let last = side / 2 * 2 - 1;
    let mut grid = Grid::from_fn(last + 1, last + 1, |_| 0);
    wind_rows(&mut grid, 1..last - 1);
    (grid[(last - 1, 0)], grid[(last, 0)], grid[(last, 1)]) = (2, 1, 4);
    for column in 1..last - 1 {
        let (end, left, right) = if column % 2 == 1 { (0, 2, 3) } else { (last, 1, 4) };
        (grid[(end, column)], grid[(end, column + 1)]) = (left, right);
    }
    grid
}

/// One track that turns in every cell after its start. Each pair of rows is a square wave.
pub fn square_waves(side: i32) -> Grid {
    let last = (side - 1) / 2 * 2;
    let mut grid = Grid::from_fn(side / 2 * 2, last + 1, |(row, column)| {
        let leftwards = row / 2 % 2 == 1;
        let along = if leftwards { last - column } else { column };
        let [upper, lower] = match along {
            0 => [1, UNUSED],
            _ if along == last => [UNUSED, 3],
            _ if along % 2 == 1 => [3, 1],
            _ => [2, 4],
        };
        let slope = if row % 2 == 0 { upper } else { lower };
        if leftwards && slope != UNUSED { 5 - slope } else { slope }
    });
    grid[(0, 0)] = 0;
    grid
}

/// One track with the most runs: two square waves with a gap after each slope, laid through each
/// other's gaps and joined by a wormhole.
pub fn lattice(side: i32) -> Grid {
    let wave = square_waves(side / 2);
    let mut grid = Grid::from_fn(side, side, |(row, column)| {
        let slope = wave.get((row / 2, column / 2)).filter(|&value| value != UNUSED);
        slope.filter(|_| row % 2 == column % 2).unwrap_or(0)
    });
    let exit = if wave.height() / 2 % 2 == 1 { 2 * (wave.width() - 1) } else { 0 };
    (grid[(2 * wave.height() - 1, exit)], grid[(0, 1)], grid[(1, 1)]) = (6, 6, 1);
    grid
}

/// Lays a rectangular loop between two opposite corners.
pub fn outline(grid: &mut Grid, (top, left): Cell, (bottom, right): Cell) {
    (left..=right).for_each(|column| (grid[(top, column)], grid[(bottom, column)]) = (0, 0));
    (top..=bottom).for_each(|row| (grid[(row, left)], grid[(row, right)]) = (0, 0));
    (grid[(bottom, left)], grid[(top, left)], grid[(top, right)], grid[(bottom, right)]) =
        (1, 2, 3, 4);
}

#[cfg(test)]
mod tests {
    use banrye_reference::spec::pinball::RIGHT;

    use crate::pinball::track::Track;

    #[test]
    fn a_lattice_has_a_run_for_nearly_every_other_cell() {
        for side in [40, 100] {
            let runs = Track::through(&super::lattice(side), ((1, 2), RIGHT)).runs().count();
            assert!(runs as i32 > (side - 3) * (side - 3) / 2, "{runs}");
        }
    }
}
