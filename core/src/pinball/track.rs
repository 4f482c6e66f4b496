//! Scores every launch along one track in one walk.
//!
//! Motion is reversible, so the ball's routes never merge: they are separate tracks, each a
//! closed loop or a path with two ends. An empty cell lies on two tracks, or twice on one.

use super::ball::{Ball, End, is_slope};
use super::sieve::Sieve;
use super::{Launch, Table};

/// A straight stretch of empty cells on a track.
#[derive(Clone, Copy)]
struct Run {
    /// The ball just before it.
    entry: Ball,
    length: usize,
    /// The slopes before it on the track.
    turns: u32,
}

impl Run {
    fn balls(self) -> impl Iterator<Item = Ball> {
        (1..=self.length).map(move |distance| self.entry.moved(distance))
    }
}

/// Walks the tracks of one table at a time, each at most once.
#[derive(Default)]
pub struct Tracks {
    /// For each cell, whether it is a slope on a track that was walked.
    walked: Vec<bool>,
    /// The current track's runs.
    runs: Vec<Run>,
    /// The runs of the table's earlier tracks. Numbering goes on from there, so nothing needs erasing.
    earlier_runs: usize,
    /// For each axis and cell, the number of the run through it, from 1.
    owners: [Vec<u16>; 2],
}

impl Tracks {
    pub fn reset(&mut self, table: &Table) {
        self.walked.clear();
        self.walked.resize(table.cells().len(), false);
        for owners in &mut self.owners {
            owners.clear();
            owners.resize(table.cells().len(), 0);
        }
        self.runs.clear();
        self.earlier_runs = 0;
    }

    /// Offers the best launches on the track of a ball that is leaving a slope, if the track is new.
    pub fn walk(
        &mut self,
        table: &Table,
        sieve: &Sieve,
        ball: Ball,
        mut offer: impl FnMut(u32, Launch),
    ) {
        if self.walked[ball.index(table)] {
            return;
        }
        let (start, behind) = rewind(table, sieve, ball);
        let (turns, ahead) = self.record(table, sieve, start);
        let onward = |end: Option<End>, slopes: u32| end.map_or(turns, |end| end.score(slopes));
        for run in &self.runs {
            for ball in run.balls() {
                let crossing = self.crossing(table, ball);
                let (mut forward, mut backward) =
                    (onward(ahead, turns - run.turns), onward(behind, run.turns));
                // Where the track crosses itself, the game ends on coming round to the other run.
                if let Some(other) = crossing {
                    let between = run.turns.abs_diff(other.turns);
                    let (towards, away) = if other.turns > run.turns {
                        (&mut forward, &mut backward)
                    } else {
                        (&mut backward, &mut forward)
                    };
                    *towards = between;
                    if ahead.is_none() {
                        *away = turns - between;
                    }
                }
                offer(forward, ball);
                offer(backward, ball.reversed());
                // The run's other cells meet the same slopes, unless a crossing cuts them short.
                if crossing.is_none() {
                    break;
                }
            }
        }
    }

    /// Lists the runs after `start`. Returns the slopes met, and the end unless it is a loop.
    fn record(&mut self, table: &Table, sieve: &Sieve, start: Ball) -> (u32, Option<End>) {
        self.earlier_runs += self.runs.len();
        self.runs.clear();
        let (mut ball, mut turns) = (start, 0);
        loop {
            let run = Run { entry: ball, length: sieve.free_cells(table, ball), turns };
            if run.length > 0 {
                self.add(table, run);
            }
            ball = ball.moved(run.length);
            match ball.advance(table) {
                Err(end) => return (turns, Some(end)),
                Ok(cell) if is_slope(cell) => {
                    self.walked[ball.index(table)] = true;
                    turns += 1;
                }
                Ok(_) => {}
            }
            if ball == start {
                return (turns, None);
            }
        }
    }

    fn add(&mut self, table: &Table, run: Run) {
        self.runs.push(run);
        let (axis, number) =
            (run.entry.direction.axis(), (self.earlier_runs + self.runs.len()) as u16);
        let [first, last] =
            [1, run.length].map(|distance| slot(table, run.entry.moved(distance), axis));
        self.owners[axis][first.min(last)..=first.max(last)].fill(number);
    }

    /// The current track's other run through the ball's cell.
    fn crossing(&self, table: &Table, ball: Ball) -> Option<Run> {
        let axis = 1 - ball.direction.axis();
        let number = usize::from(self.owners[axis][slot(table, ball, axis)]);
        Some(self.runs[number.checked_sub(self.earlier_runs + 1)?])
    }
}

/// A cell's place in an axis's `owners`, which go along that axis so that a run is one slice.
fn slot(table: &Table, ball: Ball, axis: usize) -> usize {
    [ball.column * table.size() + ball.row, ball.index(table)][axis]
}

/// A ball about to enter the track at one end, and that end. On a loop, `ball` itself.
fn rewind(table: &Table, sieve: &Sieve, ball: Ball) -> (Ball, Option<End>) {
    let slope = table.cells()[ball.index(table)];
    let direction =
        ball.direction.reversed().deflected(slope).expect("the ball is leaving a slanted face");
    let origin = Ball { direction, ..ball };
    let mut back = origin;
    loop {
        back = back.moved(sieve.free_cells(table, back));
        if let Err(end) = back.advance(table) {
            return (back.reversed(), Some(end));
        }
        if back == origin {
            return (ball, None);
        }
    }
}
