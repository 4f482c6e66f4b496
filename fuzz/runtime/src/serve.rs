//! Answers the gate's requests, and ends the process if a case hangs or takes all the memory.

use std::io::{self, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::protocol::{
    Answer, BLOATED, Case, GREETING, Reading, Reply, Request, STUCK, Trace, receive, send,
};
use crate::{CountingAllocator as Heap, deaths, edges, sites};

const MOST_MEMORY: usize = 1 << 30;
const TICK: Duration = Duration::from_millis(10);

/// Answers one file's cases in turn. It calls its second argument when the work to be timed is done.
pub type Solver = Box<dyn FnMut(&[u8], &mut dyn FnMut()) -> Answer>;

/// One thing that a build can run.
pub struct Offer {
    /// What is tested.
    pub subject: &'static str,
    /// Which of its implementations. The subject's last offer is the one that users get.
    pub back_end: &'static str,
    /// Makes a solver with no state from earlier cases.
    pub start: Box<dyn Fn() -> Solver + Sync>,
}

/// The number of the case that is being solved, or 0 between files.
static PROGRESS: AtomicU64 = AtomicU64::new(0);
static CASES: AtomicU64 = AtomicU64::new(0);

/// Serves requests until standard input ends.
pub fn serve(offers: &[Offer]) -> io::Result<()> {
    writeln!(io::stdout(), "\n{GREETING}")?;
    let names = |offer: &Offer| (offer.subject.to_owned(), offer.back_end.to_owned());
    send(&mut io::stdout(), &offers.iter().map(names).collect::<Vec<_>>())?;
    while let Ok(Request { subject, back_end, stack, patience_ms, files }) =
        receive(&mut io::stdin().lock())
    {
        let mut its = offers.iter().filter(|offer| offer.subject == subject);
        let offer = its.clone().find(|offer| offer.back_end == back_end).or(its.next_back());
        let offer = offer.ok_or(io::ErrorKind::NotFound)?;
        let (sender, end) = mpsc::channel();
        let work = move || {
            deaths::trace();
            let answered = files.into_iter().try_for_each(|(cases, tilt)| {
                sites::tilt(tilt);
                send(&mut io::stdout(), &run(offer, &cases))
            });
            sender.send(answered)
        };
        std::thread::scope(|scope| {
            std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, work)?;
            watch(&end, Duration::from_millis(patience_ms))
        })?;
    }
    Ok(())
}

/// Counting ticks, and not reading the clock, leaves out any time that the process was suspended.
fn watch(end: &mpsc::Receiver<io::Result<()>>, patience: Duration) -> io::Result<()> {
    let (mut seen, mut stuck_for) = (0, Duration::ZERO);
    loop {
        match end.recv_timeout(TICK) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => std::process::exit(101),
            Err(RecvTimeoutError::Timeout) => stuck_for += TICK,
        }
        if memory_stats::memory_stats().is_some_and(|it| it.physical_mem > MOST_MEMORY) {
            std::process::exit(BLOATED);
        } else if std::mem::replace(&mut seen, PROGRESS.load(Relaxed)) != seen || seen == 0 {
            stuck_for = Duration::ZERO;
        } else if stuck_for >= patience {
            std::process::exit(STUCK);
        }
    }
}

fn run(offer: &Offer, cases: &[Case]) -> Reply {
    let trace = || Trace { edges: edges::drain(), sites: sites::drain() };
    let tick = || PROGRESS.store(CASES.fetch_add(1, Relaxed) + 1, Relaxed);
    // What ran before belongs to no file.
    trace();
    tick();
    let (mut solver, mut reply, mut kept) = ((offer.start)(), Reply::default(), 0);
    for (case, number) in cases.iter().zip(1..) {
        if number == cases.len() && number > 1 {
            reply.earlier = trace();
        }
        tick();
        Heap.reset_peak_usage();
        let (others, started) = (Heap.current_usage() as i64 - kept, Instant::now());
        let (mut nanoseconds, mut peak) = (0, 0);
        let answer = solver(&case.0, &mut || {
            (nanoseconds, peak) =
                (started.elapsed().as_nanos() as u64, Heap.peak_usage() as i64 - others);
        });
        let answers_own = answer.result.capacity() + answer.detail.capacity() * size_of::<i64>();
        kept = Heap.current_usage() as i64 - others - answers_own as i64;
        reply.readings.push(Reading { answer, nanoseconds, peak, kept });
    }
    drop(solver);
    PROGRESS.store(0, Relaxed);
    Reply { last: trace(), flips: sites::tilt(None), ..reply }
}
