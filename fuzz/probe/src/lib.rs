//! Runs a solver in a process of its own, where it may die, and says what each case gave and cost.
//!
//! The program links nothing but the core, so it builds in seconds with any checks. `banrye probe`
//! does the same for every engine. `banrye_gate::probe` starts both, and reads what they print.
//!
//! The input is files in the judge's format, each after a line with its length. Each gets a new
//! solver. The output has a line of two numbers for each case, and an empty line after each file.
//!
//! | File | Job |
//! |---|---|
//! | `lib` | The [`Request`], and how to [`serve`] it |
//! | `main` | The program around the core alone |
//! | [`back_ends`] | The table of the core's back ends |
//! | [`deaths`] | What happens when a thread meets a deadly signal |
//! | `trace` | In the program, follows a core that was built with coverage callbacks |
//! | `forms` | Gives the text reader each file in other forms |

pub mod back_ends;
pub mod deaths;
mod forms;

use std::hint::black_box;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use banrye_core::text::{self, Case};

/// The exit code for a case that took longer than the request allows.
pub const STUCK: u8 = 124;
/// The exit code for a file that the reader refuses. Its error is then on standard error.
pub const REFUSED: u8 = 125;
/// The variable that names the blocks whose comparisons are traced: a 1 or a 0 for each block.
pub const WATCHED: &str = "BANRYE_WATCHED";
/// A reading's number over this is its block. A block's first reading is how often it ran.
pub const READINGS_PER_BLOCK: usize = 33;
/// Stands for a reading's number on the line that ends a traced case.
pub const ANSWER: i64 = -1;
/// In a longer file, only the used solver meets the cases.
const MOST_FRESH: usize = 10_000;

/// A solver. Given true, it also makes its single steps on the case.
pub type AnswerFn<C> = Box<dyn FnMut(&C, bool) -> i64>;

/// The two numbers to give for each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The answers of the file's solver and of a fresh one.
    /// The reader meets other forms of the file too.
    Check,
    /// The fewest nanoseconds, in any lap, that it took to read and to solve.
    Time,
    /// The most bytes in use while solving, and those in use after it.
    /// Each lap has lines of its own.
    Weigh,
    /// Nothing, for bytes that need not be a valid input. Only the reader meets them.
    Read,
    /// What [`Gauges::trace`] saw on the case, a line for each reading, and then [`ANSWER`] and the answer.
    Trace,
}

/// What a probe is to do with its input. It travels as the probe's arguments.
pub struct Request {
    /// `bricks` or `pinball`.
    pub puzzle: String,
    /// The name of a back end, or for `banrye probe` of any engine.
    pub engine: String,
    /// Decides what the output's numbers mean.
    pub task: Task,
    /// How often to go through each file.
    pub laps: u64,
    /// In bytes.
    pub stack: u64,
    /// How long one case may take.
    pub patience: Duration,
}

impl Request {
    /// The arguments for the probe's command line.
    pub fn words(&self) -> [String; 6] {
        let numbers = [self.task as u64, self.laps, self.stack, self.patience.as_millis() as u64];
        let [task, laps, stack, patience] = numbers.map(|number| number.to_string());
        [self.puzzle.clone(), self.engine.clone(), task, laps, stack, patience]
    }

    /// The reverse of [`words`](Self::words). `None` for any other arguments.
    pub fn parse(words: &[String]) -> Option<Self> {
        let [puzzle, engine, task, laps, stack, patience] = words else { return None };
        Some(Self {
            puzzle: puzzle.clone(),
            engine: engine.clone(),
            task: *[Task::Check, Task::Time, Task::Weigh, Task::Read, Task::Trace]
                .get(task.parse::<usize>().ok()?)?,
            laps: laps.parse().ok()?,
            stack: stack.parse().ok()?,
            patience: Duration::from_millis(patience.parse().ok()?),
        })
    }
}

/// What a build can measure of itself.
pub struct Gauges {
    /// The most bytes in use since it was last asked, and those in use now.
    pub heap: fn() -> [i64; 2],
    /// What the core has done since it was last asked.
    pub trace: fn() -> Vec<[i64; 2]>,
}

impl Gauges {
    /// For a build that measures nothing.
    pub const NONE: Self = Self { heap: || [0; 2], trace: Vec::new };
}

/// Why a request was not served to its end.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Refused(#[from] text::Error),
    #[error(transparent)]
    Broken(#[from] io::Error),
}

/// Goes up with each case, and with each reading of a file.
static PROGRESS: AtomicU64 = AtomicU64::new(0);

