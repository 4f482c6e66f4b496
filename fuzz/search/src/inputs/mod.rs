//! The domain of any `Arbitrary` type.
//!
//! Random bytes would make short lists of unrelated numbers. So `layout` finds out by experiment
//! which bytes the type reads as lists and texts, `compose` fills those with what optimized code
//! gets wrong, and `simplify` shrinks the resulting `draft`. A wrong guess does no harm, since any
//! bytes make a valid input or none.

mod compose;
mod draft;
mod layout;
mod simplify;
mod values;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use arbitrary::Arbitrary;
pub use draft::Draft;
use layout::Layout;

use crate::{Dice, Domain, Step};

/// With `SEEKS_COST`, the search is for the costliest input.
pub struct Inputs<const SEEKS_COST: bool>(Layout);

/// What trying an input showed.
pub struct Notes {
    pub features: Vec<usize>,
    pub cost: u32,
}

const FEATURES: usize = 1 << 16;

pub fn feature(value: impl Hash) -> usize {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value) as usize % FEATURES
}

impl<const SEEKS_COST: bool> Inputs<SEEKS_COST> {
    pub fn of<T: for<'a> Arbitrary<'a>>() -> Self {
        Self(Layout::of::<T>())
    }
}

impl<const SEEKS_COST: bool> Domain for Inputs<SEEKS_COST> {
    type Case = Draft;
    type Notes = Notes;

    const FEATURES: usize = FEATURES;
    const SEEKS_COST: bool = SEEKS_COST;

    fn fresh(&self, dice: &mut Dice<'_>) -> Draft {
        compose::fresh(&self.0, dice)
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &Draft, _: &Notes) -> Option<Draft> {
        let mut child = parent.clone();
        (0..dice.pick(&[1, 1, 2, 4])).for_each(|_| values::edit(dice, &mut child));
        Some(child)
    }

    fn features(&self, notes: &Notes, visit: impl FnMut(usize)) {
        notes.features.iter().copied().for_each(visit);
    }

    fn cost(&self, notes: &Notes) -> u32 {
        notes.cost.max(1)
    }

    fn simplify(&self, draft: &Draft) -> Vec<Step<Draft>> {
        simplify::steps(draft)
    }

    fn size(&self, draft: &Draft) -> usize {
        draft.size()
    }
}
