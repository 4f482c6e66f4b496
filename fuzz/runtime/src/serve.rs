//! Answers the gate's requests, and ends the process if a case hangs or takes all the memory.

use std::io::{self, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::protocol::{
    Answer, BLOATED, Blob, GREETING, Reading, Reply, Request, STUCK, Trace, receive, send,
};
use crate::{deaths, edges, guard, heap, sites};

const MOST_MEMORY: usize = 1 << 30;
const TICK: Duration = Duration::from_millis(10);

/// Answers one file's cases in turn.
pub type Solver<'s> = Box<dyn FnMut(&[u8], &mut Meter) -> Answer + 's>;

/// Takes the reading of one case.
pub struct Meter {
    reading: Reading,
    /// The bytes on the heap that are not the solver's.
    others: isize,
}

impl Meter {
    /// Runs the part of a case that is timed and weighed.
    #[inline]
    pub fn measure<R>(&mut self, work: impl FnOnce() -> R) -> R {
        heap::PEAK.store(heap::BYTES.load(Relaxed), Relaxed);
        let started = Instant::now();
        let result = std::hint::black_box(work());
        self.reading.nanoseconds = started.elapsed().as_nanos() as u64;
        self.reading.peak = (heap::PEAK.load(Relaxed) - self.others) as i64;
        result
    }

    /// `None` if the work panics, which the reading then tells of.
    pub fn catch<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        guard(|| work(self))
            .map_err(|[place, message]| self.reading.panic = Some((place, message)))
            .ok()
    }
}

/// One thing that a build can run.
pub struct Offer<'o> {
    /// What is tested.
    pub subject: &'static str,
    /// Which of its implementations. The subject's last offer is the one that users get.
    pub back_end: &'static str,
    /// Makes a solver with no state from earlier cases.
    pub start: Box<dyn Fn() -> Solver<'o> + Sync + 'o>,
}

/// The number of the case that is being solved, or 0 between files.
static PROGRESS: AtomicU64 = AtomicU64::new(0);
static CASES: AtomicU64 = AtomicU64::new(0);

/// Serves requests until standard input ends.
pub fn serve(offers: &[Offer<'_>]) -> io::Result<()> {
    let (input, mut output) = private_streams()?;
    let (mut input, output) = (io::BufReader::new(input), &mut output);
    writeln!(output, "\n{GREETING}")?;
    let names = |offer: &Offer<'_>| (offer.subject.to_owned(), offer.back_end.to_owned());
    send(output, &offers.iter().map(names).collect::<Vec<_>>())?;
    while let Ok(Request { subject, back_end, stack, patience_ms, is_weighed, files }) =
        receive(&mut input)
    {
        heap::IS_COUNTING.store(is_weighed, Relaxed);
        let mut its = offers.iter().filter(|offer| offer.subject == subject);
        let offer = its.clone().find(|offer| offer.back_end == back_end).or(its.next_back());
        let offer = offer.ok_or(io::ErrorKind::NotFound)?;
        let ((sender, end), output) = (mpsc::channel(), &mut *output);
        let work = move || {
            deaths::trace();
            let answered = files.into_iter().try_for_each(|(cases, tilt)| {
                sites::tilt(tilt);
                send(output, &run(offer, &cases))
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

/// Standard input and output, which the code under test can then neither read nor print to.
#[cfg(unix)]
#[allow(unsafe_code)]
fn private_streams() -> io::Result<(std::fs::File, std::fs::File)> {
    use std::os::fd::{AsFd, AsRawFd};
    let ours = (
        io::stdin().as_fd().try_clone_to_owned()?.into(),
        io::stdout().as_fd().try_clone_to_owned()?.into(),
    );
    let nothing = std::fs::File::options().read(true).write(true).open("/dev/null")?;
    // SAFETY: both descriptors stay open, and only lead elsewhere.
    [0, 1].into_iter().for_each(|stream| _ = unsafe { libc::dup2(nothing.as_raw_fd(), stream) });
    Ok(ours)
}

#[cfg(not(unix))]
fn private_streams() -> io::Result<(io::Stdin, io::Stdout)> {
    Ok((io::stdin(), io::stdout()))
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

fn run(offer: &Offer<'_>, cases: &[Blob]) -> Reply {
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
        let mut meter =
            Meter { reading: Reading::default(), others: heap::BYTES.load(Relaxed) - kept };
        let answer = solver(&case.0, &mut meter);
        let messages =
            meter.reading.panic.as_ref().map_or(0, |it| it.0.capacity() + it.1.capacity());
        let readings_own =
            messages + answer.result.capacity() + answer.detail.capacity() * size_of::<i64>();
        if heap::IS_COUNTING.load(Relaxed) {
            kept = heap::BYTES.load(Relaxed) - meter.others - readings_own as isize;
        }
        reply.readings.push(Reading { answer, kept: kept as i64, ..meter.reading });
    }
    drop(solver);
    PROGRESS.store(0, Relaxed);
    Reply { last: trace(), flips: sites::tilt(None), ..reply }
}
