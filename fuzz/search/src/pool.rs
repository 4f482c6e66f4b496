//! Keeps the cases that show rare features or cost the most, and breeds from them.

use std::sync::Arc;

use crate::{Dice, Domain};

/// Of 100 bred cases, those that have two parents.
const CROSSED_PERCENT: usize = 5;
/// Of 100 parents, those chosen for being costly: where cost is not the aim, and where it is.
const COSTLIEST_PERCENT: [usize; 2] = [2, 60];

/// A parent is the best of this many drawn at random.
const BEST_OF: [usize; 4] = [2, 6, 16, 48];

struct Kept<D: Domain> {
    case: D::Case,
    notes: D::Notes,
    _counted: Arc<()>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    sightings: u32,
    /// That of the feature's holder.
    cost: u32,
}

/// For each feature seen, how often, and one case that shows it. So its size has a limit.
pub struct Pool<D: Domain> {
    domain: D,
    /// The features seen, in the order of their discovery.
    known: Vec<usize>,
    main: Vec<usize>,
    records: Vec<Record>,
    holders: Vec<Option<Arc<Kept<D>>>>,
    /// Each kept case holds a clone, which counts them.
    count: Arc<()>,
}

impl<D: Domain + Default> Default for Pool<D> {
    fn default() -> Self {
        Self::new(D::default())
    }
}

impl<D: Domain> Pool<D> {
    /// An empty pool.
    pub fn new(domain: D) -> Self {
        Self {
            domain,
            known: Vec::new(),
            main: Vec::new(),
            records: vec![Record::default(); D::FEATURES],
            holders: vec![None; D::FEATURES],
            count: Arc::default(),
        }
    }

    /// The domain that it was made with.
    pub fn domain(&self) -> &D {
        &self.domain
    }

    /// The features seen, in the order of their discovery.
    pub fn features(&self) -> &[usize] {
        &self.known
    }

    /// How many different cases it holds.
    pub fn cases(&self) -> usize {
        Arc::strong_count(&self.count) - 1
    }

    /// The case that it holds for a feature.
    pub fn holder(&self, feature: usize) -> Option<(&D::Case, &D::Notes)> {
        self.holders.get(feature)?.as_deref().map(|kept| (&kept.case, &kept.notes))
    }

    /// Counts the case's features, and keeps it if it is the best yet for any of them.
    pub fn offer(&mut self, case: D::Case, notes: D::Notes) {
        let cost = self.domain.cost(&notes);
        let kept = Arc::new(Kept { case, notes, _counted: Arc::clone(&self.count) });
        self.domain.features(&kept.notes, |feature| {
            assert!(
                feature < D::FEATURES,
                "feature {feature} needs `Domain::FEATURES` to be above it"
            );
            let record = &mut self.records[feature];
            record.sightings = record.sightings.saturating_add(1);
            let is_better = if D::SEEKS_COST {
                cost > record.cost
            } else {
                // Now and then any case will do, so that the search drifts instead of circling.
                4 * u64::from(cost) < 3 * u64::from(record.cost)
                    || record.sightings.is_power_of_two()
            };
            if is_better {
                record.cost = cost;
                if self.holders[feature].replace(Arc::clone(&kept)).is_none() {
                    self.known.push(feature);
                    self.main.extend((feature < D::MAIN_FEATURES).then_some(feature));
                }
            }
        });
    }

    /// A new case to try: mostly a variation on one that it holds.
    pub fn breed(&self, dice: &mut Dice<'_>) -> D::Case {
        if self.known.is_empty() || dice.chance(D::FRESH_PERCENT) {
            return self.domain.fresh(dice);
        }
        let (parent, notes) = self.pick(dice);
        let child = if dice.chance(CROSSED_PERCENT) {
            let (other, _) = self.pick(dice);
            self.domain.cross(dice, parent, other)
        } else {
            self.domain.vary(dice, parent, notes)
        };
        child.unwrap_or_else(|| self.domain.fresh(dice))
    }

    /// Breeds one case, learns from `trial` of it, and returns it. [`Search`](crate::Search) does
    /// the same on all cores.
    pub fn step(
        &mut self,
        dice: &mut Dice<'_>,
        trial: impl FnOnce(&D::Case) -> Option<D::Notes>,
    ) -> D::Case {
        let case = self.breed(dice);
        if let Some(notes) = trial(&case) {
            self.offer(case.clone(), notes);
        }
        case
    }

    /// Prefers the holders of rare features, and of those the cheap ones. Two kinds would starve
    /// that way, and get turns of their own: the holders of main features, and the costliest cases.
    fn pick(&self, dice: &mut Dice<'_>) -> (&D::Case, &D::Notes) {
        let aim = usize::from(D::SEEKS_COST);
        let (features, rank): (_, fn(u64, u64) -> u64) = if dice.chance(COSTLIEST_PERCENT[aim]) {
            (&self.known, |_, cost| u64::MAX - cost)
        } else if dice.chance(D::MAIN_PERCENT) && !self.main.is_empty() {
            (&self.main, |sightings, _| sightings)
        } else {
            (&self.known, |sightings, cost| sightings.saturating_mul(cost * cost))
        };
        let drawn = (0..dice.pick(&BEST_OF)).map(|_| dice.pick(features));
        let best = drawn.min_by_key(|&feature| {
            let Record { sightings, cost } = self.records[feature];
            rank(sightings.into(), cost.into())
        });
        best.and_then(|feature| self.holder(feature)).expect("a known feature has a holder")
    }
}
