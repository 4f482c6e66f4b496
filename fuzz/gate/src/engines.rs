//! This program as a probe of its own engines. It must be `banrye`.

use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::{Failure, LostEngine, Puzzle, Retrial, Rules, STACK, spectrum, watchdog};
use banrye_probe::back_ends::DEFAULT;
use banrye_process::interrupt;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, Error, Event, Finding, Kind, Listener, Result, counted};
use banrye_search::Budget;

use crate::subjects::{Reader, Solver};
use banrye_steer::launch::Program;
use banrye_steer::pair::{Expected, Pair};
pub use banrye_steer::race::Lost;
use banrye_steer::race::Race;
use banrye_steer::subject::Subject;

/// From now on, an engine that dies in this process is left to the [`watchdog`]. Taking more than
/// `memory` bytes is a death too.
pub fn outlive_engines(memory: u64) {
    // It fails only if the threads are running already, and by default they have this much too.
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
    banrye_runtime::deaths::outlive(watchdog::note_death, memory);
}

fn this_program() -> Result<Program> {
    Program::open([std::env::current_exe().or_inconclusive("find this program")?, "probe".into()])
}

/// Shrinks one of the [`watchdog`]'s findings. If the engine does not fail in another process too,
/// the finding stays as it is.
pub fn shrink_death(LostEngine { engine, mut finding }: LostEngine) -> Finding {
    fn shrunk<P: Puzzle>(engine: &str, input: &str) -> Option<Finding> {
        let (program, reader, solver) =
            (&this_program().ok()?, &Reader::default(), &Solver::<P>::default());
        // The reader may be what dies, so it first runs elsewhere.
        if let Some(death) =
            Pair::new(reader, program, DEFAULT, Expected::Nothing).failure(&[input.into()])
        {
            return Some(death.on_text(input.into()));
        }
        let cases: Vec<P::Case> = text::read(input.as_bytes()).ok()?;
        let failure = Failure::new(Kind::Crash, "").of_core(engine, cases.len() - 1);
        solver.finding(cases, failure, &Pair::new(solver, program, engine, Expected::Nothing))
    }
    let Some(puzzle) = PuzzleName::parse(&finding.puzzle) else { return finding };
    with_puzzle!(puzzle, P => shrunk::<P>(engine, &finding.input)).unwrap_or_else(|| {
        finding.notes.push("It did not fail again when run alone.".into());
        finding
    })
}

/// The slowest case that a search found, and what to compare its time with.
pub struct WorstCase<P: Rules> {
    /// As it was found, not shrunk.
    pub case: P::Case,
    /// The least that the engine took on it.
    pub time: Duration,
    /// The mean on full-size cases of the typical workload.
    pub typical: Duration,
    /// How many cases were timed.
    pub tried: u64,
}

/// Searches for about `time`, or until Ctrl-C.
pub fn slowest<P: Puzzle>(
    engine: &str,
    seed: u64,
    time: Duration,
    listener: Listener<'_>,
) -> Result<WorstCase<P>, Lost> {
    let (program, solver) = (this_program()?, Solver::<P>::default());
    let race = Race::new(Pair::new(&solver, &program, engine, Expected::Nothing), 1.0);
    let (mut starts, started) = (spectrum::<P>(seed), Instant::now());
    // A short run then meets full-size cases too.
    starts.sort_by_cached_key(|case| !P::is_full_size(case));
    let progress = |tried: u64| {
        let message = &format!("{} {engine}: {}", P::NAME, counted(tried, "case"));
        listener(Event::Progress { fraction: started.elapsed().div_duration_f64(time), message });
    };
    let (leaders, tried) =
        race.search(&starts, seed, Budget::lasting(time, Some(&interrupt::FLAG)), progress)?;
    let worst = leaders.into_iter().max_by(|a, b| a.candidate.total_cmp(&b.candidate));
    let worst = worst.ok_or(Error::Inconclusive("no case was timed".into()))?;
    let [time, typical] =
        [worst.candidate, worst.typical].map(|it| Duration::from_nanos(it as u64));
    Ok(WorstCase { case: worst.case, time, typical, tried })
}
