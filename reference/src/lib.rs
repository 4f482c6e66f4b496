//! The trusted side of every comparison: the puzzles' rules written plainly, and ports of a blog's
//! programs. It shares no code with `banrye-core`, so one mistake cannot sit on both sides.
//!
//! | File | Job |
//! |---|---|
//! | [`spec`] | The rules, by brute force |
//! | [`orbits`] | An exact pinball solver that is fast enough for full-size tables |
//! | [`blog`] | The ports, defects included |
//! | [`c_array`] | The ports' C array, which records each access out of bounds |
//! | `grid` | The [`Grid`] that all of them take |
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
