//! The slow side of every comparison: the rules written plainly, and ports of a blog's programs.
//!
//! This crate shares no code with `banrye-core`, so one mistake cannot sit on both sides.

pub mod blog;
pub mod c_array;
mod grid;
pub mod spec;

pub use grid::{Cell, Grid};
