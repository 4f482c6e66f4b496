//! The trusted side of every comparison: the rules written plainly in [`spec`], an exact pinball
//! solver for full-size tables in [`orbits`], and ports of a [`blog`]'s programs.
//!
//! This crate shares no code with `banrye-core`, so one mistake cannot sit on both sides.
//!
//! ```
//! use banrye_reference::{Grid, spec};
//!
//! // One shot at the 2 also destroys the bricks beside it and below it.
//! let grid = Grid::new(3, vec![2, 1, 0, 1, 1, 1]);
//! assert_eq!(spec::bricks::solve(&grid, 1), (2, vec![0]));
//! ```

pub mod blog;
pub mod c_array;
mod grid;
pub mod orbits;
pub mod spec;

pub use grid::{Cell, Grid};
