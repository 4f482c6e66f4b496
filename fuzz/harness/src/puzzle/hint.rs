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

pub struct Hint<P: Rules> {
    pub trouble: Trouble,
    pub mistake: &'static str,
    /// What `shows` saw, in words.
    pub grounds: &'static str,
    pub shows: fn(&Evidence<'_, P>) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    WrongAnswer,
    StackOverflow,
    /// Any other crash.
    Crash,
}

pub struct Evidence<'e, P: Rules> {
    /// The shrunk case, on which the solution fails alone.
    pub case: &'e P::Case,
    /// Every case that it answered wrongly, with the right answer.
    pub wrong: &'e [(P::Case, i64)],
    /// Runs it on a file, and says whether it ends well with every answer right.
    pub passes: &'e dyn Fn(&[P::Case]) -> bool,
}
