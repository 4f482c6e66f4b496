//! Hints at a mistake in someone's solution, whatever form it takes there.
//!
//! A planted fault names a mistake only if it gives the very same answers. A hint goes by where
//! the solution fails and where it does not. A wrong hint is worse than none, so each needs both.

use crate::{Engine, Rules};

/// The mistakes that people make in a puzzle.
pub trait Hints: Rules {
    /// Experiments that each point to one.
    const HINTS: &'static [Hint<Self>];

    /// Engines that each have one. They also measure the harness.
    fn planted() -> Vec<Engine<Self>>;
}

/// A mistake, and an experiment on the solution that points to it.
pub struct Hint<P: Rules> {
    /// It is tried only on a solution that fails in this way.
    pub trouble: Trouble,
    /// What the user is told is likely to be wrong.
    pub mistake: &'static str,
    /// What `shows` saw, in words.
    pub grounds: &'static str,
    /// The experiment. True if it points to this mistake.
    pub shows: fn(&Evidence<'_, P>) -> bool,
}

/// How a solution fails, as far as that decides which hints are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// It prints an answer other than `spec`'s.
    WrongAnswer,
    /// It runs out of stack, or meets its language's limit on recursion.
    StackOverflow,
    /// Any other crash.
    Crash,
}

/// What a hint's experiment has to go by.
pub struct Evidence<'e, P: Rules> {
    /// The shrunk case, on which the solution fails alone.
    pub case: &'e P::Case,
    /// Every case that it answered wrongly, with the right answer.
    pub wrong: &'e [(P::Case, i64)],
    /// Runs it on a file, and says whether it ends well with every answer right.
    pub passes: &'e dyn Fn(&[P::Case]) -> bool,
}
