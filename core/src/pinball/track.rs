//! Scores every launch along one track in one walk.
//!
//! Motion is reversible, so the ball's routes never merge: they are separate tracks, each a
//! closed loop or a path with two ends. An empty cell lies on two tracks, or twice on one.

use std::ops::RangeInclusive;

use super::ball::{Ball, End, is_slope};
use super::sieve::Sieve;
use super::{EMPTY, Launch, MAX_SIZE, Table};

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
    /// Its cells' places in the other axis's `marks`, in the order of travel.
    fn slots_across(self, table: &Table) -> impl Iterator<Item = usize> {
        let (first, (down, right)) = (
            slot(table, self.entry.moved(1), 1 - self.entry.direction.axis()),
            self.entry.direction.step(),
        );
        let stride = (down + right) * table.size() as isize;
        (0..self.length as isize).map(move |distance| first.wrapping_add_signed(distance * stride))
    }

    /// Its cells' places in its axis's `marks`.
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
    /// For each axis and cell, `first_mark` plus the `turns` of the run through it. The marks of earlier
    /// tracks are not erased, but they are lower.
    marks: [Vec<u16>; 2],
    first_mark: u16,
}

impl Tracks {
    pub fn reset(&mut self, table: &Table) {
        self.walked.clear();
        self.walked.resize(table.cells().len(), false);
        // A table's tracks take one mark for each slope, and one more each.
        if self.first_mark == 0 || usize::from(u16::MAX - self.first_mark) < 2 * MAX_SIZE * MAX_SIZE
        {
            self.marks.iter_mut().for_each(Vec::clear);
            self.first_mark = 1;
        }
        self.marks.iter_mut().for_each(|marks| marks.resize(table.cells().len(), 0));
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
        let first_mark = self.first_mark;
        self.first_mark += turns as u16 + 1;
        for run in &self.runs {
            self.marks[run.entry.direction.axis()][run.slots(table)]
                .fill(first_mark + run.turns as u16);
        }
        let onward = |end: Option<End>, slopes: u32| end.map_or(turns, |end| end.score(slopes));
        for run in &self.runs {
            let across = &self.marks[1 - run.entry.direction.axis()][..];
            for (slot, distance) in run.slots_across(table).zip(1..) {
                let crossing = across[slot].checked_sub(first_mark).map(u32::from);
                let (mut forward, mut backward) =
                    (onward(ahead, turns - run.turns), onward(behind, run.turns));
                // Where the track crosses itself, the game ends on coming round to the other run.
                if let Some(other) = crossing {
                    let between = run.turns.abs_diff(other);
                    let (towards, away) = if other > run.turns {
                        (&mut forward, &mut backward)
                    } else {
                        (&mut backward, &mut forward)
                    };
                    *towards = between;
                    if ahead.is_none() {
                        *away = turns - between;
                    }
                }
                offer(forward, run.entry.moved(distance));
                offer(backward, run.entry.moved(distance).reversed());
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
}

/// A cell's place in an axis's `marks`, which go along that axis so that a run is one slice.
fn slot(table: &Table, ball: Ball, axis: usize) -> usize {
    [ball.column * table.size() + ball.row, ball.index(table)][axis]
}