/// Serves the request on standard input and output, and returns the exit code. All back ends share
/// the reader, so it is strained only if this one `is_default`.
pub fn serve<C: Case + Clone>(
    request: Request,
    is_default: bool,
    start: impl Fn() -> AnswerFn<C> + Send + 'static,
    Gauges { heap, trace }: Gauges,
) -> io::Result<u8> {
    const TICK: Duration = Duration::from_millis(10);
    let (sender, end) = mpsc::channel();
    let Request { task, laps, stack, patience, .. } = request;
    let mut is_strain_due = is_default;
    let mut work = move || -> Result<(), Stop> {
        deaths::trace();
        let mut output = io::stdout().lock();
        while let Some(file) = next_file()? {
            let mut print = |[a, b]: [i64; 2]| writeln!(output, "{a} {b}");
            match task {
                Task::Check => {
                    let cases = text::read::<C>(&file)?;
                    check(&cases, &start, &mut print)?;
                    forms::stream::<C>(&file);
                    if let ([case], Ok(text)) = (&cases[..], str::from_utf8(&file)) {
                        forms::respell::<C>(text);
                        // That costs much and does not depend on the case, so one cell will do.
                        if std::mem::take(&mut is_strain_due)
                            && text.split_whitespace().count() <= 5
                        {
                            forms::strain(case);
                        }
                    }
                }
                Task::Trace => {
                    let (cases, mut solver) = (text::read::<C>(&file)?, start());
                    // Standard output would be flushed at each of very many lines.
                    let mut lines = io::BufWriter::with_capacity(1 << 16, io::stdout());
                    for case in &cases {
                        tick();
                        let answer = [ANSWER, solver(case, false)];
                        trace()
                            .into_iter()
                            .chain([answer])
                            .try_for_each(|[a, b]| writeln!(lines, "{a} {b}"))?;
                    }
                    lines.flush()?;
                }
                Task::Read => forms::read_both_ways::<C>(&file),
                Task::Time => time(&file, laps, &start)?.into_iter().try_for_each(print)?,
                Task::Weigh => weigh(&text::read(&file)?, laps, &start, heap)
                    .into_iter()
                    .try_for_each(print)?,
            }
            writeln!(output)?;
        }
        Ok(())
    };
    std::thread::Builder::new().stack_size(stack as usize).spawn(move || sender.send(work()))?;

    // Counting ticks, and not reading the clock, leaves out any time that the
    // process was suspended.
    let (mut seen, mut stuck_for) = (0, Duration::ZERO);
    while stuck_for < patience {
        match end.recv_timeout(TICK) {
            Ok(Ok(())) => return Ok(0),
            Ok(Err(Stop::Broken(error))) => return Err(error),
            Ok(Err(Stop::Refused(error))) => {
                return writeln!(io::stderr(), "{error}").map(|()| REFUSED);
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(101),
            Err(RecvTimeoutError::Timeout) => {
                let now = PROGRESS.load(Relaxed);
                stuck_for = if std::mem::replace(&mut seen, now) == now {
                    stuck_for + TICK
                } else {
                    Duration::ZERO
                };
            }
        }
    }
    Ok(STUCK)
}

fn tick() {
    PROGRESS.fetch_add(1, Relaxed);
}

/// In an allocation of exactly its size.
fn next_file() -> io::Result<Option<Box<[u8]>>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let Ok(length) = line.trim().parse() else { return Ok(None) };
    let mut file = vec![0; length].into_boxed_slice();
    io::Read::read_exact(&mut io::stdin(), &mut file)?;
    Ok(Some(file))
}

/// Spare capacity would hide a read past the end, so each case is a clone, which has none, and
/// also meets a solver whose buffers have never been larger.
fn check<C: Clone>(
    cases: &[C],
    start: impl Fn() -> AnswerFn<C>,
    print: &mut impl FnMut([i64; 2]) -> io::Result<()>,
) -> io::Result<()> {
    let (mut used, is_short) = (start(), cases.len() <= MOST_FRESH);
    cases.iter().cloned().enumerate().try_for_each(|(index, case)| {
        tick();
        let answer = used(&case, is_short);
        print([answer, if is_short && index > 0 { start()(&case, false) } else { answer }])
    })
}

/// Each lap has a new solver, so that none can remember its answers.
fn time<C: Case>(
    file: &[u8],
    laps: u64,
    start: impl Fn() -> AnswerFn<C>,
) -> Result<Vec<[i64; 2]>, text::Error> {
    let lap = |mut solver: AnswerFn<C>| {
        let (mut times, mut started) = (Vec::new(), Instant::now());
        text::read_each(file, |case: C| {
            let read = Instant::now();
            black_box(solver(black_box(&case), false));
            times.push([read - started, read.elapsed()].map(|time| time.as_nanos() as i64));
            tick();
            started = Instant::now();
        })?;
        Ok(times)
    };
    let least = |one: Vec<[i64; 2]>, other: Vec<[i64; 2]>| {
        one.iter().zip(other).map(|(a, b)| [a[0].min(b[0]), a[1].min(b[1])]).collect()
    };
    (1..laps).try_fold(lap(start())?, |so_far, _| Ok(least(so_far, lap(start())?)))
}

fn weigh<C>(
    cases: &[C],
    laps: u64,
    start: impl Fn() -> AnswerFn<C>,
    heap: fn() -> [i64; 2],
) -> Vec<[i64; 2]> {
    let mut readings = Vec::with_capacity(cases.len() * laps as usize);
    let ([_, before], mut solver) = (heap(), start());
    for case in (0..laps).flat_map(|_| cases) {
        tick();
        black_box(solver(case, false));
        readings.push(heap().map(|bytes| bytes - before));
    }
    readings
}
