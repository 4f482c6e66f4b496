//! How guided search gets from one case to the next.

use banrye_search::Dice;

use crate::Shapes;

/// A puzzle's ways to make and change large cases.
pub trait Breeding: Shapes {
    /// How much guided search it gets.
    const GUIDED: GuidedBudget;

    /// A full-size case to start from.
    fn composed(dice: &mut Dice<'_>) -> Self::Case;
    /// The case after an edit that knows the puzzle. `play` is a best play, or a guess at one.
    fn varied(dice: &mut Dice<'_>, case: &Self::Case, play: &[Self::Move]) -> Option<Self::Case>;
    /// A case with parts of both.
    fn crossed(dice: &mut Dice<'_>, case: &Self::Case, other: &Self::Case) -> Option<Self::Case>;
}

/// How much guided search a puzzle gets.
#[derive(Clone, Copy)]
pub struct GuidedBudget {
    /// The cases in a default `verify`. `--cases` scales this along with the random ones.
    pub cases: u64,
    /// The cases in a file. The pool learns from them only after a round of files.
    pub batch: u64,
    /// Of 100 cases, those that are made from nothing.
    pub fresh_percent: usize,
}
