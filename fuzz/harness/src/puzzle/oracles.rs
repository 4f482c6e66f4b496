//! What a puzzle says about its engines' results, beyond that they must equal `spec`'s.

use std::cmp::Ordering;

use banrye_reference::c_array::Stray;
use banrye_reference::{Cell, c_array};
use banrye_report::Coverage;

use crate::{Engines, Profile, Rules, RunningEngine};

/// A puzzle's part in deciding whether an engine is right.
pub trait Oracles: Engines {
    /// Changes to a case whose effect on the answer is known.
    const RELATIONS: &'static [Relation<Self>];
    /// The accesses out of bounds that its ports may make.
    const DEFECTS: &'static [Defect<Self>] = &[];

    /// Positions and moves on which to compare single steps, given a best play.
    fn step_checks(case: &Self::Case, play: &[Self::Move]) -> Vec<(Self::Case, Vec<Self::Move>)>;
    /// Checks that an answer is the best, far sooner than `spec` could.
    /// It may put other cases to `solver`.
    fn study(solver: &mut dyn RunningEngine<Self>, case: &Self::Case, answer: i64)
    -> Studied<Self>;
    /// Notes the rules and extremes that a best play exercises.
    fn observe(case: &Self::Case, play: &[Self::Move], coverage: &mut Coverage);
}

/// What the check of optimality makes of an answer.
pub type Studied<P> = Result<Proof<P>, Contradiction<P>>;

/// A change to a case with a known effect on its answer.
pub struct Relation<P: Rules> {
    /// The change in words, as a finding names it.
    pub name: &'static str,
    /// The changed case, if it is within the limits and the relation applies.
    pub change: fn(&P::Case) -> Option<P::Case>,
    /// Whether the changed case's answer may compare with the original's in this way.
    pub allows: fn(Ordering) -> bool,
}

/// One faulting site in the blog's code.
pub struct Defect<P: Rules> {
    /// The names of the ports that have it.
    pub engines: &'static [&'static str],
    /// As the original program names it.
    pub function: &'static str,
    /// In the original program, not in the port.
    pub line: u32,
    /// Whether the access reads or writes.
    pub kind: c_array::Kind,
    /// What goes wrong, in words.
    pub access: &'static str,
    /// The name of the regression file on which it must fire, in each of its engines.
    pub witness: &'static str,
    /// Whether it may fire on this case, first at this index.
    pub condition: fn(&P::Case, Cell) -> bool,
}

impl<P: Rules> Defect<P> {
    /// Its engines, place and access in one line, by which a report counts it.
    pub fn name(&self) -> String {
        format!("{} {}:{} {}", self.engines.join(", "), self.function, self.line, self.access)
    }

    pub(crate) fn is_site_of(&self, engine: &str, stray: &Stray) -> bool {
        self.engines.contains(&engine)
            && (self.function, self.line, self.kind) == (stray.function, stray.line, stray.kind)
    }
}

/// What was learnt of a case whose answer held.
pub struct Study<P: Rules> {
    /// A best play. It follows from the answers alone, so every right engine leads to the same.
    pub play: Vec<P::Move>,
    /// What sets that play apart from others, for guided search.
    pub profile: Profile,
    /// About how long the case takes to check, next to others of its puzzle. At least 1.
    pub effort: u32,
}

/// A study, with the steps of its play where `spec` has worked them out anyway.
pub struct Proof<P: Rules> {
    /// What guided search keeps of the case.
    pub study: Study<P>,
    /// Every variant of the core is held to these. There may be none.
    pub step_checks: Vec<StepCheck<P>>,
}

/// Why an answer cannot stand. Only `spec` can say on which case the engine is wrong.
pub struct Contradiction<P: Rules> {
    /// The clash, in words that can follow the engine's name.
    pub summary: String,
    /// The other cases whose answers went into it.
    pub related: Vec<P::Case>,
}

impl<P: Rules> Proof<P> {
    /// With the least effort, and no steps to check.
    pub fn new(play: Vec<P::Move>, profile: Profile) -> Self {
        Self { study: Study { play, profile, effort: 1 }, step_checks: Vec::new() }
    }
}

/// Moves to make on one position, and what `spec` says that each leads to.
pub struct StepCheck<P: Rules> {
    /// The case as given, or as it stands partway through a play.
    pub position: P::Case,
    /// Each is made alone, from `position`.
    pub moves: Vec<P::Move>,
    /// One for each move, in the same order.
    pub effects: Vec<P::Effect>,
}
