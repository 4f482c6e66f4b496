//! Pinball, exactly, in time linear in the area: fast enough to check full-size tables in bulk.
//!
//! Let the ball roll for ever, bouncing off black holes for no score. Every step can be undone, so
//! it comes back to the very cell and heading that it left: its route is a closed *orbit*. Every
//! launch lies on one orbit, and its game is the stretch from there to the next black hole or the
//! next visit to its cell, whichever is sooner. So one lap scores every launch on it.
//!
//! Nothing is pruned or bounded, and every bounce is played out as in [`spec`](crate::spec).

use std::array::from_fn;

use crate::spec::pinball::{BLACK_HOLE, HEADINGS, Heading, SQUARE, WORMHOLES, bounce};
use crate::{Cell, Grid};

/// The best game on one orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orbit {
    /// The most that any launch on the orbit scores.
    pub score: usize,
    /// The cell of a launch that scores that.
    pub start: Cell,
    /// The way in which that launch sets off.
    pub heading: Heading,
    /// What a whole lap scores.
    pub lap_score: usize,
}

/// Every orbit through an empty cell. The table's answer is the greatest score, or 0.
pub fn orbits(grid: &Grid) -> Vec<Orbit> {
    let table = Table::new(grid);
    // For each cell, a bit for each heading with which the ball has left it.
    let mut seen = vec![0_u8; table.cells.len()];
    let (mut lap, mut at_next_visit) = (Vec::new(), vec![0; table.cells.len()]);
    let mut orbits = Vec::new();
    for start in (0..table.cells.len()).filter(|&place| table.cells[place] == 0) {
        while seen[start] != 0b1111 {
            let heading = seen[start].trailing_ones() as u8;
            let lap_score = table.roll(start, heading, &mut lap, &mut seen);
            let (score, best) = table.best_launch(&lap, lap_score, &mut at_next_visit);
            let place = i32::from(best.place);
            orbits.push(Orbit {
                score: score as usize,
                start: (place / table.side - 1, place % table.side - 1),
                heading: HEADINGS[usize::from(best.heading)],
                lap_score: lap_score as usize,
            });
        }
    }
    orbits
}

/// The ball in an empty cell or a black hole, with its score so far on this lap.
#[derive(Clone, Copy)]
struct Visit {
    place: u16,
    heading: u8,
    score: u32,
}

/// The cells in reading order inside a ring of squares. A heading is an index into `HEADINGS`.
struct Table {
    side: i32,
    cells: Vec<i8>,
    steps: [isize; 4],
    /// By block, from 1, and heading.
    bounces: [[u8; 4]; SQUARE as usize],
    /// For each wormhole, the sum of the places of its two mouths.
    mouths: [usize; 5],
}

impl Table {
    fn new(grid: &Grid) -> Self {
        let (size, side) = (grid.width() as usize, grid.width() as usize + 2);
        assert!(side * side <= usize::from(u16::MAX), "a place must fit 16 bits");
        let mut cells = vec![SQUARE; side * side];
        for (inner, row) in cells.chunks_mut(side).skip(1).zip(grid.values().chunks(size)) {
            inner[1..=size].copy_from_slice(row);
        }
        let mut mouths = [0; 5];
        for (place, cell) in cells.iter().enumerate().filter(|(_, cell)| WORMHOLES.contains(cell)) {
            mouths[(cell - WORMHOLES.start()) as usize] += place;
        }
        let index =
            |heading: Heading| HEADINGS.iter().take_while(|&&other| other != heading).count();
        Self {
            side: side as i32,
            cells,
            steps: HEADINGS.map(|(down, right)| (down * side as i32 + right) as isize),
            bounces: from_fn(|block| {
                HEADINGS.map(|heading| index(bounce(block as i8 + 1, heading)) as u8)
            }),
            mouths,
        }
    }

    /// Lists the visits of one lap from an empty cell, and returns its score.
    fn roll(&self, start: usize, first: u8, lap: &mut Vec<Visit>, seen: &mut [u8]) -> u32 {
        let bounced =
            |block: i8, heading: u8| self.bounces[block as usize - 1][usize::from(heading)];
        let (mut place, mut heading, mut score) = (start, first, 0);
        lap.clear();
        loop {
            match self.cells[place] {
                0 => {
                    seen[place] |= 1 << heading;
                    lap.push(Visit { place: place as u16, heading, score });
                }
                block @ 1..=SQUARE => (heading, score) = (bounced(block, heading), score + 1),
                BLACK_HOLE => {
                    lap.push(Visit { place: place as u16, heading, score });
                    heading = bounced(SQUARE, heading);
                }
                number => place = self.mouths[(number - WORMHOLES.start()) as usize] - place,
            }
            place = place.wrapping_add_signed(self.steps[usize::from(heading)]);
            if (place, heading) == (start, first) {
                return score;
            }
        }
    }

    /// Goes backwards over two laps, so that each visit of the first knows the score at the next
    /// black hole and at the next visit to its cell. Scores only grow, so the lesser comes sooner.
    fn best_launch(
        &self,
        lap: &[Visit],
        lap_score: u32,
        at_next_visit: &mut [u32],
    ) -> (u32, Visit) {
        let (mut at_next_hole, mut best) = (u32::MAX, (0, lap[0]));
        for visit in lap.iter().rev() {
            at_next_visit[usize::from(visit.place)] = lap_score + visit.score;
            if self.cells[usize::from(visit.place)] == BLACK_HOLE {
                at_next_hole = lap_score + visit.score;
            }
        }
        for &visit in lap.iter().rev() {
            let place = usize::from(visit.place);
            if self.cells[place] == BLACK_HOLE {
                at_next_hole = visit.score;
                continue;
            }
            let score = at_next_visit[place].min(at_next_hole) - visit.score;
            at_next_visit[place] = visit.score;
            if score > best.0 {
                best = (score, visit);
            }
        }
        best
    }
}
