//! A folder for each puzzle, and the one place where a puzzle's name becomes its type.

mod bricks;
pub mod draw;
pub mod form;
pub mod name;
mod pinball;
pub mod shortfall;
pub mod target;

pub use bricks::Bricks;
pub use pinball::Pinball;

/// Evaluates `$work` with `$puzzle` standing for the named puzzle's type.
#[macro_export]
macro_rules! with_puzzle {
    ($name:expr, $puzzle:ident => $work:expr) => {
        match $name {
            $crate::puzzles::name::PuzzleName::Bricks => {
                type $puzzle = $crate::Bricks;
                $work
            }
            $crate::puzzles::name::PuzzleName::Pinball => {
                type $puzzle = $crate::Pinball;
                $work
            }
        }
    };
}
