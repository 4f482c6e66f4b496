//! How a case is made simpler.

use crate::Rules;

/// A change to a case. `None` where it would leave the limits.
pub type Edit<P> = Box<dyn Fn(&<P as Rules>::Case) -> Option<<P as Rules>::Case>>;

/// A puzzle's ways to a smaller counterexample.
pub trait Shrinking: Rules {
    /// Ways to make a case simpler, the boldest first.
    fn edits(case: &Self::Case) -> Vec<Edit<Self>>;
    /// Cheap cases of rising size, each with as long a play as fits. No edit can fold a long play
    /// into less room, so these are where a fault that needs one is smallest.
    fn ladder() -> Vec<Self::Case>;
}
