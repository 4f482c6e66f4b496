//! Makes a failing draft as simple as it can be, and finds out whether that may be called minimal.
//!
//! Shrinking ends at a draft that no one step improves, and where that is depends on the start. So it
//! is done again, from other failing inputs and from variations on the best.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::Inputs;
use super::draft::{Draft, Row};
use super::number::Form;
use crate::{Dice, shrink};

/// For the first descent, and for all others.
const TIME: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(5)];
/// What the later ones may try, besides a few times what the first did. A draft counts its size and 30.
const WORK: usize = 3_000_000;
/// So many other inputs that shrink to one as simple end the search.
const ENOUGH_AGREEING: usize = 2;
/// Up to this size, that takes numbers as low, and not only as few of them.
const TINY: usize = 8;
/// A draft of this size counts as minimal if no other input was found to fail at all.
const SMALL: usize = 48;

impl Inputs {
    /// `first_failing` says which of up to `group` drafts still fails. Returns whether the draft is
    /// minimal: nothing simpler was found, and other failing inputs shrink to one as simple.
    pub fn minimize(
        &self,
        best: &mut Draft,
        group: usize,
        should_stop: &dyn Fn() -> bool,
        first_failing: &mut dyn FnMut(&[Draft]) -> Option<usize>,
    ) -> bool {
        let (spent, deadline) = (Cell::new(0), Cell::new(Instant::now() + TIME[0]));
        let is_over = || should_stop() || Instant::now() > deadline.get();
        let mut first_failing = |drafts: &[Draft]| {
            spent.set(spent.get() + drafts.iter().map(|it| 30 + it.size()).sum::<usize>());
            first_failing(drafts)
        };
        if matches!(best, Draft::Row(Row::Given, _))
            || !shrink(self, best, group, is_over, &mut first_failing)
        {
            return false;
        }
        deadline.set(Instant::now() + TIME[1]);
        let (dice, budget) = (&mut Dice::seeded(1, 1), WORK + 4 * spent.get());
        // What has gone to new inputs and to variations, and how the new ones that failed have ended.
        let (mut shares, mut agreeing, mut others) = ([0; 2], 0, 0);
        while agreeing < ENOUGH_AGREEING && shares[0] + shares[1] < budget && !is_over() {
            let (is_new, before, room) =
                (shares[0] <= 3 * shares[1], spent.get(), 8 + 2 * best.size());
            let draw = |_| {
                if is_new {
                    self.fresh_within(dice, room)
                } else {
                    self.varied_within(dice, &[best], room)
                }
            };
            let mut drafts = Vec::from_iter((0..group).map(draw));
            if let Some(mut other) = first_failing(&drafts).map(|index| drafts.swap_remove(index)) {
                shrink(self, &mut other, group, is_over, &mut first_failing);
                let (ours, theirs) = (best.complexity(), other.complexity());
                if theirs < ours {
                    *best = other;
                }
                let is_alike = theirs == ours || theirs.0 == ours.0 && ours.0 > TINY;
                agreeing = if is_alike {
                    agreeing + usize::from(is_new)
                } else if theirs < ours {
                    0
                } else {
                    agreeing
                };
                others += usize::from(is_new);
            }
            shares[usize::from(!is_new)] += spent.get() - before;
        }
        let mut is_understood = true;
        best.walk(&mut Vec::new(), &mut |_, part| {
            is_understood &= part.kind().is_none_or(|it| it.form != Form::Opaque)
        });
        is_understood && (agreeing > 0 || others == 0 && best.size() <= SMALL && !is_over())
    }
}
