//! Brick breaking and pinball, as `banrye-harness` tests them: [`Bricks`] and [`Pinball`] implement
//! its traits. [`with_puzzle!`] is the one place where a puzzle's name becomes its type.
//!
//! | File | Job |
//! |---|---|
//! | `bricks/`, `pinball/` | Each puzzle's engines, shapes, variations, oracles and hints |
//! | `draw/` | Pictures of a play, as text and as SVG |
//! | `name` | The puzzles' names, as they are typed and stored |
//! | `target` | The fuzz targets, and the puzzle of each |
//! | `form` | Tells a text input from a fuzzer's file |
//! | [`shortfall`] | Takes the pass from a campaign that was cut too short |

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
