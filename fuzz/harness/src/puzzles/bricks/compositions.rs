//! Full-size boards for guided search to start from.

use banrye_core::bricks::{Board, MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_reference::{Cell, Grid};

use super::palette::Palette;
use super::shapes::either_way;
use super::variations::varied;
use super::{Bricks, build};
use crate::generate::dice::Dice;
use crate::generate::shape;

const HEIGHT: i32 = MAX_HEIGHT as i32;

/// A full-size board of any shape or any mix of powers, with a few variations on top.
pub fn composed(dice: &mut Dice<'_>) -> Board {
    let board = if dice.chance(30) {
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
    varied(dice, &board, &play).unwrap_or(board)
}
