//! Finds the slopes that lie deep inside long tracks, a whole row at a time.
//!
//! Only long tracks can score much, and walking every track to find them is slow. The plain form of
//! the sieve finds them without a walk:
//!
//! ```text
//! the survivors of round 0 are all the slopes
//! a survivor of round k survives round k + 1 if, from each of its two exits,
//!     a ball next meets the slanted face of a survivor of round k, or a wormhole
//! ```
//!
//! Each round shortens every track by one slope at each end. So a track with no survivor of round
//! `k` has at most `2k` slopes. Here the ball comes in from the left, and leaves on the right:
//!
//! ```text
//!     . ◥ . .        round 0: all four slopes
//!     . ◣ ◥ .        round 1: the two in this row; the others have an exit to the wall
//!     . . ◣ .        round 2: none, so no track has over four slopes
//! ```
//!
//! The fast form sends a ball from every survivor at once. A row of cells is a `u128`, so each
//! step below moves up to a hundred balls:
//!
//! - Up and down, the balls are a *beam* of columns that is carried from row to row, and is cut
//!   wherever a cell is not empty. See [`Sieve::next_round`].
//! - To the right, one addition rolls them all. See [`roll_right`].
//! - To the left, seven shifts do. See [`roll_left`].

use super::ball::Ball;
use super::{Direction, EMPTY, MAX_SIZE, Table, bits};

/// A bit for each column.
type Row = u128;

/// The deepest that the sieve goes. Whatever is left is walked.
const ROUNDS: usize = 6;
/// Another round does not pay when so few rows have survivors, or so few slopes were just dropped.
const FEW: usize = 12;

#[derive(Clone, Copy, Default)]
struct Cells {
    empty: Row,
    slopes: Row,
    /// Of the slopes, those whose slanted face looks right rather than left, and up rather than down.
    right: Row,
    up: Row,
    /// A wormhole may lead anywhere, so it counts as a survivor that faces every way. That can
    /// only keep more slopes, which is safe.
    wormholes: Row,
}

#[derive(Default)]
pub struct Sieve {
    rows: Vec<Cells>,
    /// For each round from 0, its survivors.
    survivors: Vec<[Row; MAX_SIZE]>,
}

impl Sieve {
    /// Returns the number of rounds that it ran.
    pub fn sift(&mut self, table: &Table) -> usize {
        self.rows.clear();
        let size = table.size();
        self.rows.extend((0..size).map(|row| classify(&table.cells()[row * size..], size)));
        for index in table.wormholes() {
            self.rows[index / size].wormholes |= 1 << (index % size);
        }
        self.survivors.clear();
        self.survivors
            .push(std::array::from_fn(|row| self.rows.get(row).map_or(0, |cells| cells.slopes)));
        for round in 0..ROUNDS {
            let alive = &self.survivors[round];
            if alive.iter().filter(|&&row| row != 0).count() <= FEW {
                return round;
            }
            let next = self.next_round(alive);
            // Only the ends of tracks are dropped, so no later round would drop more than this one.
            let mut dropped =
                alive.iter().zip(&next).flat_map(|(all, kept)| bits::ones(all ^ kept));
            let is_stalled = dropped.nth(FEW).is_none();
            self.survivors.push(next);
            if is_stalled {
                return round + 1;
            }
        }
        ROUNDS
    }

    /// A ball leaving each survivor of a round.
    pub fn survivors(&self, round: usize) -> impl Iterator<Item = Ball> {
        self.survivors[round].iter().zip(&self.rows).enumerate().flat_map(
            |(row, (&alive, cells))| {
                bits::ones(alive).map(move |column| {
                    let direction = if cells.right >> column & 1 == 1 {
                        Direction::Right
                    } else {
                        Direction::Left
                    };
                    Ball { row, column, direction }
                })
            },
        )
    }

    /// How many empty cells lie straight ahead of the ball.
    #[inline(always)]
    pub fn free_cells(&self, table: &Table, ball: Ball) -> usize {
        let empty = || self.rows[ball.row].empty;
        match ball.direction {
            Direction::Right => (empty() >> ball.moved(1).column).trailing_ones() as usize,
            Direction::Left => {
                empty().unbounded_shl(Row::BITS - ball.column as u32).leading_ones() as usize
            }
            _ => {
                ball.indices_ahead(table).take_while(|&index| table.cells()[index] == EMPTY).count()
            }
        }
    }

    fn next_round(&self, alive: &[Row; MAX_SIZE]) -> [Row; MAX_SIZE] {
        let mut next = [0; MAX_SIZE];
        // A beam is the columns in which a ball from a survivor is travelling.
        let mut beam = 0;
        for (row, cells) in self.rows.iter().enumerate() {
            next[row] = alive[row] & cells.up & beam;
            beam = beam & cells.empty | alive[row] & !cells.up | cells.wormholes;
        }
        beam = 0;
        for (row, cells) in self.rows.iter().enumerate().rev() {
            next[row] |= alive[row] & !cells.up & beam;
            beam = beam & cells.empty | alive[row] & cells.up | cells.wormholes;
            if next[row] != 0 {
                let from_left = roll_right(alive[row] & cells.right | cells.wormholes, cells.empty);
                let from_right =
                    roll_left(alive[row] & !cells.right | cells.wormholes, cells.empty);
                next[row] &= from_left & !cells.right | from_right & cells.right;
            }
        }
        next
    }
}

