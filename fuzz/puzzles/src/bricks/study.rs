//! The check of optimality: the answer for N shots must be the least, over the columns, of the
//! answer for N - 1 shots once `spec` has fired that shot.
//! With no shot left, `spec` counts the bricks.
//!
//! A solver for which this holds on every board is right, by induction on N. Here it is checked on
//! the board itself and after each shot of its best play.

use banrye_core::bricks::Board;
use banrye_harness::{Contradiction, Proof, Rules, RunningEngine, StepCheck, Studied, Study};
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};

use super::features::{Choice, Turn};
use super::{build, features};
use crate::Bricks;

pub fn study(
    solver: &mut dyn RunningEngine<Bricks>,
    board: &Board,
    answer: i64,
) -> Studied<Bricks> {
    let (mut grid, mut turns): (_, Vec<Turn>) = (Bricks::grid(board), Vec::new());
    for later in (0..board.shots()).rev() {
        let choices = choices(solver, &grid, later);
        let least = choices.iter().map(|choice| choice.outcome).min().expect("a grid has a column");
        if least != answer {
            let next = choices.iter().filter_map(|choice| Bricks::assemble(later, &choice.after));
            return Err(Contradiction {
                summary: format!(
                    "answers {answer}, but {least} when it is asked after each choice of shot {}",
                    turns.len() + 1
                ),
                related: std::iter::once(build(later + 1, &grid)).chain(next).collect(),
            });
        }
        // Of equally good shots the most destructive, and then the last column again. So a dig
        // comes just before the bomb that it uncovers.
        let last = turns.last().map(|turn| turn.column);
        let rank =
            |&column: &usize| (choices[column].outcome, choices[column].left, Some(column) != last);
        let column = (0..choices.len()).min_by_key(rank).expect("a grid has a column");
        let before = std::mem::replace(&mut grid, choices[column].after.clone());
        turns.push(Turn { bricks: spec::count(&before), before, choices, column });
    }
    let step_check = |turn: &Turn| StepCheck {
        position: build(1, &turn.before),
        moves: vec![turn.column as i32],
        effects: vec![turn.chosen().after.clone()],
    };
    let study = Study {
        play: turns.iter().map(|turn| turn.column as i32).collect(),
        profile: features::profile(&turns),
        effort: effort(&turns),
    };
    Ok(Proof {
        study,
        step_checks: turns
            .iter()
            .filter(|turn| turn.chosen().left + 1 != turn.bricks)
            .map(step_check)
            .collect(),
    })
}

/// The time goes with the square of the columns in which the shots can reach a bomb, and with the
/// bricks that `spec` destroys. Each different blast multiplies the plays. The constants are rough.
fn effort(turns: &[Turn]) -> u32 {
    let grid = &turns[0].before;
    let has_bomb = |(top, column): Cell| {
        (top..top + turns.len() as i32).any(|row| grid.get((row, column)) > Some(1))
    };
    let options = (0..grid.width())
        .filter_map(|column| spec::top_brick(grid, column))
        .filter(|&top| has_bomb(top))
        .count();
    let destroyed =
        turns.iter().flat_map(|turn| turn.choices.iter().map(|choice| turn.bricks - choice.left));
    let plays: usize = turns.iter().map(|turn| 1 + turn.breadth()).product();
    (16 + options * options + destroyed.sum::<usize>() / 20 + plays / 40) as u32
}

fn choices(solver: &mut dyn RunningEngine<Bricks>, grid: &Grid, later: usize) -> Vec<Choice> {
    let mut choices: Vec<Choice> = Vec::with_capacity(grid.width() as usize);
    for column in 0..grid.width() {
        let after = shoot(grid, column);
        let left = spec::count(&after);
        let twin = choices.iter().find(|other| other.left == left && other.after == after);
        let outcome = match twin {
            Some(twin) => twin.outcome,
            None if later == 0 => left as i64,
            None => solver.solve(&build(later, &after)).answer,
        };
        choices.push(Choice { is_repeat: twin.is_some(), after, left, outcome });
    }
    choices
}

/// `spec`'s shot, without the fall where no brick has a gap below it.
fn shoot(grid: &Grid, column: i32) -> Grid {
    let mut after = grid.clone();
    if let Some(top) = spec::top_brick(grid, column) {
        spec::hit(&mut after, top);
    }
    let stacked = after.values().iter().zip(&after.values()[after.width() as usize..]);
    if stacked.fold(false, |floats, (&power, &below)| floats | (power != 0) & (below == 0)) {
        spec::fall(&mut after);
    }
    after
}
