//! Notices an engine that never returns. A thread cannot be killed, so all that can be done is
//! to say which case it is stuck on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use banrye_core::text;

use crate::Puzzle;
use crate::outcome::finding::{Finding, Kind};

static WATCHES: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

/// One thread's progress through one file of cases.
pub(crate) struct Watch {
    puzzle: &'static str,
    /// The file up to and including a case.
    input: Box<dyn Fn(usize) -> String + Send + Sync>,
    place: Mutex<Place>,
}

#[derive(Default)]
struct Place {
    engine: &'static str,
    case: usize,
    /// Set by the watchdog, which spares the workers a look at the clock.
    first_seen: Option<Instant>,
}

impl Watch {
    pub fn begin<P: Puzzle>(cases: &[P::Case]) -> Arc<Self> {
        let cases = cases.to_vec();
        let input = Box::new(move |case: usize| text::write(&cases[..=case]));
        let watch = Arc::new(Self { puzzle: P::NAME, input, place: Mutex::default() });
        let mut watches = lock(&WATCHES);
        watches.retain(|watch| watch.strong_count() > 0);
        watches.push(Arc::downgrade(&watch));
        watch
    }

    pub fn at(&self, engine: &'static str, case: usize) {
        *lock(&self.place) = Place { engine, case, first_seen: None };
    }
}

/// A finding for an engine that repeated calls have seen on one case for `limit`.
pub fn stalled(limit: Duration) -> Option<Finding> {
    lock(&WATCHES).iter().filter_map(Weak::upgrade).find_map(|watch| {
        let mut place = lock(&watch.place);
        (place.first_seen.get_or_insert_with(Instant::now).elapsed() > limit).then(|| Finding {
            puzzle: watch.puzzle.into(),
            kind: Kind::Hang.to_string(),
            bug: format!("{} hang", place.engine),
            summary: format!(
                "{} did not finish case {} within {limit:?}",
                place.engine,
                place.case + 1
            ),
            input: (watch.input)(place.case),
            expected: "an answer\n".into(),
            ..Finding::default()
        })
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
