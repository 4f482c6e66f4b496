//! Guided search: keeps the cases whose best plays show rare features, and varies them.

use std::sync::Arc;

use super::budget::{CROSSED_PERCENT, EXTREME_PERCENT, HARDEST_PERCENT, RAREST_OF};
use super::dice::Dice;
use super::features::{FEATURES, SINGLES};
use crate::oracle::optimum::Study;
use crate::{Puzzle, Standing};

/// A case with what is known of its best play.
struct Specimen<P: Puzzle> {
    case: P::Case,
    play: Vec<P::Move>,
    _counted: Arc<()>,
}

/// For each feature seen, how often, and one case that shows it. So its size has a limit.
pub struct Pool<P: Puzzle> {
    /// The features seen, in the order of their discovery.
    known: Vec<usize>,
    singles: Vec<usize>,
    records: Vec<Record>,
    holders: Vec<Option<Arc<Specimen<P>>>>,
    /// Each specimen holds a clone, which counts them.
    count: Arc<()>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    sightings: u32,
    /// That of the feature's holder.
    effort: u32,
}

impl<P: Puzzle> Default for Pool<P> {
    fn default() -> Self {
        Self {
            known: Vec::new(),
            singles: Vec::new(),
            records: vec![Record::default(); FEATURES],
            holders: vec![None; FEATURES],
            count: Arc::default(),
        }
    }
}

impl<P: Puzzle> Pool<P> {
    pub fn features(&self) -> &[usize] {
        &self.known
    }

    /// How many different cases it holds.
    pub fn cases(&self) -> usize {
        Arc::strong_count(&self.count) - 1
    }

    pub fn offer(&mut self, case: P::Case, Study { play, profile, effort }: Study<P>) {
        let specimen = Arc::new(Specimen { case, play, _counted: Arc::clone(&self.count) });
        profile.for_each_feature(|feature| {
            let record = &mut self.records[feature];
            record.sightings = record.sightings.saturating_add(1);
            // A feature goes to a much cheaper case, and now and then to any, so that the search
            // drifts instead of circling.
            if 4 * effort < 3 * record.effort || record.sightings.is_power_of_two() {
                record.effort = effort;
                if self.holders[feature].replace(Arc::clone(&specimen)).is_none() {
                    self.known.push(feature);
                    self.singles.extend((feature < SINGLES).then_some(feature));
                }
            }
        });
    }

    /// A new case to try: mostly a variation on one with a rare feature.
    pub fn breed(&self, dice: &mut Dice<'_>) -> P::Case {
        self.breed_from(dice, P::composed)
    }

    /// The same, with `fresh` to make the cases that have no parent.
    pub(crate) fn breed_from(
        &self,
        dice: &mut Dice<'_>,
        fresh: fn(&mut Dice<'_>) -> P::Case,
    ) -> P::Case {
        if self.known.is_empty() || dice.chance(P::GUIDED.fresh_percent) {
            return fresh(dice);
        }
        let parent = self.pick(dice);
        let child = if dice.chance(CROSSED_PERCENT) {
            let other = self.pick(dice);
            P::crossed(dice, &parent.case, &other.case)
        } else {
            variation::<P>(dice, &parent.case, &parent.play)
        };
        child.unwrap_or_else(|| fresh(dice))
    }

    /// Prefers the holders of rare features, and of those the ones that are quick to check. Two
    /// kinds would starve that way, and get turns of their own: the extremes of single quantities,
    /// and the cases that take the most searching, where budgets and memos give out.
    fn pick(&self, dice: &mut Dice<'_>) -> &Specimen<P> {
        let (features, rank): (_, fn(u64, u64) -> u64) = if dice.chance(HARDEST_PERCENT) {
            (&self.known, |_, effort| u64::MAX - effort)
        } else if dice.chance(EXTREME_PERCENT) {
            (&self.singles, |sightings, _| sightings)
        } else {
            (&self.known, |sightings, effort| sightings * effort * effort)
        };
        let drawn = (0..dice.pick(&RAREST_OF)).map(|_| dice.pick(features));
        let best = drawn.min_by_key(|&feature| {
            let Record { sightings, effort } = self.records[feature];
            rank(sightings.into(), effort.into())
        });
        best.and_then(|feature| self.holders[feature].as_deref())
            .expect("a known feature has a holder")
    }
}

/// A case that one of its puzzle's edits makes of this one, within the judge's limits.
pub fn variation<P: Puzzle>(
    dice: &mut Dice<'_>,
    case: &P::Case,
    play: &[P::Move],
) -> Option<P::Case> {
    /// Many edits do not apply to a given case.
    const ATTEMPTS: usize = 8;
    let mut varied = (0..ATTEMPTS).filter_map(|_| P::varied(dice, case, play));
    varied.find(|varied| varied != case && P::standing(varied) <= Standing::Corner)
}
