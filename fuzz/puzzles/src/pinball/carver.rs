//! Lays a track by rolling a ball and placing whatever it should meet next.

use super::track::{ahead, opposite};
use banrye_reference::spec::pinball::{BLACK_HOLE, HEADINGS, Heading, SQUARE, bounce};
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

/// Marks a cell that the track has not used.
pub const UNUSED: i8 = i8::MIN;

/// The character of a track.
pub struct Carver {
    /// The chance in 100 of a slope in each new cell.
    pub turns: usize,
    /// The chance in 100 of a wormhole in each new cell.
    pub jumps: usize,
    /// The most cells to roll through.
    pub length: usize,
}

impl Carver {
    /// A square grid with one track in it, and `UNUSED` everywhere else.
    pub fn carve(&self, dice: &mut Dice<'_>, size: i32) -> Grid {
        let mut grid = Grid::from_fn(size, size, |_| UNUSED);
        let mut wormholes = vec![6, 7, 8, 9, 10];
        let (mut cell, mut heading) = (any_cell(dice, size), dice.pick(&HEADINGS));
        grid[cell] = 0;
        for _ in 0..self.length {
            cell = ahead(cell, heading);
            match grid.get(cell) {
                Some(UNUSED) => grid[cell] = 0,
                Some(0) => continue,
                _ => return grid,
            }
            let is_open =
                |heading: Heading| matches!(grid.get(ahead(cell, heading)), Some(UNUSED | 0));
            let slopes: Vec<i8> = (1..=4)
                .filter(|&slope| turns(slope, heading) && is_open(bounce(slope, heading)))
                .collect();
            if !wormholes.is_empty() && dice.chance(self.jumps) {
                let far = any_cell(dice, size);
                let exit = dice.pick(&[far, far, (cell.0, far.1), (far.0, cell.1)]);
                if grid[exit] == UNUSED {
                    let number = wormholes.swap_remove(dice.below(wormholes.len()));
                    (grid[cell], grid[exit], cell) = (number, number, exit);
                }
            } else if !slopes.is_empty() && (!is_open(heading) || dice.chance(self.turns)) {
                grid[cell] = dice.pick(&slopes);
                heading = bounce(grid[cell], heading);
            }
        }
        let end = ahead(cell, heading);
        if grid.get(end) == Some(UNUSED) {
            grid[end] = dice.pick(&[SQUARE, BLACK_HOLE, 0]);
        }
        grid
    }
}

pub fn any_cell(dice: &mut Dice<'_>, size: i32) -> Cell {
    let mut line =
        || if dice.chance(40) { dice.edgy(0..=size - 1) } else { dice.within(0..=size - 1) };
    (line(), line())
}

fn turns(slope: i8, heading: Heading) -> bool {
    bounce(slope, heading) != opposite(heading)
}
