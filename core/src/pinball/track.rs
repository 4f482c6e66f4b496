//! Scores every launch along one track in one walk.
//!
//! Motion is reversible, so the ball's routes never merge: they are separate tracks, each a
//! closed loop or a path with two ends. An empty cell lies on two tracks, or twice on one.

use super::ball::{Ball, End, is_slope};
use super::{Direction, EMPTY, Launch, Table};

/// A track's passage through an empty cell.
#[derive(Clone, Copy)]
struct Passage {
    ball: Ball,
    /// The slopes before it on the track.
    turns: u32,
}

/// Walks the tracks of one table at a time, each at most once.
#[derive(Default)]
pub struct Tracks {
    /// For each cell, a bit for each axis on which a ball has left it.
    walked: Vec<u8>,
    passages: Vec<Passage>,
    /// For each cell, its first place in `passages`. Stale entries point at another cell's passage.
    first_passage: Vec<u16>,
}

impl Tracks {
    pub fn reset(&mut self, table: &Table) {
        self.walked.clear();
        self.walked.resize(table.cells().len(), 0);
        self.first_passage.resize(table.cells().len(), 0);
    }

    /// Offers the score of both launches from each passage of `ball`'s track, if it is a new one.
    pub fn walk(&mut self, table: &Table, ball: Ball, mut offer: impl FnMut(u32, Launch)) {
        if self.walked[ball.index(table)] & axis(ball) != 0 {
            return;
        }
        let (start, behind) = rewind(table, ball);
        let (turns, ahead) = self.record(table, start);

        let onward = |end: Option<End>, slopes: u32| end.map_or(turns, |end| end.score(slopes));
        let mut crossed = vec![None; self.passages.len()];
        for (place, passage) in self.passages.iter().enumerate() {
            let slot = &mut self.first_passage[passage.ball.index(table)];
            let first = usize::from(*slot);
            if first < place && self.passages[first].ball.index(table) == passage.ball.index(table)
            {
                (crossed[first], crossed[place]) = (Some(place), Some(first));
            } else {
                *slot = place as u16;
            }
        }
        for (place, (passage, other)) in self.passages.iter().zip(crossed).enumerate() {
            let mut forward = onward(ahead, turns - passage.turns);
            let mut backward = onward(behind, passage.turns);
            // Where the track crosses itself, the game ends at the other passage.
            if let Some(other) = other {
                let between = passage.turns.abs_diff(self.passages[other].turns);
                let (towards, away) = if other > place {
                    (&mut forward, &mut backward)
                } else {
                    (&mut backward, &mut forward)
                };
                *towards = between;
                if ahead.is_none() {
                    *away = turns - between;
                }
            }
            offer(forward, passage.ball);
            offer(backward, passage.ball.reversed());
        }
    }

    /// Lists the passages after `start`. Returns the slopes met and the end, if not a loop.
    fn record(&mut self, table: &Table, start: Ball) -> (u32, Option<End>) {
        self.passages.clear();
        let (mut ball, mut turns) = (start, 0);
        loop {
            match ball.advance(table) {
                Err(end) => return (turns, Some(end)),
                Ok(EMPTY) => {
                    self.walked[ball.index(table)] |= axis(ball);
                    self.passages.push(Passage { ball, turns });
                }
                Ok(cell) => turns += u32::from(is_slope(cell)),
            }
            if ball == start {
                return (turns, None);
            }
        }
    }
}

/// A ball about to enter `ball`'s track at one end, and that end. On a loop, `ball` itself.
fn rewind(table: &Table, ball: Ball) -> (Ball, Option<End>) {
    let mut back = ball.reversed();
    loop {
        if let Err(end) = back.advance(table) {
            return (back.reversed(), Some(end));
        }
        if back == ball.reversed() {
            return (ball, None);
        }
    }
}

fn axis(ball: Ball) -> u8 {
    if matches!(ball.direction, Direction::Up | Direction::Down) { 1 } else { 2 }
}
