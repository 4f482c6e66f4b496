//! Full-size boards for guided search to start from.

use banrye_core::bricks::{Board, MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_reference::{Cell, Grid};

use super::variations::{Palette, varied};
use super::{Bricks, build};
use crate::generate::dice::Dice;
use crate::generate::shape::{self, Scale};

const HEIGHT: i32 = MAX_HEIGHT as i32;

/// A full-size board of any shape or any mix of powers, with a few variations on top.
pub fn composed(dice: &mut Dice<'_>) -> Board {
    let board = if dice.chance(30) {
        shape::mixed::<Bricks>(dice, Scale::Full)
    } else {
        let (palette, lowest) = (Palette::new(dice), dice.pick(&[1, 6, 11, 13, 14, HEIGHT]));
        let tops: [i32; MAX_WIDTH] = std::array::from_fn(|_| HEIGHT - dice.within(lowest..=HEIGHT));
        let power =
            |(row, column): Cell| if row < tops[column as usize] { 0 } else { palette.power(dice) };
        build(MAX_SHOTS, &Grid::from_fn(HEIGHT, MAX_WIDTH as i32, power))
    };
    let play = [(); MAX_SHOTS].map(|()| dice.within(0..=board.width() as i32 - 1));
    varied(dice, &board, &play).unwrap_or(board)
}
