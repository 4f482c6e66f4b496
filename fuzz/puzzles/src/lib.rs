//! A folder for each puzzle, and the one place where a puzzle's name becomes its type.

mod bricks;
mod draw;
mod form;
mod name;
mod pinball;
pub mod shortfall;
mod target;

pub use self::bricks::Bricks;
pub use self::draw::scene::Draw;
pub use self::draw::{drawing, illustrate};
pub use self::form::{Form, form};
pub use self::name::PuzzleName;
pub use self::pinball::Pinball;
pub use self::target::Target;

/// Evaluates `$work` with `$puzzle` standing for the named puzzle's type.
#[macro_export]
macro_rules! with_puzzle {
    ($name:expr, $puzzle:ident => $work:expr) => {
        match $name {
            $crate::PuzzleName::Bricks => {
                type $puzzle = $crate::Bricks;
                $work
            }
            $crate::PuzzleName::Pinball => {
                type $puzzle = $crate::Pinball;
                $work
            }
        }
    };
}
