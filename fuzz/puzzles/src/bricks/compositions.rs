//! Full-size boards for guided search to start from.

use banrye_core::bricks::{Board, MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_harness::{Breeding, shape};
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::build;
use super::palette::Palette;
use super::shapes::either_way;
use crate::Bricks;

const HEIGHT: i32 = MAX_HEIGHT as i32;

/// A full-size board of any shape or any mix of powers, with a few variations on top.
pub fn composed(dice: &mut Dice<'_>) -> Board {
    let board = if dice.chance(3) {
        return relay(dice);
    } else if dice.chance(30) {
        shape::full::<Bricks>(dice)
    } else {
        let palette = Palette::new(dice);
        let (lowest, highest) = dice.pick(&[
            (0, 1),
            (0, 3),
            (1, 7),
            (1, HEIGHT),
            (6, HEIGHT),
            (11, HEIGHT),
            (13, HEIGHT),
            (14, HEIGHT),
            (HEIGHT, HEIGHT),
        ]);
        let tops: [i32; MAX_WIDTH] =
            std::array::from_fn(|_| HEIGHT - dice.within(lowest..=highest));
        // Now and then the bombs keep to one side, and leave the rest to the tips of their blasts.
        let live = if dice.chance(30) { dice.within(0..=5) } else { MAX_WIDTH as i32 };
        let power = |(row, column): Cell| match row < tops[column as usize] {
            true => 0,
            false if column <= live => palette.power(dice),
            false => 1,
        };
        let grid = Grid::from_fn(HEIGHT, MAX_WIDTH as i32, power);
        let grid = either_way(dice, grid);
        build(MAX_SHOTS, &grid)
    };
    let play = [(); MAX_SHOTS].map(|()| dice.within(0..=board.width() as i32 - 1));
    Bricks::varied(dice, &board, &play).unwrap_or(board)
}

/// A long relay of bombs of one power in a field of 1s. Each is within reach of the last and of no
/// earlier one. Variations seldom get far that way, since a long reach soon cuts the chain short.
fn relay(dice: &mut Dice<'_>) -> Board {
    const TRIES: usize = 400;
    let (power, width) = (dice.pick(&[2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9]), MAX_WIDTH as i32);
    let reaches = |from: Cell, to: Cell| {
        let (down, across) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
        down.min(across) == 0 && down.max(across) < power
    };
    let mut bombs = vec![(0, dice.edgy(0..=width - 1))];
    let mut longest = bombs.clone();
    for _ in 0..TRIES {
        let (&(row, column), earlier) = bombs.split_last().expect("the first one stays");
        let cross =
            (1 - power..power).flat_map(|step| [(row + step, column), (row, column + step)]);
        let is_free = |&cell: &Cell| {
            (1..HEIGHT).contains(&cell.0)
                && (0..width).contains(&cell.1)
                && cell != (row, column)
                && !earlier.iter().any(|&bomb| reaches(bomb, cell))
        };
        match dice.one_of(&cross.filter(is_free).collect::<Vec<_>>()) {
            Some(next) => bombs.push(next),
            None => bombs.truncate(bombs.len().saturating_sub(dice.pick(&[2, 3, 6])).max(1)),
        }
        if bombs.len() > longest.len() {
            longest.clone_from(&bombs);
        }
    }
    let grid =
        Grid::from_fn(HEIGHT, width, |cell| if longest.contains(&cell) { power as i8 } else { 1 });
    build(MAX_SHOTS, &grid)
}
