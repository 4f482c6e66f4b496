//! What the harness needs to know about a puzzle.

use std::fmt::Debug;
use std::hash::Hash;

use banrye_core::text::Case;
use banrye_reference::Grid;

use crate::dice::Dice;
use crate::edit::Edit;
use crate::engine::Engine;
use crate::ledger::Defect;
use crate::relation::Relation;
use crate::shape::Shape;
use crate::suite::Suite;
use crate::tally::Coverage;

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

/// A puzzle. Campaigns, oracles and shrinking are written once against this trait.
pub trait Puzzle: Copy + Debug + Send + Sync + 'static {
    type Case: Case + Clone + Debug + Eq + Hash + Send + Sync + 'static;
    /// One shot, or one launch.
    type Move: Copy + Debug + Send;
    /// What one move leads to.
    type Effect: PartialEq;

    const NAME: &'static str;
    /// The cases that `is_corner` picks out, in words.
    const CORNER: &'static str;
    /// Every cell value, the simplest first.
    const VALUES: &'static [i8];
    /// The first is `uniform`, the baseline that the others are scored against.
    const SHAPES: &'static [Shape<Self>];
    const WORKLOADS: &'static [Shape<Self>];
    const RELATIONS: &'static [Relation<Self>];
    const DEFECTS: &'static [Defect<Self>];

    /// The registry: `spec` first, and each variant of the core under its own name.
    fn engines() -> Vec<Engine<Self>>;
    /// The variant that the core itself picks on this CPU.
    fn core() -> Engine<Self>;
    /// Deliberately faulty engines, which measure the harness.
    fn planted() -> Vec<Engine<Self>>;
    /// The enumerations in every run.
    fn kernels() -> Vec<Suite<Self>>;
    fn exhaustive() -> Suite<Self>;

    fn grid(case: &Self::Case) -> Grid;
    /// The number of moves in a play, where the case sets it.
    fn moves_allowed(case: &Self::Case) -> usize;
    /// The case with this grid, less anything that breaks a pairing rule. `None` past the limits.
    fn assemble(moves_allowed: usize, grid: &Grid) -> Option<Self::Case>;
    fn is_corner(case: &Self::Case) -> bool;
    /// The case with one more row below and one more column to the right, both disruptive.
    fn enlarged(dice: &mut Dice<'_>, case: &Self::Case) -> Option<Self::Case>;
    /// Ways to make a case simpler, the boldest first.
    fn edits(case: &Self::Case) -> Vec<Edit<Self>>;

    /// The answer that a play achieves under `spec`. `None` if the play is illegal.
    fn replay(case: &Self::Case, play: &[Self::Move]) -> Option<i64>;
    /// Positions and moves on which to compare single steps, given a best play.
    fn probes(case: &Self::Case, play: &[Self::Move]) -> Vec<(Self::Case, Vec<Self::Move>)>;
    fn describe_move(step: Self::Move) -> String;
    fn describe_effect(effect: &Self::Effect) -> String;
    /// Notes the rules and extremes that a best play exercises.
    fn observe(case: &Self::Case, play: &[Self::Move], coverage: &mut Coverage);

    fn with_grid(case: &Self::Case, grid: &Grid) -> Option<Self::Case> {
        Self::assemble(Self::moves_allowed(case), grid)
    }

    fn standing(case: &Self::Case) -> Standing {
        match (case.is_official(), Self::is_corner(case)) {
            (false, _) => Standing::Unofficial,
            (true, true) => Standing::Corner,
            (true, false) => Standing::Judge,
        }
    }
}
