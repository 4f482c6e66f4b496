//! A puzzle's cases, moves and limits.

use std::fmt::Debug;
use std::hash::Hash;

use banrye_core::text::{self, Case};
use banrye_reference::Grid;
use banrye_report::{Failure, Finding};

/// Cases that one solver meets in order.
pub type File<P> = Vec<<P as Rules>::Case>;

/// How far a valid case is from what the judge gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The judge could give it.
    Judge,
    /// Within the judge's limits, but the statement leaves its answer open.
    Corner,
    /// Outside the judge's limits.
    Unofficial,
}

/// What a case is, and what a play does to it. A case is a grid and a number of moves.
pub trait Rules: Copy + Debug + Send + Sync + 'static {
    /// One board or table.
    type Case: Case + Clone + Debug + Eq + Hash + Send + Sync + 'static;
    /// One shot, or one launch.
    type Move: Copy + Debug + Send + Sync;
    /// What one move leads to.
    type Effect: PartialEq;

    /// As it is typed and stored.
    const NAME: &'static str;
    /// The cases that `is_corner` picks out, in words.
    const CORNER: &'static str;
    /// Every cell value, the simplest first.
    const VALUES: &'static [i8];
    /// The moves allowed, the height and the width of the largest case.
    const FULL_SIZE: (usize, i32, i32);

    /// The case's cells.
    fn grid(case: &Self::Case) -> Grid;
    /// The number of moves in a play, where the case sets it.
    fn moves_allowed(_case: &Self::Case) -> usize {
        1
    }
    /// The case with this grid, less anything that breaks a pairing rule. `None` past the limits.
    fn assemble(moves_allowed: usize, grid: &Grid) -> Option<Self::Case>;
    /// Whether the statement leaves its answer open.
    fn is_corner(case: &Self::Case) -> bool;
    /// About how many cells brute force looks at.
    fn work(case: &Self::Case) -> u64;
    /// The answer that a play achieves under `spec`. `None` if the play is illegal.
    fn replay(case: &Self::Case, play: &[Self::Move]) -> Option<i64>;
    /// The play that a probe spells with these numbers.
    fn play_of(numbers: &[i64]) -> Vec<Self::Move>;

    /// Such as `a shot at column 3`.
    fn describe_move(step: Self::Move) -> String;
    /// In whole lines.
    fn describe_effect(effect: &Self::Effect) -> String;

    /// Whether it is as high and as wide as can be.
    fn has_full_grid(case: &Self::Case) -> bool {
        let grid = Self::grid(case);
        (grid.height(), grid.width()) == (Self::FULL_SIZE.1, Self::FULL_SIZE.2)
    }

    /// Whether it also has the most moves.
    fn is_full_size(case: &Self::Case) -> bool {
        Self::has_full_grid(case) && Self::moves_allowed(case) == Self::FULL_SIZE.0
    }

    /// The case with other cells, and as many moves.
    fn with_grid(case: &Self::Case, grid: &Grid) -> Option<Self::Case> {
        Self::assemble(Self::moves_allowed(case), grid)
    }

    /// The finding for cases that fail so, and that need no shrinking.
    fn finding(failure: Failure, cases: &[Self::Case]) -> Finding {
        Finding { puzzle: Self::NAME.into(), minimal: true, ..failure.on_text(text::write(cases)) }
    }

    /// How far the case is from what the judge gives.
    fn standing(case: &Self::Case) -> Standing {
        match (case.is_official(), Self::is_corner(case)) {
            (false, _) => Standing::Unofficial,
            (true, true) => Standing::Corner,
            (true, false) => Standing::Judge,
        }
    }
}
