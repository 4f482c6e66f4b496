//! Ports of the four programs in two Korean blog posts, defects included.
//!
//! They keep the originals' control flow and order of array accesses. Each access names its
//! function and line in the original, so that a report points at the published code.

mod bfs;
mod bricks;
mod dfs;
pub mod pinball;
mod recursive;

pub use bricks::BricksProgram;
