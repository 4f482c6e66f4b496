//! Everything that banrye does inside one process. To solve puzzles from Rust, use `banrye-core`.
//!
//! | Module | Job |
//! |---|---|
//! | [`outcome`] | What a run leaves behind: findings, counts and the report's data |
//! | [`puzzle`] | What a puzzle provides: the traits, and no puzzle |
//! | [`shrink`] | Makes a failing case small |
//! | [`generate`] | Makes cases |
//! | [`oracle`] | Decides whether an engine got a case right |
//! | [`puzzles`] | Bricks and pinball, and the engines that solve them |
//! | [`run`] | Puts those together: campaigns, and the bodies of the fuzz targets |
//!
//! Each uses only those above it. Nothing here prints or starts a program.
//!
//! ```
//! use banrye_harness::generate::{dice::Dice, shape};
//! use banrye_harness::oracle::{Panel, Scope};
//! use banrye_harness::Bricks;
//!
//! let board = shape::mixed::<Bricks>(&mut Dice::seeded(1, 0), shape::Scale::Small);
//! assert_eq!(Panel::<Bricks>::standard().failures(&[board], Scope::Everything), []);
//! ```

pub mod generate;
pub mod oracle;
pub mod outcome;
pub mod puzzle;
pub mod puzzles;
pub mod run;
pub mod shrink;

pub use puzzles::{Bricks, Pinball};
