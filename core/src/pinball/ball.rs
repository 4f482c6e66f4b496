//! How the ball moves from cell to cell.

use super::{BLACK_HOLE, EMPTY, FIRST_WORMHOLE, SQUARE, Table};

/// Where the ball is heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

use Direction::{Down, Left, Right, Up};

impl Direction {
    pub(super) fn reversed(self) -> Self {
        [Down, Up, Right, Left][self as usize]
    }

    /// The direction after meeting `block`, or `None` at a flat face.
    pub(super) fn deflected(self, block: i8) -> Option<Self> {
        const TURNS: [[Option<Direction>; 4]; 5] = [
            [None, Some(Right), Some(Up), None],
            [Some(Right), None, Some(Down), None],
            [Some(Left), None, None, Some(Down)],
            [None, Some(Left), None, Some(Up)],
            [None; 4],
        ];
        TURNS[block as usize - 1][self as usize]
    }
}

/// A ball's cell and direction at the start of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Launch {
    /// Counted from 0 at the top.
    pub row: usize,
    /// Counted from 0 at the left.
    pub column: usize,
    /// The first direction of travel.
    pub direction: Direction,
}

/// A ball in play has a cell and a direction too.
pub(super) type Ball = Launch;

/// Why the ball goes no further along its track.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// A flat face or the wall.
    Bounce,
    BlackHole,
}

impl End {
    /// The score of a game that gets here after `turns` slopes.
    ///
    /// A bounce sends the ball back through the same cells, none of which ended the game on
    /// the way out. So it meets each slope again, and stops at its start.
    pub fn score(self, turns: u32) -> u32 {
        match self {
            Self::Bounce => 2 * turns + 1,
            Self::BlackHole => turns,
        }
    }
}

impl Ball {
    pub(super) fn index(self, table: &Table) -> usize {
        self.row * table.size() + self.column
    }

    pub(super) fn reversed(self) -> Self {
        Self { direction: self.direction.reversed(), ..self }
    }

    /// Moves into the next cell, and through it if it is a slope or a wormhole. Returns its value.
    #[inline(always)]
    pub(super) fn advance(&mut self, table: &Table) -> Result<i8, End> {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self.direction as usize];
        self.row = self.row.wrapping_add_signed(down);
        self.column = self.column.wrapping_add_signed(right);
        if self.row.max(self.column) >= table.size() {
            return Err(End::Bounce);
        }
        let cell = table.cells()[self.index(table)];
        match cell {
            EMPTY => {}
            BLACK_HOLE => return Err(End::BlackHole),
            FIRST_WORMHOLE.. => {
                let twin = table.twin(self.index(table));
                (self.row, self.column) = (twin / table.size(), twin % table.size());
            }
            _ => self.direction = self.direction.deflected(cell).ok_or(End::Bounce)?,
        }
        Ok(cell)
    }
}

pub(super) fn is_slope(cell: i8) -> bool {
    (1..SQUARE).contains(&cell)
}

impl Table {
    /// The score of one game. `None` unless it starts on an empty cell of this table.
    ///
    /// ```
    /// use banrye_core::pinball::{Direction, Launch, Table};
    ///
    /// let table = Table::new(2, vec![0, 3, 0, 0])?;
    /// let launch = Launch { row: 0, column: 0, direction: Direction::Right };
    /// assert_eq!(table.score(launch), Some(3));
    /// assert_eq!(table.score(Launch { column: 1, ..launch }), None);
    /// assert_eq!(table.score(Launch { column: 2, ..launch }), None);
    /// # Ok::<(), banrye_core::BoardError>(())
    /// ```
    pub fn score(&self, launch: Launch) -> Option<u32> {
        if launch.row.max(launch.column) >= self.size() || self.cells()[launch.index(self)] != EMPTY
        {
            return None;
        }
        let (mut ball, mut turns) = (launch, 0);
        loop {
            match ball.advance(self) {
                Err(end) => return Some(end.score(turns)),
                Ok(_) if ball.index(self) == launch.index(self) => return Some(turns),
                Ok(cell) => turns += u32::from(is_slope(cell)),
            }
        }
    }
}
