//! Generates boards, compares engines on them, and shrinks what fails.
//!
//! This crate is the inside of the `banrye` command and its fuzz targets. It has no terminal,
//! process or report code. To solve puzzles from Rust, use `banrye-core`.

mod bricks;
pub mod campaign;
pub mod dice;
mod edit;
pub mod engine;
pub mod finding;
pub mod guard;
pub mod ledger;
pub mod oracle;
mod pinball;
mod puzzle;
pub mod regressions;
pub mod relation;
pub mod sample;
pub mod score;
pub mod shape;
pub mod shrink;
pub mod suite;
pub mod tally;
pub mod targets;
pub mod watchdog;

pub use bricks::Bricks;
pub use pinball::Pinball;
pub use puzzle::{Puzzle, Standing};
