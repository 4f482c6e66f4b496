//! Lays tracks leg by leg on a table that already has others, sparing those that it
//! is told to keep.

use std::ops::RangeInclusive;

use banrye_reference::spec::pinball::{
    BLACK_HOLE, HEADINGS, Heading, SQUARE, WORMHOLES, bounce, twin,
};
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::Launch;
use super::carver::any_cell;
use super::track::{TrackCell, ahead, opposite};

/// What may still be done with a cell.
const FREE: i8 = 0;
/// It must stay empty, but another run may cross it.
const PASSAGE: i8 = 1;
const FIXED: i8 = 2;

/// The character of a track's legs.
#[derive(Clone, Copy)]
pub struct Style {
    /// The empty cells between two turns: the least and the most.
    run: (i32, i32),
    /// The chances in 100 of a run as long as there is room for, and of a wormhole.
    long: usize,
    jumps: usize,
}

impl Style {
    /// With wormholes, and long runs to and from them.
    pub const ROAMING: Self = Self { run: (0, 3), long: 30, jumps: 20 };

    pub fn new(dice: &mut Dice<'_>) -> Self {
        Self {
            run: dice.pick(&[(0, 0), (0, 1), (1, 1), (0, 3), (1, 4), (1, 10), (3, 30)]),
            long: dice.pick(&[0, 0, 0, 3, 15]),
            jumps: dice.pick(&[0, 0, 0, 3, 25, 60]),
        }
    }
}

/// No empty cell between its turns, and so nowhere to start.
const TIGHT: Style = Style { run: (0, 0), long: 0, jumps: 0 };

pub struct Layer {
    pub grid: Grid,
    /// The rows in which new tracks begin. `None` is anywhere, and often at an edge.
    pub band: Option<RangeInclusive<i32>>,
    claims: Grid,
}

impl Layer {
    pub fn new(grid: Grid) -> Self {
        Self {
            claims: Grid::new(grid.width() as usize, vec![FREE; grid.values().len()]),
            band: None,
            grid,
        }
    }

    pub fn keep(&mut self, steps: &[TrackCell]) {
        steps.iter().for_each(|step| self.set(step.cell, step.value));
    }

    /// Also keeps what ends a track in this cell.
    pub fn keep_end(&mut self, cell: Cell) {
        if self.is_free(cell) {
            self.claims[cell] = FIXED;
        }
    }

    /// A new track from a free cell, if one is found.
    pub fn lay_track(&mut self, dice: &mut Dice<'_>, style: Style, legs: usize) -> Option<()> {
        let (first, back) = self.begin(dice)?;
        self.keep_end(ahead(back.0, back.1));
        let last = self.lay(dice, first, style, legs);
        self.finish(dice, back, last);
        Some(())
    }

    /// A track that is longer than its score suggests: its one empty cell lies somewhere inside it.
    /// With room enough, it scores twice `legs` and one.
    pub fn lay_decoy(&mut self, dice: &mut Dice<'_>, legs: usize) -> Option<()> {
        let (first, back) = self.begin(dice)?;
        for (ball, legs) in [(first, legs), (back, dice.edgy(0..=legs as i32) as usize)] {
            let (cell, heading) = self.lay(dice, ball, TIGHT, legs);
            if self.is_free(ahead(cell, heading)) {
                self.set(ahead(cell, heading), SQUARE);
            }
        }
        Some(())
    }

    /// One empty cell with four arms that have none. Where wormholes join the arms, the only start
    /// is a crossing.
    pub fn lay_star(&mut self, dice: &mut Dice<'_>, legs: usize) -> Option<()> {
        let ((centre, _), _) = self.begin(dice)?;
        // Each arm's first turn comes before any arm can wander into its way.
        let arms = HEADINGS.map(|heading| self.lay(dice, (centre, heading), TIGHT, 1));
        let [up, down, left, right] = arms.map(|arm| {
            let legs = dice.edgy(0..=legs as i32) as usize;
            self.lay(dice, arm, TIGHT, legs)
        });
        for (mut one, other) in [(up, left), (down, right)] {
            for _ in 0..12 {
                let [entry, exit] = [one, other].map(|ball| ahead(ball.0, ball.1));
                if one.1 == opposite(other.1)
                    && entry != exit
                    && self.is_free(entry)
                    && self.is_free(exit)
                    && self.link(dice, entry, exit)
                {
                    break;
                }
                one = self.lay(dice, one, TIGHT, 1);
            }
        }
        Some(())
    }

