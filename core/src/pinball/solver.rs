//! The search for the best launch.

use super::ball::End;
use super::sieve::Sieve;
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
    sieve: Sieve,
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
        for round in (0..=self.sieve.sift(table)).rev() {
            for ball in self.sieve.survivors(round) {
                self.tracks.walk(table, &self.sieve, ball, best.score, |score, launch| {
                    best.offer(score, launch)
                });
            }
            // Each track that is left has at most `2 * round` slopes, and no launch meets one more than twice.
            if best.score >= End::Bounce.score(2 * round as u32) {
                return best;
            }
        }
        // An empty cell on a track with a slope would have scored, so the rest lie on straight ones.
        // There a launch scores 1 at most, and the last cell before an obstacle does as well as any.
        for (index, _) in table.cells().iter().enumerate().filter(|&(_, &cell)| cell == EMPTY) {
            for direction in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
                let launch =
                    Launch { row: index / table.size(), column: index % table.size(), direction };
                if launch
                    .indices_ahead(table)
                    .next()
                    .is_none_or(|next| table.cells()[next] != EMPTY)
                {
                    best.offer(table.score(launch).expect("the cell is empty"), launch);
                }
            }
            if best.score > 0 {
                break;
            }
        }
        best
    }
}
