//! The domain of any `Arbitrary` type. [`compare`](crate::compare) and the gate share it.
//!
//! Random bytes would make short lists of unrelated numbers. So the type is studied first. A wrong
//! guess does no harm, since any bytes make a valid input or none.
//!
//! | File | Job |
//! |---|---|
//! | `draft`, `number` | An input, as a tree of numbers |
//! | `survey`, `tokens`, `layout` | Find out which bytes the type reads as what |
//! | `compose`, `values`, `characters`, `words` | Make new inputs |
//! | `edit` | Varies one |
//! | `simplify`, `minimize` | Shrink one |
//! | `imitate` | Finds the draft of a given value |

mod characters;
mod compose;
mod draft;
mod edit;
mod imitate;
mod layout;
mod minimize;
mod number;
mod simplify;
mod survey;
mod tokens;
mod values;
mod words;

use std::fmt::Debug;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};
use banrye_runtime::guard;

use self::compose::Composer;
pub use self::draft::Draft;
pub(crate) use self::draft::{GIVEN, Row};
pub(crate) use self::edit::renumber;
use self::layout::Layout;
pub(crate) use self::number::{Form, Kind};
pub(crate) use self::survey::{Place, Sight, Surveyor};
pub use self::words::Word;
use crate::{Dice, Domain, Step};

/// The usual limit on the length of a new sequence.
pub const ROOM: usize = 4200;

/// Makes, varies and shrinks the inputs of one type.
pub struct Inputs {
    layout: Arc<Layout>,
    /// Constants to try, in groups that are each as likely as any other.
    pub words: Vec<Vec<Word>>,
}

/// `None` if the type refuses the bytes, or panics on them.
pub(crate) fn decode<I: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> Option<I> {
    guard(|| I::arbitrary(&mut Unstructured::new(bytes)).ok()).ok()?
}

pub(crate) fn show<I: for<'a> Arbitrary<'a> + Debug>(bytes: &[u8]) -> Option<String> {
    decode::<I>(bytes).map(|input| format!("{input:?}"))
}

impl Inputs {
    pub(crate) fn of<I: for<'a> Arbitrary<'a> + Debug>() -> Self {
        let surveyor = Surveyor::of::<I>();
        Self::surveyed_by(move |place| surveyor.sight(place))
    }

    pub(crate) fn surveyed_by(survey: impl Fn(&Place) -> Sight + Send + Sync + 'static) -> Self {
        Self { layout: Arc::new(Layout::new(survey)), words: Vec::new() }
    }

    /// The nearest draft to the value with this `Debug` text, and whether it is exact.
    pub(crate) fn imitate(&self, text: &str, show: fn(&[u8]) -> Option<String>) -> (Draft, bool) {
        imitate::imitate(&self.layout, text, &show)
    }

    /// A new input, with no sequence much longer than `room`.
    pub fn fresh_within(&self, dice: &mut Dice<'_>, room: usize) -> Draft {
        Composer::new(self, dice).value(&self.layout.root, Vec::new(), room)
    }

    /// The first parent after a few edits, which may borrow from all.
    pub fn varied_within(&self, dice: &mut Dice<'_>, parents: &[&Draft], room: usize) -> Draft {
        let (edits, mut composer) = (dice.pick(&[1, 1, 1, 2, 2, 4]), Composer::new(self, dice));
        parents.iter().rev().for_each(|parent| composer.remember(parent));
        let start = if matches!(parents[0], Draft::Row(Row::Given, _)) {
            self.layout.fitted(parents[0].clone())
        } else {
            parents[0].clone()
        };
        (0..edits).fold(start, |draft, _| composer.edit(&self.layout.root, draft, room))
    }

    /// The input changed so that a comparison of these two sides may go the other way.
    pub fn aimed(
        &self,
        dice: &mut Dice<'_>,
        draft: &Draft,
        [left, right]: [i128; 2],
    ) -> Option<Draft> {
        let nudge = dice.pick(&[0, 0, 0, -1, 1]);
        let ways = [[left, right.saturating_add(nudge)], [right, left.saturating_add(nudge)]];
        let first = dice.below(2);
        let aimed = edit::aim(dice, draft, ways[first])
            .or_else(|| edit::aim(dice, draft, ways[1 - first]))?;
        Some(self.layout.fitted(aimed))
    }
}

impl Domain for Inputs {
    type Case = Draft;
    type Notes = ();

    fn fresh(&self, dice: &mut Dice<'_>) -> Draft {
        self.fresh_within(dice, ROOM)
    }

    fn simplify(&self, draft: &Draft) -> Vec<Step<Draft>> {
        simplify::steps(&self.layout, draft)
    }

    fn size(&self, draft: &Draft) -> usize {
        draft.size()
    }
}
