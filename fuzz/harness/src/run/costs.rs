//! The search for the cases that cost the most. The caller does the timing.

use std::marker::PhantomData;

use banrye_search::{Budget, Search};
use rayon::prelude::*;

use crate::generate::budget::{COST_BATCH, COST_LEADERS};
use crate::generate::costly::{Costly, Notes};
use crate::{Breeding, Engines, File, Reading};

/// Breeds cases from the costliest so far, a [`round`](Self::round) at a time.
pub struct CostSearch<'s, P: Breeding> {
    search: [Search<'s, Costly<P>>; 1],
    /// Those that are still to be timed before any is bred.
    starts: &'s [P::Case],
    /// The cases with the highest costs, and those with the highest ratios.
    leaders: [Vec<(f64, P::Case)>; 2],
    tried: u64,
}

impl<'s, P: Engines + Breeding> CostSearch<'s, P> {
    /// `starts` are timed first, and do not count against the budget's cases.
    pub fn new(starts: &'s [P::Case], seed: u64, budget: Budget<'s>) -> Self {
        let search = [Search::new(Costly(PhantomData), seed, 0, budget)];
        Self { search, starts, leaders: Default::default(), tried: 0 }
    }

    /// Times a batch on each core. False once the budget is spent.
    /// `time` may leave out a whole batch.
    pub fn round<E: Send>(
        &mut self,
        time: impl Fn(&[P::Case]) -> Result<Vec<Reading>, E> + Sync,
    ) -> Result<bool, E> {
        let trial = |_: u64, cases: &[P::Case]| {
            let timed = time(cases).map(|it| cases.iter().cloned().zip(it).collect::<Vec<_>>());
            let notes = timed.iter().flatten().map(|(case, it)| Some(Notes::of(case, *it)));
            (notes.collect::<Vec<_>>(), timed)
        };
        let cores = rayon::current_num_threads();
        let starts = self.starts.split_off(..self.starts.len().min(cores * COST_BATCH));
        // However short the time, there is a result.
        let has_time = self.tried == 0 || !self.search[0].budget.is_over();
        let batches = match starts.filter(|it| !it.is_empty() && has_time) {
            Some(starts) => {
                let (notes, batches): (Vec<_>, Vec<_>) =
                    starts.par_chunks(COST_BATCH).map(|cases| trial(0, cases)).unzip();
                for (cases, notes) in starts.chunks(COST_BATCH).zip(notes) {
                    let noted = cases.iter().cloned().zip(notes.into_iter().flatten());
                    noted.for_each(|(case, notes)| self.search[0].pool.offer(case, notes));
                }
                Some(batches)
            }
            None => Search::round(&mut self.search, (cores as u64, COST_BATCH as u64), trial),
        };
        let Some(batches) = batches else { return Ok(false) };
        for batch in batches {
            batch?.into_iter().for_each(|(case, reading)| self.rank(&case, reading));
        }
        Ok(true)
    }

    fn rank(&mut self, case: &P::Case, reading: Reading) {
        self.tried += 1;
        for (leaders, value) in self.leaders.iter_mut().zip([reading.cost, reading.ratio]) {
            let place = leaders.partition_point(|&(higher, _)| higher >= value);
            if place < COST_LEADERS && leaders.iter().all(|(_, other)| other != case) {
                leaders.insert(place, (value, case.clone()));
                leaders.truncate(COST_LEADERS);
            }
        }
    }

    /// How many cases have been timed.
    pub fn tried(&self) -> u64 {
        self.tried
    }

    /// The highest [`Reading::cost`] among the present leaders, or 0 if there are none.
    pub fn highest_cost(&self) -> f64 {
        self.leaders[0].first().map_or(0.0, |&(cost, _)| cost)
    }

    /// The leaders since the last call, costliest first. Noise may be all that made them so.
    pub fn take_leaders(&mut self) -> File<P> {
        std::mem::take(&mut self.leaders).into_iter().flatten().map(|(_, case)| case).collect()
    }
}
