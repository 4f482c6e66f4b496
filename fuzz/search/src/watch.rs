//! Shows the input on which a function ends the process, or never ends. Neither can be caught, so a
//! second thread keeps watch, and decodes a copy of the input for itself.

use std::cell::RefCell;
use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use banrye_runtime::deaths;

const TICK: Duration = Duration::from_millis(20);
/// Besides its patience, the fast function gets this many times as long as the plain one took.
const MOST_TIMES_SLOWER: u32 = 100;
/// The exit code of a failed test.
const FAILED: i32 = 101;

#[derive(Default)]
struct Shared {
    bytes: Mutex<Vec<u8>>,
    /// Four for each input, and 1 while the plain function runs, or 2 while the fast one does.
    progress: AtomicU64,
    is_dying: AtomicBool,
    is_over: AtomicBool,
}

thread_local! {
    static WATCHED: RefCell<Option<Arc<Shared>>> = const { RefCell::new(None) };
}

/// Watches this thread until it is dropped.
pub struct Watch {
    shared: Arc<Shared>,
    /// That of a comparison which this one runs inside.
    outer: Option<Arc<Shared>>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    /// `show` gives the text of an input's bytes.
    pub fn begin(seed: u64, patience: Duration, show: fn(&[u8]) -> Option<String>) -> Self {
        deaths::before_dying(wait_to_be_shown);
        let shared = Arc::<Shared>::default();
        let (its, outer) = (Arc::clone(&shared), WATCHED.replace(Some(Arc::clone(&shared))));
        let thread = thread::Builder::new().spawn(move || its.watch(seed, patience, show)).ok();
        Self { shared, outer, thread }
    }

    /// Where the bytes of the next input belong.
    #[inline]
    pub fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.shared.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the plain function, 0, and then the fast one, 1.
    #[inline]
    pub fn both<A>(&self, mut run: impl FnMut(usize) -> A) -> [A; 2] {
        let (progress, before) = (&self.shared.progress, self.shared.progress.load(Relaxed));
        progress.store(before + 1, Relaxed);
        let plain = run(0);
        progress.store(before + 2, Relaxed);
        let answers = [plain, run(1)];
        progress.store(before + 4, Relaxed);
        answers
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHED.set(self.outer.take());
        self.shared.is_over.store(true, Relaxed);
        self.thread.iter().for_each(|it| it.thread().unpark());
    }
}

/// Runs on a thread that has met a deadly signal.
fn wait_to_be_shown() {
    let shared = WATCHED.try_with(|it| it.try_borrow().ok()?.clone()).ok().flatten();
    if let Some(shared) = shared.filter(|it| it.progress.load(Relaxed) % 4 != 0) {
        shared.is_dying.store(true, Relaxed);
        (0..100).take_while(|_| !shared.is_over.load(Relaxed)).for_each(|_| thread::sleep(TICK));
    }
}

impl Shared {
    /// Counting ticks, and not reading the clock, leaves out any time that the process was suspended.
    fn watch(&self, seed: u64, patience: Duration, show: fn(&[u8]) -> Option<String>) {
        let (mut seen, mut stuck_for, mut plains) = (0, Duration::ZERO, Duration::ZERO);
        while !self.is_over.load(Relaxed) {
            thread::park_timeout(TICK);
            let now = self.progress.load(Relaxed);
            if now != seen {
                plains = if now == seen + 1 && now % 4 == 2 { stuck_for } else { Duration::ZERO };
                (seen, stuck_for) = (now, Duration::ZERO);
            }
            stuck_for += TICK;
            let tell = |what: &str| {
                let input = show(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
                    .unwrap_or_default();
                let side = if now % 4 == 1 { "plain" } else { "fast" };
                // `eprintln!` would go to the test harness, which is not going to print it.
                _ = writeln!(
                    std::io::stderr(),
                    "\nwith seed {seed}, {side} {what}\ninput (it may not be the smallest): {input}"
                );
            };
            if self.is_dying.load(Relaxed) {
                tell("ends the process");
                self.is_over.store(true, Relaxed);
            } else if now % 4 == 2
                && stuck_for > patience.saturating_add(plains * MOST_TIMES_SLOWER)
            {
                tell(&format!("does not finish within {patience:?}"));
                std::process::exit(FAILED);
            } else if now % 4 == 1 && stuck_for > patience && stuck_for - TICK <= patience {
                tell(&format!("is still running after {patience:?}"));
            }
        }
    }
}
