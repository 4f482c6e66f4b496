//! What the search needs to know of its cases.

use std::hash::Hash;

use banrye_harness::{Failure, Retrial};
use banrye_report::Finding;
use banrye_runtime::protocol::{Answer, Reading};
use banrye_search::Dice;

/// A source of cases for one thing that a probe offers. A *file* is some cases that one solver
/// meets in order.
pub trait Subject: Send + Sync {
    /// What a solver is asked.
    type Case: Clone + Eq + Hash + Send + Sync;

    /// As the probe offers it.
    const NAME: &'static str;
    /// Whether a case can leave something behind for the next.
    const HAS_STATE: bool;

    /// Whether it is someone else's function, of which nothing is known. A case may then be too much
    /// for any version, so those that the base does not survive are left out. And it may have effects,
    /// so no condition in it is ever tilted.
    const IS_FOREIGN: bool = false;

    /// As a report calls it.
    fn name(&self) -> &str {
        Self::NAME
    }

    /// A search that is counted in cases tries one in so many, since each is that slow.
    fn scarcity(&self) -> usize {
        1
    }

    /// The case as the probe takes it.
    fn encode(case: &Self::Case) -> Vec<u8>;

    /// The author's own files.
    fn own(&self) -> &[Vec<Self::Case>];

    /// The other files that are tried before any is bred.
    fn starts(&self, seed: u64) -> Vec<Vec<Self::Case>>;

    /// Ordinary cases, always the same. No case counts as slow that takes less time than these.
    fn typical(&self) -> Vec<Self::Case>;

    /// A case from nothing.
    fn fresh(&self, dice: &mut Dice<'_>) -> Self::Case;

    /// The same, but one that costs next to nothing.
    fn tiny(&self, dice: &mut Dice<'_>) -> Self::Case;

    /// A case that is much like this one, which gave this answer.
    fn vary(&self, dice: &mut Dice<'_>, case: &Self::Case, answer: &Answer) -> Option<Self::Case>;

    /// A case on which one of these comparisons, which ran on this one, may go the other way.
    fn aimed(&self, _: &mut Dice<'_>, _: &Self::Case, _sides: &[[i128; 2]]) -> Option<Self::Case> {
        None
    }

    /// A case that is as near to this one as can be.
    fn twin(&self, dice: &mut Dice<'_>, case: &Self::Case) -> Option<Self::Case>;

    /// A case with parts of both.
    fn cross(
        &self,
        dice: &mut Dice<'_>,
        one: &Self::Case,
        other: &Self::Case,
    ) -> Option<Self::Case>;

    /// What is wrong with the last of the readings, which is of this case. It is asked only if the
    /// base gave another answer, or none.
    fn settle(
        &self,
        case: &Self::Case,
        base: Option<&Answer>,
        readings: &[Reading],
    ) -> Option<Failure>;

    /// The file as a report shows it.
    fn text(&self, file: &[Self::Case]) -> String;

    /// Shrinks a file that has failed. `None` if it does not fail again.
    fn finding(
        &self,
        file: Vec<Self::Case>,
        failure: Failure,
        retrial: &impl Retrial<Self::Case>,
    ) -> Option<Finding>;
}

/// What a case counts towards a budget, where its work is not known.
pub(crate) fn volume<S: Subject>(case: &S::Case) -> usize {
    2000 + S::encode(case).len()
}

/// A count of at most `bits` bits. Each width is as likely as any other, and half of the counts are
/// next to a power of two, where counters wrap and buffers fill.
pub fn amount(dice: &mut Dice<'_>, bits: usize) -> usize {
    let power = 1_usize << dice.below(bits + 1);
    if dice.chance(50) { power + 1 - dice.below(3) } else { 1 + dice.below(power) }
}