/// A set that has the first obstacle right of each ball, and no other. The carry does the rolling.
///
/// ```text
/// cells        ◣ . . ■ .     the lowest bit is on the left
/// empty        0 1 1 0 1
/// balls << 1   0 1 0 0 0
/// sum          0 0 0 1 1     the carry ran through the empty cells, and stopped on ■
/// ```
fn roll_right(balls: Row, empty: Row) -> Row {
    empty + (balls << 1)
}

/// The same to the left, where there is no carry: the distance doubles at each step.
fn roll_left(mut balls: Row, mut empty: Row) -> Row {
    for distance in [1, 2, 4, 8, 16, 32, 64] {
        balls |= balls >> distance & empty;
        empty &= empty >> distance;
    }
    balls >> 1
}

/// The row that is the first `size` of these cells.
fn classify(cells: &[i8], size: usize) -> Cells {
    // The values' four low bits tell them apart.
    let [ones, twos, fours, eights] = bits::with_first(cells, |cells: &[i8; 112]| {
        [
            bits::flags(cells, |cell| cell << 7),
            bits::flags(cells, |cell| cell << 6),
            bits::flags(cells, |cell| cell << 5),
            bits::flags(cells, |cell| cell << 4),
        ]
    });
    let inside = (1 << size) - 1;
    let slopes = !eights & (fours ^ (ones | twos)) & inside;
    Cells {
        empty: !(ones | twos | fours | eights) & inside,
        slopes,
        right: slopes & (ones ^ twos),
        up: slopes & !twos,
        wormholes: 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinball::FIRST_WORMHOLE;
    use crate::pinball::ball::is_slope;

    const DIRECTIONS: [Direction; 4] =
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    fn scattered(size: usize, percent: u64, mut state: u64) -> Table {
        let mut below = |count: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % count
        };
        let mut cells: Vec<i8> = (0..size * size)
            .map(|_| {
                if below(100) < percent {
                    [1, 2, 3, 4, 1, 2, 3, 4, 5, -1][below(10) as usize]
                } else {
                    0
                }
            })
            .collect();
        let step = cells.len() / 10;
        (0..10).for_each(|mouth| {
            cells[mouth * step + below(step as u64) as usize] = 6 + (mouth % 5) as i8
        });
        Table::new(size, cells).unwrap()
    }

    /// Whether a ball that leaves the cell next meets a wormhole, or the slanted face of a live slope.
    fn leads_on(table: &Table, alive: &[usize], ball: Ball) -> bool {
        let next = ball.indices_ahead(table).find(|&index| table.cells()[index] != EMPTY);
        next.is_some_and(|index| {
            let cell = table.cells()[index];
            cell >= FIRST_WORMHOLE
                || alive.binary_search(&index).is_ok() && ball.direction.deflected(cell).is_some()
        })
    }

    /// A sieve that drops too much is wrong only on rare tables, so it is compared cell by cell.
    #[test]
    fn each_round_keeps_exactly_the_slopes_that_lead_on_both_ways() {
        for (seed, (size, percent)) in [(100, 3), (100, 30), (100, 90), (65, 10), (30, 50), (5, 50)]
            .into_iter()
            .cycle()
            .take(24)
            .enumerate()
        {
            let (table, mut sieve) = (scattered(size, percent, seed as u64), Sieve::default());
            let mut alive: Vec<usize> =
                (0..size * size).filter(|&index| is_slope(table.cells()[index])).collect();
            let (rounds, mut lost) = (sieve.sift(&table), Vec::new());
            for round in 0..=rounds {
                assert_eq!(
                    sieve.survivors(round).map(|ball| ball.index(&table)).collect::<Vec<_>>(),
                    alive
                );
                let rows = |cells: &[usize]| cells.chunk_by(|a, b| a / size == b / size).count();
                let is_stalled = round > 0 && lost.len() <= FEW;
                assert_eq!(round == rounds, rows(&alive) <= FEW || is_stalled || round == ROUNDS);
                let survives = |&index: &usize| {
                    let mut exits = DIRECTIONS
                        .into_iter()
                        .filter_map(|entry| entry.deflected(table.cells()[index]));
                    exits.all(|direction| {
                        leads_on(
                            &table,
                            &alive,
                            Ball { row: index / size, column: index % size, direction },
                        )
                    })
                };
                (alive, lost) = alive.iter().copied().partition(survives);
            }
        }
    }
}
