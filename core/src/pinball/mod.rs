//! Pinball (5650): find the launch that scores the most bounces.

mod ball;
mod bits;
mod sieve;
mod solver;
mod table;
mod track;

pub use ball::{Direction, Launch};
pub use solver::{Solution, Solver};
pub use table::Table;

/// The largest table's side.
pub const MAX_SIZE: usize = 100;

const BLACK_HOLE: i8 = -1;
const EMPTY: i8 = 0;
const SQUARE: i8 = 5;
const FIRST_WORMHOLE: i8 = 6;
const LAST_WORMHOLE: i8 = 10;
