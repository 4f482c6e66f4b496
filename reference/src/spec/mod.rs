//! Each puzzle's rules, written to be obviously right rather than fast.

pub mod bricks;
pub mod pinball;
