//! Hints at common mistakes in pinball.

use banrye_core::pinball::Table;
use banrye_harness::{
    Engine, Evidence, Hint, Hints, Rules, Scale, Standing, TRIAL_CASES, Trouble, shape,
};
use banrye_reference::spec::pinball::{self as spec, SQUARE, WORMHOLES};
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::oracles::{flipped, rotated};
use super::{build, planted};
use crate::Pinball;

impl Hints for Pinball {
    const HINTS: &'static [Hint<Pinball>] = &[
        Hint {
            trouble: Trouble::WrongAnswer,
            mistake: "marks or scores are shared between starts, though a game also depends on where it began",
            grounds: "It is right on tables with one empty cell, and turning a table round changes its answer",
            shows: |seen| depends_on_the_order_of_starts(seen) && is_right_with_one_start(seen),
        },
        Hint {
            trouble: Trouble::WrongAnswer,
            mistake: "the best score does not start at 0",
            grounds: "It is wrong only where no launch scores",
            shows: |seen| {
                seen.wrong.iter().all(|&(_, answer)| answer == 0) && is_right_when_it_scores(seen)
            },
        },
        Hint {
            trouble: Trouble::StackOverflow,
            mistake: "each step recurses, and a long path overflows the stack",
            grounds: "It overflows only on a long path",
            shows: |seen| longest_game(seen.case) > 300,
        },
        Hint {
            trouble: Trouble::StackOverflow,
            mistake: "a recursion never ends, as when the game goes on past the ball's start",
            grounds: "No game on this table is long",
            shows: |seen| longest_game(seen.case) < 50,
        },
        Hint {
            trouble: Trouble::Crash,
            mistake: "the best of no scores is asked for, when there is no cell to start from",
            grounds: "It crashes on a table with no empty cell, but not with one",
            shows: |seen| Pinball::is_corner(seen.case) && (seen.passes)(&[walled_in()]),
        },
        Hint {
            trouble: Trouble::Crash,
            mistake: "the ball's cell is used while it is outside the table, at the wall",
            grounds: "It crashes on an empty table, but not when blocks keep the ball from the wall",
            shows: |seen| {
                let fenced =
                    |(row, column): Cell| SQUARE * i8::from(row % 4 == 0 || column % 4 == 0);
                seen.case.cells().iter().all(|&value| value == 0)
                    && (seen.passes)(&[build(&Grid::from_fn(5, 5, fenced))])
            },
        },
        Hint {
            trouble: Trouble::Crash,
            mistake: "a wormhole's twin is missed when the two share a row or column",
            grounds: "It crashes on such a pair, but not on one that shares neither",
            shows: |seen| {
                let with_pair = |pair: [Cell; 2]| {
                    [build(&Grid::from_fn(5, 5, |cell| 6 * i8::from(pair.contains(&cell))))]
                };
                seen.case.cells().iter().any(|value| WORMHOLES.contains(value))
                    && (seen.passes)(&with_pair([(1, 1), (3, 3)]))
                    && !(seen.passes)(&with_pair([(1, 1), (1, 3)]))
                    && !(seen.passes)(&with_pair([(1, 1), (3, 1)]))
            },
        },
    ];

    fn planted() -> Vec<Engine<Self>> {
        planted::engines()
    }
}

fn walled_in() -> Table {
    build(&Grid::from_fn(5, 5, |cell| SQUARE * i8::from(cell != (2, 2))))
}

fn longest_game(table: &Table) -> usize {
    let grid = Pinball::grid(table);
    let steps = |(start, heading)| {
        let mut steps = 0;
        spec::launch(&grid, start, heading, |_| steps += 1);
        steps
    };
    spec::launches(&grid).map(steps).max().unwrap_or(0)
}

/// Turning a table changes no score, only the order in which a solution meets the starts.
fn depends_on_the_order_of_starts(seen: &Evidence<'_, Pinball>) -> bool {
    let tables = std::iter::once(seen.case).chain(seen.wrong.iter().map(|(table, _)| table));
    tables.filter(|table| table.size() <= 16).take(4).any(|table| {
        let turns = std::iter::successors(Some(Pinball::grid(table)), |grid| Some(rotated(grid)));
        let mut copies = turns.take(4).flat_map(|grid| [flipped(&grid), grid]);
        !(seen.passes)(std::slice::from_ref(table))
            && copies.any(|grid| (seen.passes)(&[build(&grid)]))
    })
}

/// The four launches from one cell never run the same way through a cell, so they share nothing.
fn is_right_with_one_start(seen: &Evidence<'_, Pinball>) -> bool {
    passes_all(seen, |dice, grid| {
        let starts: Vec<Cell> = grid.cells().filter(|&cell| grid[cell] == 0).collect();
        let start = dice.one_of(&starts)?;
        let slope_or = |cell| {
            if grid[cell] == 0 && cell != start { dice.within(1..=4) as i8 } else { grid[cell] }
        };
        Some(Grid::from_fn(grid.height(), grid.width(), slope_or))
    })
}

fn is_right_when_it_scores(seen: &Evidence<'_, Pinball>) -> bool {
    passes_all(seen, |_, grid| (spec::solve(&grid).0 > 0).then_some(grid))
}

/// Whether it passes some files of small tables, each as `adapt` leaves it.
fn passes_all(
    seen: &Evidence<'_, Pinball>,
    adapt: fn(&mut Dice<'_>, Grid) -> Option<Grid>,
) -> bool {
    const FILES: u64 = 12;
    (0..FILES).all(|number| {
        let dice = &mut Dice::seeded(0, number);
        let draw = || {
            let table = shape::legal::<Pinball>(
                dice,
                shape::mixed::<Pinball>,
                Scale::Small,
                Standing::Judge,
            )?;
            adapt(dice, Pinball::grid(&table)).map(|grid| build(&grid))
        };
        (seen.passes)(&std::iter::repeat_with(draw).flatten().take(TRIAL_CASES).collect::<Vec<_>>())
    })
}
