//! Breeds and tries cases on all cores.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::{Dice, Domain, Pool};

/// When to stop: at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'b> {
    /// After so many cases.
    pub cases: u64,
    /// At this moment.
    pub deadline: Option<Instant>,
    /// When this is set, as by Ctrl-C.
    pub stop: Option<&'b AtomicBool>,
}

impl<'b> Budget<'b> {
    /// Any number of cases, for this long from now.
    pub fn lasting(time: Duration, stop: Option<&'b AtomicBool>) -> Self {
        Self { cases: u64::MAX, deadline: Instant::now().checked_add(time), stop }
    }

    /// Whether the time is up, or the flag is set.
    pub fn is_over(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// One pool, and how far its search has come.
pub struct Search<'b, D: Domain> {
    /// What it has learnt.
    pub pool: Pool<D>,
    /// When it ends.
    pub budget: Budget<'b>,
    seed: u64,
    line: u64,
    done: u64,
}

impl<'b, D: Domain> Search<'b, D> {
    /// The searches of one seed differ by their `line`. None uses a stream of [`Dice`] below 2⁴⁰.
    pub fn new(domain: D, seed: u64, line: u64, budget: Budget<'b>) -> Self {
        Self { pool: Pool::new(domain), budget, seed, line, done: 0 }
    }

    /// How many cases it has tried.
    pub fn done(&self) -> u64 {
        self.done
    }
}

impl<D: Domain<Case: Send + Sync, Notes: Send + Sync> + Send + Sync> Search<'_, D> {
    /// Has each search breed `batches` batches of `size` cases, and learn from them. `trial` gets
    /// a batch's number and cases, and gives notes on the cases in order, and a result. Returns the
    /// results, or `None` once every budget is spent.
    ///
    /// The batches are bred from the pools as they were before the round, and the pools learn from
    /// them in order. So the cases do not depend on the number of threads, nor on the other searches.
    pub fn round<R: Send>(
        searches: &mut [Self],
        (batches, size): (u64, u64),
        trial: impl Fn(u64, &[D::Case]) -> (Vec<Option<D::Notes>>, R) + Sync,
    ) -> Option<Vec<R>> {
        let mut plan = Vec::new();
        for (index, search) in searches.iter().enumerate().filter(|(_, it)| !it.budget.is_over()) {
            let end = search.budget.cases.min(search.done + batches * size);
            let firsts = (search.done..end).step_by(size as usize);
            plan.extend(firsts.map(|first| (index, first / size, size.min(end - first))));
        }
        let try_batch = |&(index, number, length): &(usize, u64, u64)| {
            let search = &searches[index];
            let dice = &mut Dice::seeded(search.seed, (search.line + 1) << 40 | number);
            let cases: Vec<D::Case> = (0..length).map(|_| search.pool.breed(dice)).collect();
            let (notes, result) = trial(number, &cases);
            (cases.into_iter().zip(notes), result)
        };
        let (tried, results): (Vec<_>, Vec<R>) =
            plan.par_iter().with_max_len(1).map(try_batch).unzip();

        let mut lessons: Vec<Vec<_>> = searches.iter().map(|_| Vec::new()).collect();
        for (&(index, _, length), batch) in plan.iter().zip(tried) {
            searches[index].done += length;
            lessons[index].extend(batch.filter_map(|(case, notes)| Some((case, notes?))));
        }
        searches.par_iter_mut().zip(lessons).for_each(|(search, lessons)| {
            lessons.into_iter().for_each(|(case, notes)| search.pool.offer(case, notes));
        });
        (!results.is_empty()).then_some(results)
    }
}