    /// Empties a free cell, and returns the balls that leave it in two opposite ways.
    fn begin(&mut self, dice: &mut Dice<'_>) -> Option<(Launch, Launch)> {
        let (size, heading) = (self.grid.width(), dice.pick(&HEADINGS));
        let start = (0..8)
            .map(|_| match self.band.clone() {
                Some(rows) => (dice.within(rows), dice.within(0..=size - 1)),
                None => any_cell(dice, size),
            })
            .find(|&cell| self.is_free(cell))?;
        self.set(start, 0);
        Some(((start, heading), (start, opposite(heading))))
    }

    /// Returns the ball as it leaves the last leg that there was room for.
    pub fn lay(
        &mut self,
        dice: &mut Dice<'_>,
        mut ball: Launch,
        style: Style,
        legs: usize,
    ) -> Launch {
        for _ in 0..legs {
            let Some(next) = self.leg(dice, ball, style) else { break };
            ball = next;
        }
        ball
    }

    /// Gives a track its ends. `back` leaves its first cell backwards, and `last` its last cell.
    pub fn finish(&mut self, dice: &mut Dice<'_>, back: Launch, mut last: Launch) {
        /// The most legs that are spent on looking for a special ending.
        const DETOUR: usize = 12;
        let wish = dice.below(4);
        let curl = Style { run: (1, 3), long: if wish == 0 { 40 } else { 0 }, jumps: 0 };
        for _ in 0..DETOUR {
            let is_done = match wish {
                0 if self.close(dice, back, last) => return,
                0 => false,
                1 => self.stop_past_a_crossing(dice, last),
                _ => break,
            };
            if is_done {
                return self.stop(dice, back);
            }
            last = self.lay(dice, last, curl, 1);
        }
        self.stop(dice, last);
        self.stop(dice, back);
    }

    /// Ends a track in the next cell, or after a run.
    pub fn stop(&mut self, dice: &mut Dice<'_>, ball: Launch) {
        let ray = self.ray(ball);
        let run = dice.pick(&[0, 0, 1, 1, 2, ray.len()]);
        let end = (run..ray.len()).find(|&index| self.is_free(ray[index]));
        self.clear(&ray[..end.unwrap_or(ray.len())]);
        if let Some(end) = end {
            self.set(ray[end], dice.pick(&[SQUARE, SQUARE, BLACK_HOLE]));
        }
    }

    /// Goes on through a wormhole that is there already, straight ahead or after one turn.
    fn reuse_a_wormhole(&mut self, ball: Launch) -> Option<Launch> {
        let mouth = |ball: Launch| {
            let cell = ahead(self.reach(ball).last().unwrap_or(ball.0), ball.1);
            self.grid.get(cell).filter(|value| WORMHOLES.contains(value)).map(|_| cell)
        };
        let ray = self.ray(ball);
        let turns = ray
            .iter()
            .filter(|&&cell| self.is_free(cell))
            .flat_map(|&cell| sides(ball.1).map(|side| (cell, side)));
        let (last, mouth) =
            [ball].into_iter().chain(turns).find_map(|ball| Some((ball, mouth(ball)?)))?;
        if last != ball {
            self.clear(ray.split(|&cell| cell == last.0).next().unwrap_or_default());
            self.set(last.0, slope(ball.1, last.1));
        }
        self.clear(&self.ray(last));
        self.is_paired(self.grid[mouth]).then(|| (twin(&self.grid, mouth), last.1))
    }

    fn is_paired(&self, number: i8) -> bool {
        self.grid.values().iter().filter(|&&value| value == number).count() == 2
    }

    fn leg(&mut self, dice: &mut Dice<'_>, ball: Launch, style: Style) -> Option<Launch> {
        if dice.chance(style.jumps)
            && let Some(exit) = self.reuse_a_wormhole(ball)
        {
            return Some(exit);
        }
        let (ray, heading) = (self.ray(ball), ball.1);
        let wanted = if dice.chance(style.long) {
            ray.len() - dice.below(ray.len() / 3 + 1)
        } else {
            dice.within(style.run.0..=style.run.1) as usize
        };
        let mut places = (0..ray.len().min(wanted + 1))
            .rev()
            .chain(wanted + 1..ray.len())
            .filter(|&index| self.is_free(ray[index]));
        let sides = sides(heading);
        // Towards the side with more room, more often than not, or the track would
        // soon trap itself.
        let turn = |index: usize| {
            let room = sides.map(|side| {
                self.reach((ray[index], side)).filter(|&cell| self.is_free(cell)).take(4).count()
            });
            let side =
                if room[0] == room[1] { dice.below(2) } else { usize::from(room[1] > room[0]) };
            (room[side] > 0).then_some((index, sides[side]))
        };
        let (nearest, turn) = (places.clone().next(), places.find_map(turn));
        if turn.is_none() || dice.chance(style.jumps) {
            let (index, exit) = (nearest?, any_cell(dice, self.grid.width()));
            if self.is_free(exit)
                && !ray[..=index].contains(&exit)
                && self.link(dice, ray[index], exit)
            {
                self.clear(&ray[..index]);
                return Some((exit, heading));
            }
        }
        let (index, side) = turn?;
        self.clear(&ray[..index]);
        self.set(ray[index], slope(heading, side));
        Some((ray[index], side))
    }

