//! The search for the best launch.

use super::track::Tracks;
use super::{Direction, EMPTY, Launch, Table};

/// The best game on a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    score: u32,
    launch: Option<Launch>,
}

impl Solution {
    /// The answer: the best score.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// A launch that makes the score. `None` on a table with no empty cell.
    pub fn launch(&self) -> Option<Launch> {
        self.launch
    }

    fn offer(&mut self, score: u32, launch: Launch) {
        if score > self.score || self.launch.is_none() {
            *self = Self { score, launch: Some(launch) };
        }
    }
}

/// Solves tables in time linear in their area. Keep one for many tables: it owns scratch memory.
///
/// ```
/// use banrye_core::pinball::{Solver, Table};
///
/// let table = Table::new(2, vec![0, 3, 0, 4])?;
/// let solution = Solver::new().solve(&table);
/// assert_eq!(solution.score(), 5);
/// assert_eq!(table.score(solution.launch().unwrap()), Some(5));
/// # Ok::<(), banrye_core::BoardError>(())
/// ```
#[derive(Default)]
pub struct Solver {
    tracks: Tracks,
}

impl Solver {
    /// A solver that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The best score on the table, and how to make it.
    pub fn solve(&mut self, table: &Table) -> Solution {
        let mut best = Solution { score: 0, launch: None };
        self.tracks.reset(table);
        for (index, _) in table.cells().iter().enumerate().filter(|&(_, &cell)| cell == EMPTY) {
            for direction in [Direction::Down, Direction::Right] {
                let ball =
                    Launch { row: index / table.size(), column: index % table.size(), direction };
                self.tracks.walk(table, ball, |score, launch| best.offer(score, launch));
            }
        }
        best
    }
}
