//! What a puzzle's check of optimality gives back.

use super::Puzzle;
use super::features::Profile;

/// What was learnt of a case whose answer held.
pub struct Study<P: Puzzle> {
    /// A best play. It follows from the answers alone, so every right engine leads to the same.
    pub play: Vec<P::Move>,
    pub profile: Profile,
    /// About how long the case takes to check, next to others of its puzzle. At least 1.
    pub(crate) effort: u32,
}

/// A study, with the steps of its play where `spec` has worked them out anyway.
pub struct Proof<P: Puzzle> {
    pub study: Study<P>,
    pub(crate) step_checks: Vec<StepCheck<P>>,
}

/// Why an answer cannot stand. Only `spec` can say on which case the engine is wrong.
pub struct Contradiction<P: Puzzle> {
    pub summary: String,
    /// The other cases whose answers went into it.
    pub related: Vec<P::Case>,
}

impl<P: Puzzle> Proof<P> {
    pub fn new(play: Vec<P::Move>, profile: Profile) -> Self {
        Self { study: Study { play, profile, effort: 1 }, step_checks: Vec::new() }
    }
}

/// Moves to make on one position, and what `spec` says that each leads to.
pub struct StepCheck<P: Puzzle> {
    pub position: P::Case,
    pub moves: Vec<P::Move>,
    pub effects: Vec<P::Effect>,
}
