//! A plain solver with a switch for each mistake.

use std::collections::{HashMap, HashSet};

use banrye_core::pinball::Table;
use banrye_harness::{Engine, Role, Rules, RunningEngine, Solved};
use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Heading, SQUARE, WORMHOLES};
use banrye_reference::{Cell, Grid};
use strum::{EnumMessage, IntoEnumIterator};

use super::track::{ahead, opposite};
use crate::Pinball;

/// Each one's name is its engine's. `check` shows its message to users as their likely mistake.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter, EnumMessage, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Mistake {
    #[strum(message = "a black hole left by an earlier, larger case is met where the wall now is")]
    StaleBlackHole,
    #[strum(message = "visited marks are shared between starts")]
    SharedMarks,
    #[strum(message = "a wormhole's twin is missed when the two share a row or column")]
    WormholesInLine,
    #[strum(message = "the ball is never launched straight at a wall")]
    NeverAtWall,
    #[strum(message = "each step recurses, and a long path overflows the stack")]
    DeepRecursion,
    #[strum(message = "the maximum keeps its starting value when there is no empty cell")]
    NoEmptyCell,
    #[strum(message = "the game goes on when the ball crosses its start from the side")]
    CrossingIgnored,
    #[strum(message = "tracks are walked from their ends, so closed loops are missed")]
    LoopsSkipped,
    #[strum(message = "wormhole 10 is taken for an empty cell")]
    WormholeTen,
    #[strum(message = "a black hole sends the ball back like a wall")]
    BlackHoleBounces,
    #[strum(message = "the score is kept in a byte")]
    NarrowScore,
    #[strum(message = "starts are kept in a 64-bit mask per row, so columns past 64 have none")]
    NarrowRowMask,
    #[strum(message = "the search stops once the score exceeds the number of blocks")]
    UnsoundEarlyExit,
    #[strum(message = "a game is cut off after two steps per cell, forgetting the way back")]
    StepCap,
    #[strum(message = "bounces are logged in an array of 100 × 100 entries")]
    ShortBounceLog,
    #[strum(message = "the list of black holes has no room for the fifth")]
    FourBlackHoles,
    #[strum(message = "a twin at (0, 0) is taken to mean that there is none")]
    OriginWormhole,
    #[strum(message = "the guard against warping back also skips a wormhole one step on")]
    WarpFlag,
    #[strum(message = "entering a wormhole twice is taken for an endless loop")]
    WormholeRevisit,
    #[strum(message = "twins are cached by cell and number, and kept between cases")]
    StaleTwin,
    #[strum(message = "the ball is launched only from the back of an empty run")]
    RunStartsOnly,
}
use Mistake::*;

/// Python's default limit.
const RECURSION_LIMIT: usize = 1000;
/// No sound game is this long: it enters each cell, the wall included, once per heading at most.
const STEP_LIMIT: usize = 4 * 102 * 102;

pub fn engines() -> Vec<Engine<Pinball>> {
    let engine = |mistake: Mistake| {
        let role = Role::Planted(mistake.get_message().expect("each has one"));
        Engine::new(mistake.into(), role, move || {
            let (black_holes, marks, twins) = Default::default();
            Mistaken { mistake, black_holes, marks, twins }
        })
    };
    Mistake::iter().map(engine).collect()
}

struct Mistaken {
    mistake: Mistake,
    black_holes: Vec<Cell>,
    marks: HashSet<(Cell, Heading)>,
    /// The twin of each wormhole, by its cell and number.
    twins: HashMap<(Cell, i8), Cell>,
}

impl RunningEngine<Pinball> for Mistaken {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let (grid, mistake) = (Pinball::grid(table), self.mistake);
        self.black_holes.retain(|&cell| mistake == StaleBlackHole && !grid.contains(cell));
        let room = if mistake == FourBlackHoles { 4 } else { usize::MAX };
        self.black_holes.extend(grid.cells().filter(|&cell| grid[cell] == BLACK_HOLE).take(room));
        self.marks.clear();
        self.twins.retain(|_, _| mistake == StaleTwin);
        for cell in grid.cells().filter(|&cell| WORMHOLES.contains(&grid[cell])) {
            self.twins.entry((cell, grid[cell])).or_insert_with(|| spec::twin(&grid, cell));
        }
        let blocks = grid.values().iter().filter(|value| (1..=SQUARE).contains(value)).count();
        let mut best = if mistake == NoEmptyCell { -1 } else { 0 };
        for (start, heading) in spec::launches(&grid) {
            let skipped = match mistake {
                NeverAtWall => !grid.contains(ahead(start, heading)),
                RunStartsOnly => grid.get(ahead(start, opposite(heading))) == Some(0),
                NarrowRowMask => start.1 >= 64,
                UnsoundEarlyExit => best > blocks as i64,
                _ => false,
            };
            let score = if skipped { 0 } else { self.launch(&grid, start, heading) };
            best = best.max(if mistake == NarrowScore { (score as u8).into() } else { score });
        }
        Solved::answer(best)
    }
}

impl Mistaken {
    fn launch(&mut self, grid: &Grid, start: Cell, first_heading: Heading) -> i64 {
        let (mistake, mut cell, mut heading, mut score) = (self.mistake, start, first_heading, 0);
        let (mut entered, mut last_warp) = (Vec::new(), None);
        for step in 1..=STEP_LIMIT {
            if mistake == SharedMarks && !self.marks.insert((cell, heading))
                || mistake == StepCap && step > 2 * grid.values().len()
            {
                return score;
            }
            assert!(mistake != DeepRecursion || step < RECURSION_LIMIT, "recursion limit");
            cell = ahead(cell, heading);
            let from_side = (heading.0 == 0) != (first_heading.0 == 0);
            if cell == start && !(mistake == CrossingIgnored && from_side) {
                return if mistake == LoopsSkipped && heading == first_heading { 0 } else { score };
            }
            let is_hole = || self.black_holes.contains(&cell);
            match grid.get(cell).unwrap_or_else(|| if is_hole() { BLACK_HOLE } else { SQUARE }) {
                BLACK_HOLE if !is_hole() => {}
                BLACK_HOLE if mistake != BlackHoleBounces => return score,
                0 => {}
                6.. if entered.contains(&cell) => return score,
                number @ 6.. => {
                    entered.extend((mistake == WormholeRevisit).then_some(cell));
                    let twin = self.twins[&(cell, number)];
                    let is_ignored = match mistake {
                        WormholeTen => number == 10,
                        WormholesInLine => twin.0 == cell.0 || twin.1 == cell.1,
                        OriginWormhole => twin == (0, 0),
                        WarpFlag => last_warp == Some(step - 1),
                        _ => false,
                    };
                    if !is_ignored {
                        (cell, last_warp) = (twin, Some(step));
                    }
                }
                block => {
                    assert!(mistake != ShortBounceLog || score < 100 * 100, "index out of bounds");
                    (heading, score) = (spec::bounce(block, heading), score + 1);
                }
            }
        }
        panic!("step limit");
    }
}
