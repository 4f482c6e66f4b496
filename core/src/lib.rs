//! Exact, fast solvers for two SW Expert Academy puzzles: [`bricks`] (5656) and [`pinball`]
//! (5650), with the judge's [`text`] format.
//!
//! ```
//! use banrye_core::{bricks, text};
//!
//! let input = b"1\n1 3 2\n0 2 0\n1 1 1\n";
//! let boards: Vec<bricks::Board> = text::read(input)?;
//! let solution = bricks::Solver::new().solve(&boards[0]);
//! assert_eq!(solution.remaining(), 2);
//! assert_eq!(solution.columns(), [1]);
//! # Ok::<(), text::Error>(())
//! ```

#![warn(missing_docs)]

pub mod bricks;
mod limits;
pub mod pinball;
pub mod text;

pub use limits::BoardError;
