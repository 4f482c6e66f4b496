//! Scores every launch along one track in one walk.
//!
//! Motion is reversible, so the ball's routes never merge: they are separate tracks, each a
//! closed loop or a path with two ends. An empty cell lies on two tracks, or twice on one.

use std::ops::RangeInclusive;

use super::ball::{Ball, End, is_slope};
use super::sieve::Sieve;
use super::{EMPTY, Launch, Table};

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

    /// Its cells' places in its axis's `owners`.
    fn slots(self, table: &Table) -> RangeInclusive<usize> {
        let axis = self.entry.direction.axis();
        let [first, last] = [1, self.length].map(|it| slot(table, self.entry.moved(it), axis));
        first.min(last)..=first.max(last)
    }
}

/// Walks the tracks of one table at a time, each at most once.
#[derive(Default)]
pub struct Tracks {
    /// For each cell, whether it is a slope on a track that was walked.
    walked: Vec<bool>,
    /// The current track's runs.
    runs: Vec<Run>,
    /// For each axis and cell, the index of the run through it. Those of earlier tracks are not
    /// erased, so an entry counts only if the run that it names does pass there.
    owners: [Vec<u16>; 2],
}

impl Tracks {
    pub fn reset(&mut self, table: &Table) {
        self.walked.clear();
        self.walked.resize(table.cells().len(), false);
        self.owners.iter_mut().for_each(|owners| owners.resize(table.cells().len(), 0));
    }

    /// Offers the best launches on the track of a ball that is leaving a slope, if the track is new
    /// and long enough to score more than `best`.
    #[inline]
    pub fn walk(
        &mut self,
        table: &Table,
        sieve: &Sieve,
        ball: Ball,
        best: u32,
        offer: impl FnMut(u32, Launch),
    ) {
        if std::mem::replace(&mut self.walked[ball.index(table)], true) {
            return;
        }
        self.runs.clear();
        let slope = table.cells()[ball.index(table)];
        let back = ball.direction.reversed().deflected(slope).expect("it leaves a slanted face");
        let (before, behind) = self.record(table, sieve, Ball { direction: back, ..ball }, 0);
        let backward_runs = self.runs.len();
        let (turns, ahead) = match behind {
            Some(_) => self.record(table, sieve, ball, before + 1),
            None => (before, None),
        };
        // No launch meets a slope twice, unless a bounce sends it back.
        let ends = [behind, ahead];
        if best >= if ends.contains(&Some(End::Bounce)) { End::Bounce.score(turns) } else { turns }
        {
            return;
        }
        // On a loop, the walk backward ended by counting the slope that it began from.
        let before = before - u32::from(behind.is_none());
        self.runs[..backward_runs].reverse();
        for run in &mut self.runs[..backward_runs] {
            (run.entry, run.turns) =
                (run.entry.moved(run.length + 1).reversed(), before - run.turns);
        }
        self.score(table, turns, ends, offer);
    }

    fn score(
        &mut self,
        table: &Table,
        turns: u32,
        [behind, ahead]: [Option<End>; 2],
        mut offer: impl FnMut(u32, Launch),
    ) {
        for (index, run) in self.runs.iter().enumerate() {
            self.owners[run.entry.direction.axis()][run.slots(table)].fill(index as u16);
        }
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

    /// Adds the runs after `start`. Returns `turns` with the slopes met, and the end unless it is a loop.
    #[inline(always)]
    fn record(
        &mut self,
        table: &Table,
        sieve: &Sieve,
        start: Ball,
        mut turns: u32,
    ) -> (u32, Option<End>) {
        let mut ball = start;
        loop {
            let entry = ball;
            match ball.advance(table) {
                Err(end) => return (turns, Some(end)),
                Ok(EMPTY) => {
                    let more = sieve.free_cells(table, ball);
                    self.runs.push(Run { entry, length: more + 1, turns });
                    ball = ball.moved(more);
                }
                Ok(cell) if is_slope(cell) => {
                    self.walked[ball.index(table)] = true;
                    turns += 1;
                    if ball == start {
                        return (turns, None);
                    }
                }
                Ok(_) => {}
            }
        }
    }

    /// The current track's other run through the ball's cell.
    fn crossing(&self, table: &Table, ball: Ball) -> Option<Run> {
        let axis = 1 - ball.direction.axis();
        let slot = slot(table, ball, axis);
        let run = *self.runs.get(usize::from(self.owners[axis][slot]))?;
        (run.entry.direction.axis() == axis && run.slots(table).contains(&slot)).then_some(run)
    }
}

/// A cell's place in an axis's `owners`, which go along that axis so that a run is one slice.
fn slot(table: &Table, ball: Ball, axis: usize) -> usize {
    [ball.column * table.size() + ball.row, ball.index(table)][axis]
}
