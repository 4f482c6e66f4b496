//! The steps that shrinking tries. Each puzzle lists its own from these.

use std::ops::Range;

use banrye_reference::{Cell, Grid};

use crate::{Edit, Rules};

/// An edit that changes only the grid.
pub fn of_grid<P: Rules>(change: impl Fn(Grid) -> Grid + 'static) -> Edit<P> {
    Box::new(move |case| P::with_grid(case, &change(P::grid(case))))
}

/// `0..length` cut into halves, then quarters, and so on down to single lines.
pub fn spans(length: i32) -> impl Iterator<Item = Range<i32>> {
    banrye_search::spans(length as usize).map(|span| span.start as i32..span.end as i32)
}

/// Half of `length`, then a quarter, and so on down to 1.
pub fn sizes(length: i32) -> impl Iterator<Item = i32> {
    std::iter::successors(Some((length / 2).max(1)), |&size| (size > 1).then_some(size / 2))
}

/// `0..length` cut into pieces of `size`. The last may be shorter.
pub fn tiles(length: i32, size: i32) -> impl Iterator<Item = Range<i32>> {
    (0..length).step_by(size as usize).map(move |start| start..length.min(start + size))
}

/// Removes these rows and these columns.
pub fn cut<P: Rules>(rows: Range<i32>, columns: Range<i32>) -> Edit<P> {
    let skip = |index: i32, gap: &Range<i32>| {
        if index < gap.start { index } else { index + gap.len() as i32 }
    };
    of_grid::<P>(move |grid| {
        Grid::from_fn(
            grid.height() - rows.len() as i32,
            grid.width() - columns.len() as i32,
            |(row, column)| grid[(skip(row, &rows), skip(column, &columns))],
        )
    })
}

/// Lowers every cell in a region to at most `value`, from large regions to single cells.
pub fn flatten_regions<P: Rules>(grid: &Grid, value: i8) -> impl Iterator<Item = Edit<P>> {
    let (height, width) = (grid.height(), grid.width());
    let regions = sizes(height.max(width)).filter(|&size| size > 1).flat_map(move |size| {
        tiles(height, size)
            .flat_map(move |rows| tiles(width, size).map(move |columns| (rows.clone(), columns)))
    });
    regions.map(move |(rows, columns)| {
        let inside = move |(row, column): Cell| rows.contains(&row) && columns.contains(&column);
        map::<P>(
            move |cell, old| {
                if inside(cell) && rank::<P>(old) > rank::<P>(value) { value } else { old }
            },
        )
    })
}

/// Each simpler value for each cell.
pub fn simplify_cells<P: Rules>(grid: &Grid) -> impl Iterator<Item = Edit<P>> {
    grid.cells().flat_map(|cell| {
        let set =
            move |&value: &i8| map::<P>(move |other, old| if other == cell { value } else { old });
        P::VALUES[..rank::<P>(grid[cell])].iter().map(set)
    })
}

/// Moves the whole pattern towards the top left corner, wrapping around.
pub fn shifts<P: Rules>() -> [Edit<P>; 2] {
    [(0, 1), (1, 0)].map(|(down, right): Cell| {
        of_grid::<P>(move |grid| {
            let (height, width) = (grid.height(), grid.width());
            Grid::from_fn(height, width, |(row, column)| {
                grid[((row + down) % height, (column + right) % width)]
            })
        })
    })
}

/// An edit that gives each cell a new value, from its place and its old one.
pub fn map<P: Rules>(value: impl Fn(Cell, i8) -> i8 + 'static) -> Edit<P> {
    of_grid::<P>(move |grid| {
        Grid::from_fn(grid.height(), grid.width(), |cell| value(cell, grid[cell]))
    })
}

/// How far a value is from the simplest.
pub fn rank<P: Rules>(value: i8) -> usize {
    P::VALUES.iter().position(|&other| other == value).expect("a valid cell")
}
