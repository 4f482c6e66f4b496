//! A board that is being varied, and ways to pick its cells by what the best play does to them.

use banrye_core::bricks::MAX_HEIGHT;
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::blast::{self, Hit};

/// A board that is being changed, and the best play that it had.
pub struct Draft<'d> {
    pub grid: Grid,
    pub shots: usize,
    pub play: &'d [i32],
}

/// The board just before one shot of the play, or after the last.
pub struct Moment {
    pub grid: Grid,
    column: i32,
    /// For each brick, one more than the row in which it began.
    first_rows: Grid,
}

impl Moment {
    pub fn hits(&self) -> Vec<Hit> {
        blast::hits(&self.grid, self.column)
    }

    /// Where the brick that is now in this cell began.
    pub fn origin(&self, cell: Cell) -> Cell {
        (i32::from(self.first_rows[cell]) - 1, cell.1)
    }
}

impl Draft<'_> {
    pub fn any_column(&self, dice: &mut Dice<'_>) -> i32 {
        let last = self.grid.width() - 1;
        if dice.chance(25) { dice.edgy(0..=last) } else { dice.within(0..=last) }
    }

    /// Half the time near the top, where the shots land.
    pub fn any_brick(&self, dice: &mut Dice<'_>) -> Option<Cell> {
        let (top, column) = spec::top_brick(&self.grid, self.any_column(dice))?;
        let lowest = if dice.chance(50) { top + 3 } else { MAX_HEIGHT as i32 };
        Some((dice.within(top..=lowest.min(self.grid.height() - 1)), column))
    }

    pub fn any_moment(&self, dice: &mut Dice<'_>) -> Option<Moment> {
        self.moment(dice.below(self.play.len().max(1)))
    }

    /// `None` if the play does not fit the board.
    pub fn moment(&self, shot: usize) -> Option<Moment> {
        let earlier = self
            .play
            .get(..shot)
            .filter(|_| self.play.iter().all(|&column| column < self.grid.width()))?;
        let column = *self.play.get(shot).or(self.play.last())?;
        let grid = self.grid.clone();
        let first_rows = Grid::from_fn(grid.height(), grid.width(), |cell| {
            if grid[cell] == 0 { 0 } else { cell.0 as i8 + 1 }
        });
        let mut moment = Moment { grid, column, first_rows };
        for &column in earlier {
            for hit in blast::hits(&moment.grid, column) {
                (moment.grid[hit.cell], moment.first_rows[hit.cell]) = (0, 0);
            }
            spec::fall(&mut moment.grid);
            spec::fall(&mut moment.first_rows);
        }
        Some(moment)
    }
}
