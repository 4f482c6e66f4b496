//! Brick breaking (5656): leave as few bricks as possible after a few shots.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod board;
mod columns;
mod kernel;
mod mask;
mod position;
mod powers;
mod search;
mod solver;
mod visited;

pub use board::Board;
pub use search::Solution;
pub use solver::Solver;

/// The most shots in a case.
pub const MAX_SHOTS: usize = 4;
/// The widest board.
pub const MAX_WIDTH: usize = 12;
/// The tallest board.
pub const MAX_HEIGHT: usize = 15;
/// The strongest brick.
pub const MAX_POWER: usize = 9;
