//! What the search needs to know of its cases.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use banrye_report::{Failure, Finding, Result, Retrial};
use banrye_runtime::protocol::{Answer, Blob, Reading};
use banrye_search::Dice;

/// What a solver is asked. It is of one type for all subjects, so that the search is compiled only once.
#[derive(Clone)]
pub struct Case {
    pub(crate) blob: Blob,
    source: Option<Arc<dyn Any + Send + Sync>>,
}

impl Case {
    /// The case that a probe takes as these bytes.
    pub fn new(bytes: &[u8]) -> Self {
        Self { blob: Blob(bytes.into()), source: None }
    }

    /// The same with what they were made from, where they cannot be turned back into that.
    pub fn made_from(source: impl Any + Send + Sync, bytes: &[u8]) -> Self {
        Self { source: Some(Arc::new(source)), ..Self::new(bytes) }
    }

    /// As a probe takes it.
    pub fn bytes(&self) -> &[u8] {
        &self.blob.0
    }

    /// What [`made_from`](Self::made_from) was given.
    pub fn source<T: Any>(&self) -> Option<&T> {
        self.source.as_ref()?.downcast_ref()
    }
}

impl Hash for Case {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.blob.hash(hasher);
    }
}

/// What it means that the candidate's result stands, though the base's is another.
pub enum Differing {
    /// The base was wrong.
    Corrects,
    /// The author means it. With the words for the headline.
    Accepted(&'static str),
    /// Only the base panics. With the title and the text of an exhibit.
    Mends([String; 2]),
}

/// One kind of work on which speed is compared.
pub struct Workload {
    /// As a report calls it.
    pub name: String,
    /// What the probe runs it on.
    pub offer: &'static str,
    /// Makes a case that is about so many times as much work as the least, and says how many of
    /// the user's cases it holds.
    pub input: Box<dyn Fn(usize) -> (Case, usize)>,
}

/// A source of cases for one thing that a probe offers. A *file* is some cases that one solver
/// meets in order.
pub trait Subject: Send + Sync {
    /// As the probe offers it.
    fn offer(&self) -> &'static str;

    /// Whether a case can leave something behind for the next.
    fn has_state(&self) -> bool {
        true
    }

    /// Whether it is someone else's function, of which nothing is known. A case may then be too much
    /// for any version, so those that the base does not survive are left out. And it may have effects,
    /// so no condition in it is ever tilted.
    fn is_foreign(&self) -> bool {
        false
    }

    /// As a report calls it.
    fn name(&self) -> &str {
        self.offer()
    }

    /// A search that is counted in cases tries one in so many, since each is that slow.
    fn scarcity(&self) -> usize {
        1
    }

    /// The author's own files.
    fn own(&self) -> &[Vec<Case>];

    /// The other files that are tried before any is bred.
    fn starts(&self, seed: u64) -> Vec<Vec<Case>>;

    /// Ordinary cases, always the same. No case counts as slow that takes less time than these.
    fn typical(&self) -> Vec<Case>;

    /// What speed is compared on. `known` are cases that the search kept, and that the base soon answers.
    fn workloads(&self, known: Vec<Case>) -> Vec<Workload>;

    /// A case from nothing.
    fn fresh(&self, dice: &mut Dice<'_>) -> Case;

    /// The same, but one that costs next to nothing.
    fn tiny(&self, dice: &mut Dice<'_>) -> Case;

    /// A case that is much like this one, which gave this answer.
    fn vary(&self, dice: &mut Dice<'_>, case: &Case, answer: &Answer) -> Option<Case>;

    /// A case on which one of these comparisons, which ran on this one, may go the other way.
    fn aimed(&self, _: &mut Dice<'_>, _: &Case, _sides: &[[i128; 2]]) -> Option<Case> {
        None
    }

    /// A case that is as near to this one as can be.
    fn twin(&self, dice: &mut Dice<'_>, case: &Case) -> Option<Case>;

    /// A case with parts of both.
    fn cross(&self, dice: &mut Dice<'_>, one: &Case, other: &Case) -> Option<Case>;

    /// What is wrong with the last of the readings, which is of this case. It is asked only if the
    /// base gave another answer, or none.
    fn settle(&self, case: &Case, base: Option<&Answer>, readings: &[Reading]) -> Option<Failure>;

    /// What it means that the results differed on some cases, and the candidate's stood.
    fn differing(&self) -> Differing {
        Differing::Corrects
    }

    /// An error if a failure on this file would mean nothing.
    fn vouch(&self, _file: &[Case]) -> Result<()> {
        Ok(())
    }

    /// The file as a report shows it.
    fn text(&self, file: &[Case]) -> String;

    /// Shrinks a file that has failed. `None` if it does not fail again.
    fn finding(
        &self,
        file: Vec<Case>,
        failure: Failure,
        retrial: &dyn Retrial<Case>,
    ) -> Option<Finding>;
}

/// What a case counts towards a budget, where its work is not known.
pub(crate) fn volume(case: &Case) -> usize {
    2000 + case.bytes().len()
}

/// A count of at most `bits` bits. Each width is as likely as any other, and half of the counts are
/// next to a power of two, where counters wrap and buffers fill.
pub fn amount(dice: &mut Dice<'_>, bits: usize) -> usize {
    let power = 1_usize << dice.below(bits + 1);
    if dice.chance(50) { power + 1 - dice.below(3) } else { 1 + dice.below(power) }
}
