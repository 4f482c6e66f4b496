//! What the harness needs to know of a puzzle: the [`Puzzle`] trait, and the types that it speaks
//! in. No puzzle is named here.

pub mod engine;
pub mod features;
pub mod guard;
pub mod hint;
pub mod proof;
pub mod rules;
mod scope;
pub mod shape;
pub mod suite;

use std::fmt::Debug;
use std::hash::Hash;

use banrye_core::text::Case;
use banrye_reference::Grid;
use banrye_search::Dice;
use engine::{Engine, RunningEngine};
use features::Profile;
use hint::Hint;
use proof::{Contradiction, Proof};
use rules::{Defect, Relation};
pub use scope::Scope;
use shape::Shape;
use suite::Suite;

use crate::outcome::tally::Coverage;

/// A change to a case. `None` where it would leave the limits.
pub type Edit<P> = Box<dyn Fn(&<P as Puzzle>::Case) -> Option<<P as Puzzle>::Case>>;
/// Cases that one solver meets in order.
pub type File<P> = Vec<<P as Puzzle>::Case>;

/// How much guided search a puzzle gets.
#[derive(Clone, Copy)]
pub struct GuidedBudget {
    /// The cases in a default `verify`. `--cases` scales this along with the random ones.
    pub(crate) cases: u64,
    /// The cases in a file. The pool learns from them only after a round of files.
    pub(crate) batch: u64,
    /// Of 100 cases, those that are made from nothing.
    pub(crate) fresh_percent: usize,
}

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
    type Move: Copy + Debug + Send + Sync;
    /// What one move leads to.
    type Effect: PartialEq;

    const NAME: &'static str;
    /// The cases that `is_corner` picks out, in words.
    const CORNER: &'static str;
    /// Every cell value, the simplest first.
    const VALUES: &'static [i8];
    /// The first is `uniform`, the baseline that the others are scored against.
    const SHAPES: &'static [Shape<Self>];
    const WORKLOADS: &'static [Shape<Self>] = &[];
    const RELATIONS: &'static [Relation<Self>] = &[];
    const DEFECTS: &'static [Defect<Self>] = &[];
    const HINTS: &'static [Hint<Self>] = &[];

    /// The registry: `spec` first, and last the back ends of the core, of which the default is last.
    fn engines() -> Vec<Engine<Self>>;
    /// The back end that users get on this CPU.
    fn core() -> Engine<Self> {
        Self::engines().pop().expect("each puzzle has a back end")
    }
    /// Deliberately faulty engines, which measure the harness.
    fn planted() -> Vec<Engine<Self>>;
    /// The families of small cases that every run tries in full.
    fn enumerations() -> Vec<Suite<Self>>;
    fn exhaustive() -> Suite<Self>;

    fn grid(case: &Self::Case) -> Grid;
    /// The number of moves in a play, where the case sets it.
    fn moves_allowed(_case: &Self::Case) -> usize {
        1
    }
    /// The case with this grid, less anything that breaks a pairing rule. `None` past the limits.
    fn assemble(moves_allowed: usize, grid: &Grid) -> Option<Self::Case>;
    fn is_corner(case: &Self::Case) -> bool;
    /// The case with one more row below and one more column to the right, both disruptive.
    fn enlarged(dice: &mut Dice<'_>, case: &Self::Case) -> Option<Self::Case>;
    /// A case such as the judge gives, with every dimension at this share of its range, from 0 to 1.
    fn ordinary(dice: &mut Dice<'_>, _share: f64) -> Self::Case {
        shape::mixed::<Self>(dice, shape::Scale::Small)
    }
    /// Cheap cases of rising size, each with as long a play as fits. No edit can fold a long play
    /// into less room, so these are where a fault that needs one is smallest.
    fn ladder() -> Vec<Self::Case> {
        Vec::new()
    }
    /// Full-size cases of a fixed design, each with the most of some quantity but the play's length.
    fn records() -> Vec<Self::Case> {
        Vec::new()
    }
    /// Ways to make a case simpler, the boldest first.
    fn edits(case: &Self::Case) -> Vec<Edit<Self>>;

    /// The answer that a play achieves under `spec`. `None` if the play is illegal.
    fn replay(case: &Self::Case, play: &[Self::Move]) -> Option<i64>;
    /// Positions and moves on which to compare single steps, given a best play.
    fn step_checks(case: &Self::Case, play: &[Self::Move]) -> Vec<(Self::Case, Vec<Self::Move>)>;
    fn describe_move(step: Self::Move) -> String;
    fn describe_effect(effect: &Self::Effect) -> String;
    /// Notes the rules and extremes that a best play exercises.
    fn observe(case: &Self::Case, play: &[Self::Move], coverage: &mut Coverage);

    /// How much guided search it gets. With none, the items from here to `work` can stay as they are.
    const GUIDED: GuidedBudget = GuidedBudget { cases: 0, batch: 1, fresh_percent: 100 };
    /// The moves allowed, the height and the width of the largest case.
    const FULL_SIZE: (usize, i32, i32) = (0, 0, 0);

    /// Checks that an answer is the best, far sooner than `spec` could. It may put other cases to `solver`.
    fn study(
        _solver: &mut dyn RunningEngine<Self>,
        case: &Self::Case,
        answer: i64,
    ) -> Result<Proof<Self>, Contradiction<Self>> {
        let solved = Engine::<Self>::spec().start().solve(case);
        if solved.answer != answer {
            return Err(Contradiction {
                summary: format!("answers {answer}, but spec says {}", solved.answer),
                related: Vec::new(),
            });
        }
        Ok(Proof::new(solved.play.unwrap_or_default(), Profile::default()))
    }

    /// A full-size case for guided search to start from.
    fn composed(dice: &mut Dice<'_>) -> Self::Case {
        shape::full::<Self>(dice)
    }

    /// The case after an edit that knows the puzzle. `play` is a best play, or a guess at one.
    fn varied(
        _dice: &mut Dice<'_>,
        _case: &Self::Case,
        _play: &[Self::Move],
    ) -> Option<Self::Case> {
        None
    }

    /// A case with parts of both.
    fn crossed(
        _dice: &mut Dice<'_>,
        _case: &Self::Case,
        _other: &Self::Case,
    ) -> Option<Self::Case> {
        None
    }

    /// About how many cells brute force looks at.
    fn work(_case: &Self::Case) -> u64 {
        0
    }

    fn has_full_grid(case: &Self::Case) -> bool {
        let grid = Self::grid(case);
        (grid.height(), grid.width()) == (Self::FULL_SIZE.1, Self::FULL_SIZE.2)
    }

    fn is_full_size(case: &Self::Case) -> bool {
        Self::has_full_grid(case) && Self::moves_allowed(case) == Self::FULL_SIZE.0
    }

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
