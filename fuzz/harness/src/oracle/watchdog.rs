//! Notices an engine that never returns, or that a signal stops. Its thread is lost, so all that
//! can be done here is to say which case it was on.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_report::{Context, Error, Finding, Kind, Result};

use crate::{Engine, Role, Rules, STACK};

static WATCHES: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

thread_local! {
    static CURRENT: RefCell<Weak<Watch>> = const { RefCell::new(Weak::new()) };
}

/// One thread's progress through one file of cases.
pub(crate) struct Watch {
    puzzle: &'static str,
    /// The file up to and including a case.
    input: Box<dyn Fn(usize) -> String + Send + Sync>,
    place: Mutex<Place>,
    has_died: AtomicBool,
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
    pub fn begin<P: Rules>(cases: &[P::Case]) -> Arc<Self> {
        let cases = cases.to_vec();
        Self::on::<P>(move |case| text::write(&cases[..=case]))
    }

    pub fn on<P: Rules>(input: impl Fn(usize) -> String + Send + Sync + 'static) -> Arc<Self> {
        let (input, (place, has_died)) = (Box::new(input), Default::default());
        let watch = Arc::new(Self { puzzle: P::NAME, input, place, has_died });
        CURRENT.set(Arc::downgrade(&watch));
        let mut watches = lock(&WATCHES);
        watches.retain(|watch| watch.strong_count() > 0);
        watches.push(Arc::downgrade(&watch));
        watch
    }

    pub fn at<P: Rules>(&self, engine: &Engine<P>, case: usize) {
        *lock(&self.place) = Place {
            engine: engine.name,
            is_core: engine.role == Role::Core,
            case,
            ..Place::default()
        };
    }
}

/// For a signal handler: marks the engine that this thread is running as dead.
/// False if it runs none.
pub fn note_death() -> bool {
    let watch = CURRENT.try_with(|watch| watch.try_borrow().ok()?.upgrade()).ok().flatten();
    watch.inspect(|watch| watch.has_died.store(true, Ordering::Relaxed)).is_some()
}

/// An engine that died or hung, and so cost a thread.
pub struct LostEngine {
    /// Its name.
    pub engine: &'static str,
    /// The file that it was on, not yet shrunk.
    pub finding: Finding,
}

/// Runs work on a thread with the stack that engines are promised. `hear` gets each thing that it
/// sends, or `None` now and then, and ends the wait by returning false.
pub fn follow<T: Send + 'static>(
    work: impl FnOnce(Sender<T>) + Send + 'static,
    mut hear: impl FnMut(Option<T>) -> bool,
) -> Result<Option<LostEngine>> {
    let (sender, receiver) = mpsc::channel();
    let worker = std::thread::Builder::new().stack_size(STACK).spawn(move || work(sender));
    let worker = worker.or_inconclusive("start a thread")?;
    loop {
        let news = receiver.recv_timeout(Duration::from_millis(200));
        if matches!(news, Err(RecvTimeoutError::Disconnected)) {
            let ending = worker.join().map(|()| None);
            return ending.map_err(|_| Error::Inconclusive("the harness itself panicked".into()));
        }
        let goes_on = hear(news.ok());
        // Brute force takes a few seconds on a full-size snake, and the core a millisecond at most.
        let lost = stalled(|is_core| Duration::from_secs(if is_core { 10 } else { 45 }));
        if lost.is_some() || !goes_on {
            return Ok(lost);
        }
    }
}

/// An engine that has died, or that repeated calls have seen on one case for too long. `limit` is
/// told whether the engine is the core.
pub fn stalled(limit: impl Fn(bool) -> Duration) -> Option<LostEngine> {
    let mut watches = lock(&WATCHES);
    let (index, lost) = watches.iter().enumerate().find_map(|(index, watch)| {
        let watch = watch.upgrade()?;
        let mut place = lock(&watch.place);
        let (limit, gap) = (
            limit(place.is_core),
            place.last_seen.replace(Instant::now()).map(|seen| seen.elapsed()),
        );
        // A long gap between two looks may mean that the whole process was suspended.
        place.stuck_for += gap.unwrap_or_default().min(limit / 2);
        let (kind, what) = match watch.has_died.load(Ordering::Relaxed) {
            true => (Kind::Crash, "died".into()),
            false if place.stuck_for > limit => (Kind::Hang, format!("took over {limit:?}")),
            false => return None,
        };
        let finding = Finding {
            puzzle: watch.puzzle.into(),
            kind: kind.to_string(),
            bug: format!("{} {kind}", place.engine),
            summary: format!("{} {what} on case {}", place.engine, place.case + 1),
            input: (watch.input)(place.case),
            expected: "an answer\n".into(),
            ..Finding::default()
        };
        Some((index, LostEngine { engine: place.engine, finding }))
    })?;
    watches.remove(index);
    Some(lost)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
