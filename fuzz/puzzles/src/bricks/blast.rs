//! One shot's chain, brick by brick.

use banrye_reference::spec::bricks as spec;
use banrye_reference::spec::pinball::{HEADINGS, Heading};
use banrye_reference::{Cell, Grid};

/// A destroyed brick, and the shortest chain that reaches it.
#[derive(Clone, Copy)]
pub struct Hit {
    pub cell: Cell,
    pub power: i8,
    /// The links in that chain.
    pub wave: usize,
    /// Of those, the ones that pass over a cell, and the ones that turn a corner.
    pub leaps: usize,
    pub bends: usize,
    /// The length of the last link.
    pub distance: usize,
    heading: Heading,
}

/// The bricks that a shot destroys, wave by wave.
pub fn hits(grid: &Grid, column: i32) -> Vec<Hit> {
    let Some(top) = spec::top_brick(grid, column) else { return Vec::new() };
    let mut grid = grid.clone();
    let power = std::mem::take(&mut grid[top]);
    let mut hits =
        vec![Hit { cell: top, power, wave: 0, leaps: 0, bends: 0, distance: 0, heading: (0, 0) }];
    let mut next = 0;
    while let Some(&from) = hits.get(next) {
        next += 1;
        for distance in 1..i32::from(from.power) {
            for heading in HEADINGS {
                let cell = (from.cell.0 + heading.0 * distance, from.cell.1 + heading.1 * distance);
                if grid.get(cell).is_some_and(|power| power != 0) {
                    hits.push(Hit {
                        cell,
                        power: std::mem::take(&mut grid[cell]),
                        wave: from.wave + 1,
                        leaps: from.leaps + usize::from(distance > 1),
                        bends: from.bends + usize::from(heading != from.heading),
                        distance: distance as usize,
                        heading,
                    });
                }
            }
        }
    }
    hits
}