    /// Makes a loop of a track: by a slope where its ends' lines meet, or by a wormhole.
    fn close(&mut self, dice: &mut Dice<'_>, back: Launch, last: Launch) -> bool {
        let end = ahead(back.0, back.1);
        if self.claims.get(end) != Some(FIXED) || self.grid[end] != 0 && self.grid[end] != SQUARE {
            return false;
        }
        self.claims[end] = FREE;
        let (behind, before) = (self.ray(back), self.ray(last));
        let meeting = before.iter().position(|cell| behind.contains(cell) && self.is_free(*cell));
        let is_closed = match meeting.filter(|_| last.1 != back.1 && last.1 != opposite(back.1)) {
            Some(index) => {
                let corner = before[index];
                self.clear(&before[..index]);
                self.clear(behind.split(|&cell| cell == corner).next().unwrap_or_default());
                self.set(corner, slope(last.1, opposite(back.1)));
                true
            }
            None => {
                last.1 == opposite(back.1)
                    && dice.chance(30)
                    && before.first().is_some_and(|&mouth| {
                        self.is_free(mouth) && mouth != end && self.link(dice, mouth, end)
                    })
            }
        };
        self.keep_end(end);
        is_closed
    }

    /// Ends a track right behind the point where it next passes over a kept run.
    fn stop_past_a_crossing(&mut self, dice: &mut Dice<'_>, ball: Launch) -> bool {
        let ray = self.ray(ball);
        let end =
            (1..ray.len()).find(|&index| !self.is_free(ray[index - 1]) && self.is_free(ray[index]));
        let Some(end) = end else { return false };
        self.clear(&ray[..end]);
        self.set(ray[end], dice.pick(&[SQUARE, SQUARE, BLACK_HOLE]));
        true
    }

    /// Joins two cells by a wormhole that no kept track uses, if there is one.
    fn link(&mut self, dice: &mut Dice<'_>, entry: Cell, exit: Cell) -> bool {
        let number = dice.within(i32::from(*WORMHOLES.start())..=i32::from(*WORMHOLES.end())) as i8;
        let (values, size) = (self.grid.values(), self.grid.width());
        let mouths: Vec<Cell> = (0..)
            .zip(values)
            .filter(|&(_, &value)| value == number)
            .map(|(index, _)| (index / size, index % size))
            .collect();
        let is_spare = mouths.iter().all(|&mouth| self.is_free(mouth));
        if is_spare {
            mouths.into_iter().for_each(|mouth| self.grid[mouth] = SQUARE);
            [entry, exit].into_iter().for_each(|mouth| self.set(mouth, number));
        }
        is_spare
    }

    /// The cells ahead of a ball, up to the wall or a fixed one.
    fn reach(&self, (cell, heading): Launch) -> impl Iterator<Item = Cell> {
        let cells = std::iter::successors(Some(cell), move |&cell| Some(ahead(cell, heading)));
        cells.skip(1).take_while(|&cell| self.claims.get(cell).is_some_and(|claim| claim != FIXED))
    }

    fn ray(&self, ball: Launch) -> Vec<Cell> {
        self.reach(ball).collect()
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.claims.get(cell) == Some(FREE)
    }

    fn clear(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.set(cell, 0));
    }

    fn set(&mut self, cell: Cell, value: i8) {
        (self.grid[cell], self.claims[cell]) = (value, if value == 0 { PASSAGE } else { FIXED });
    }
}

fn sides((down, right): Heading) -> [Heading; 2] {
    [(right, down), (-right, -down)]
}

/// The slope that turns one heading into another at a right angle to it.
fn slope(from: Heading, to: Heading) -> i8 {
    (1..SQUARE).find(|&slope| bounce(slope, from) == to).expect("the headings are at a right angle")
}
