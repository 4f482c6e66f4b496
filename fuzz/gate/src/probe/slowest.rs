//! `banrye slowest`: the case that costs one of this program's own engines the most.

use std::time::Duration;

use banrye_harness::{CostSearch, Puzzle, Rules, spectrum};
use banrye_process::interrupt;
use banrye_report::{Error, Event, Listener, Result, counted};
use banrye_search::Budget;

use super::Lost;
use super::launch::Probe;
use super::race::Race;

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

/// Searches for about `time`. The running program must be `banrye`, as it is started as the probe.
pub fn slowest<P: Puzzle>(
    engine: &str,
    seed: u64,
    time: Duration,
    listener: Listener<'_>,
) -> Result<WorstCase<P>, Lost> {
    // Ctrl-C ends the search, but the leaders must still be timed.
    let probe = Probe { outlasts_ctrl_c: true, ..Probe::in_this_program(engine)? };
    let race = Race::<P>::new(probe, None, 1.0);
    let mut starts = spectrum::<P>(seed);
    // A short run then meets full-size cases too.
    starts.sort_by_cached_key(|case| !P::is_full_size(case));
    let started = std::time::Instant::now();
    let mut search = CostSearch::new(&starts, seed, Budget::lasting(time, Some(&interrupt::FLAG)));
    let progress = |tried: u64| {
        let message = &format!("{} {engine}: {}", P::NAME, counted(tried, "case"));
        listener(Event::Progress { fraction: started.elapsed().div_duration_f64(time), message });
    };
    let leaders = race.search(&mut search, progress)?;
    let worst = leaders.into_iter().max_by(|a, b| a.1.candidate.total_cmp(&b.1.candidate));
    let (case, timing) = worst.ok_or(Error::Inconclusive("no case was timed".into()))?;
    let [time, typical] =
        [timing.candidate, timing.typical].map(|it| Duration::from_nanos(it as u64));
    Ok(WorstCase { case, time, typical, tried: search.tried() })
}
