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

    /// 0 along a column, and 1 along a row.
    pub(super) fn axis(self) -> usize {
        usize::from(matches!(self, Left | Right))
    }

    pub(super) fn step(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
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

    /// The ball further on in a straight line. Just past the wall, a coordinate may wrap round.
    #[inline(always)]
    pub(super) fn moved(self, distance: usize) -> Self {
        let (down, right) = self.direction.step();
        let shift = |line: usize, by: isize| line.wrapping_add_signed(by * distance as isize);
        Self { row: shift(self.row, down), column: shift(self.column, right), ..self }
    }

    /// The cells between the ball and the wall that it faces.
    #[inline(always)]
    pub(super) fn indices_ahead(self, table: &Table) -> impl Iterator<Item = usize> + use<> {
        let (next, size, (down, right)) = (self.moved(1), table.size(), self.direction.step());
        let line = [next.row, next.column][self.direction.axis()];
        let count = if down + right > 0 { size - line } else { line.wrapping_add(1) };
        let (first, stride) =
            (next.row.wrapping_mul(size).wrapping_add(next.column), down * size as isize + right);
        (0..count as isize).map(move |distance| first.wrapping_add_signed(distance * stride))
    }

    /// Moves into the next cell, and through it if it is a slope or a wormhole. Returns its value.
    #[inline(always)]
    pub(super) fn advance(&mut self, table: &Table) -> Result<i8, End> {
        *self = self.moved(1);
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
