//! A folder for each puzzle, and the one place where a puzzle's name becomes its type.

/// The items of [`Puzzle`] that every puzzle's folder keeps in files of the same names.
macro_rules! items_from_files {
    () => {
        const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
        const WORKLOADS: &'static [Shape<Self>] = shapes::WORKLOADS;
        const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
        const HINTS: &'static [Hint<Self>] = hints::HINTS;

        items_from_files! {
            engines::engines() -> Vec<Engine<Self>>;

            planted::planted() -> Vec<Engine<Self>>;
            enumerations::enumerations() -> Vec<Suite<Self>>;
            enumerations::exhaustive() -> Suite<Self>;
            shapes::enlarged(dice: &mut Dice<'_>, case: &Self::Case) -> Option<Self::Case>;
            shapes::ordinary(dice: &mut Dice<'_>, share: f64) -> Self::Case;
            shrinking::ladder() -> Vec<Self::Case>;
            shrinking::edits(case: &Self::Case) -> Vec<Edit<Self>>;
            coverage::observe(case: &Self::Case, play: &[Self::Move], seen: &mut Coverage) -> ();
            study::study(solver: &mut dyn RunningEngine<Self>, case: &Self::Case, answer: i64)
                -> Result<Proof<Self>, Contradiction<Self>>;
            variations::varied(dice: &mut Dice<'_>, case: &Self::Case, play: &[Self::Move])
                -> Option<Self::Case>;
            variations::crossed(dice: &mut Dice<'_>, case: &Self::Case, other: &Self::Case)
                -> Option<Self::Case>;
            compositions::composed(dice: &mut Dice<'_>) -> Self::Case;
        }
    };
    ($($file:ident::$name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name($($argument: $type),*) -> $result {
            $file::$name($($argument),*)
        }
    )*};
}

mod bricks;
mod pinball;

use banrye_search::Dice;
pub use bricks::Bricks;
pub use pinball::Pinball;

pub use crate::outcome::name::PuzzleName;
use crate::outcome::tally::Coverage;
use crate::puzzle::Edit;
use crate::puzzle::Puzzle;
use crate::puzzle::engine::{Engine, RunningEngine};
use crate::puzzle::hint::Hint;
use crate::puzzle::proof::{Contradiction, Proof};
use crate::puzzle::rules::Relation;
use crate::puzzle::shape::Shape;
use crate::puzzle::suite::Suite;

/// Evaluates `$work` with `$puzzle` standing for the named puzzle's type.
#[macro_export]
macro_rules! with_puzzle {
    ($name:expr, $puzzle:ident => $work:expr) => {
        match $name {
            $crate::puzzles::PuzzleName::Bricks => {
                type $puzzle = $crate::Bricks;
                $work
            }
            $crate::puzzles::PuzzleName::Pinball => {
                type $puzzle = $crate::Pinball;
                $work
            }
        }
    };
}
