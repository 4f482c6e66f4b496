//! What a search needs to know of its cases.

use crate::Dice;

/// Makes a case that is one step simpler. `None` where that step does not apply.
pub type Step<C> = Box<dyn Fn() -> Option<C>>;

/// One kind of case. Only [`fresh`](Self::fresh) is required, and gives a plain random search.
pub trait Domain {
    /// What is tried.
    type Case: Clone;
    /// What trying a case shows of it, such as its answer.
    type Notes;

    /// Every feature is a number below this.
    const FEATURES: usize = 0;
    /// The features below this get turns of their own, so that a crowd of others cannot starve them.
    const MAIN_FEATURES: usize = Self::FEATURES;
    /// Of 100 cases, those that are made from nothing.
    const FRESH_PERCENT: usize = 30;
    /// Whether a feature goes to its costliest case, and not to its cheapest.
    const SEEKS_COST: bool = false;

    /// Of 100 parents, those that are chosen for a rare main feature, whatever they cost.
    const MAIN_PERCENT: usize = if Self::SEEKS_COST { 100 } else { 12 };

    /// A case from nothing.
    fn fresh(&self, dice: &mut Dice<'_>) -> Self::Case;

    /// A case that is much like the parent.
    fn vary(&self, _: &mut Dice<'_>, _parent: &Self::Case, _: &Self::Notes) -> Option<Self::Case> {
        None
    }

    /// A case with parts of both.
    fn cross(&self, _: &mut Dice<'_>, _: &Self::Case, _: &Self::Case) -> Option<Self::Case> {
        None
    }

    /// Visits each thing that makes this case unlike others.
    fn features(&self, _: &Self::Notes, _visit: impl FnMut(usize)) {}

    /// What the case costs, next to others. At least 1.
    fn cost(&self, _: &Self::Notes) -> u32 {
        1
    }

    /// The ways to make a case simpler, the boldest first. No chain of them may go on for ever.
    fn simplify(&self, _: &Self::Case) -> Vec<Step<Self::Case>> {
        Vec::new()
    }

    /// When a step lowers this, the bolder ones are tried again.
    fn size(&self, _: &Self::Case) -> usize {
        0
    }
}
