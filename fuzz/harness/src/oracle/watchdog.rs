//! Notices an engine that never returns. A thread cannot be killed, so all that can be done is
//! to say which case it is stuck on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use banrye_core::text;

use crate::Puzzle;
use crate::outcome::finding::{Finding, Kind};
use crate::puzzle::engine::{Engine, Role};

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
    is_core: bool,
    case: usize,
    /// Set by the watchdog, which spares the workers a look at the clock.
    last_seen: Option<Instant>,
    stuck_for: Duration,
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

    pub fn at<P: Puzzle>(&self, engine: &Engine<P>, case: usize) {
        *lock(&self.place) = Place {
            engine: engine.name,
            is_core: engine.role == Role::Core,
            case,
            ..Place::default()
        };
    }
}

/// A finding for an engine that has been on one case for far longer than any honest one.
pub(crate) fn hung() -> Option<Finding> {
    // Brute force takes a few seconds on a full-size snake, and the core a millisecond at most.
    stalled_beyond(|place| Duration::from_secs(if place.is_core { 10 } else { 45 }))
}

/// A finding for an engine that repeated calls have seen on one case for `limit`.
pub fn stalled(limit: Duration) -> Option<Finding> {
    stalled_beyond(|_| limit)
}

fn stalled_beyond(limit: impl Fn(&Place) -> Duration) -> Option<Finding> {
    lock(&WATCHES).iter().filter_map(Weak::upgrade).find_map(|watch| {
        let mut place = lock(&watch.place);
        let (limit, gap) =
            (limit(&place), place.last_seen.replace(Instant::now()).map(|seen| seen.elapsed()));
        // A long gap between two looks may mean that the whole process was suspended.
        place.stuck_for += gap.unwrap_or_default().min(limit / 2);
        (place.stuck_for > limit).then(|| Finding {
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
