//! Searches for the case that costs each back end most.

use std::time::{Duration, Instant};

use banrye_process::interrupt;
use banrye_puzzles::PuzzleName;
use banrye_report::{Error, Event, Failure, Finding, Listener, Result, counted};
use banrye_search::Budget;
use banrye_steer::launch::Program;
use banrye_steer::pair::{Pair, Stop};

use banrye_steer::race::Race;
use banrye_subjects::solver;

use crate::Checkout;
use crate::engines::this_program;

use crate::steps::builds::Build;
use crate::steps::change::Change;
use crate::steps::probes;

/// What the whole search gets by default: by the clock, and in edges.
const USUAL: (Duration, u64) = (Duration::from_secs(20), 16_000_000_000);

/// The slowest case that a search found, and what to compare its time with.
pub struct WorstCase {
    /// Whose case it is.
    pub puzzle: PuzzleName,
    /// The back end.
    pub engine: String,
    /// The case as an input. It is not shrunk.
    pub input: String,
    /// The least that the engine took on it.
    pub time: Duration,
    /// The mean on full-size cases of the typical workload.
    pub typical: Duration,
    /// How many cases were tried.
    pub tried: u64,
    /// The edges of the machine code that it takes, if those were counted.
    pub work: Option<u64>,
}

/// Searches until the time or the usual amount is spent, or until Ctrl-C. In a checkout it counts the
/// work of that one's core. Elsewhere it times this program's own. A death ends it, with its finding.
pub fn search(
    puzzles: &[PuzzleName],
    seed: u64,
    time: Option<Duration>,
    listener: Listener<'_>,
) -> Result<Result<Vec<WorstCase>, Finding>> {
    let search_all = |plain: &Program, traced: Option<&Program>| {
        let mut all = Vec::new();
        for &puzzle in puzzles {
            let engines = Vec::from_iter(
                plain.back_ends(puzzle.name()).into_iter().filter(|it| it.starts_with("core")),
            );
            for engine in &engines {
                let share = (puzzles.len() * engines.len()) as u32;
                match one(puzzle, engine, (plain, traced), seed, (time, share), listener) {
                    Ok(worst) => all.push(worst),
                    Err(Stop::Error(error)) => return Err(error),
                    Err(Stop::Failed(files, death)) => {
                        let (subject, file) =
                            (&*solver(puzzle, Vec::new(), Vec::new()), files.concat());
                        let death = Failure { case: file.len() - 1, ..*death };
                        let finding = subject.finding(
                            file,
                            death,
                            &Pair::new(subject, traced.unwrap_or(plain), engine, None),
                        );
                        return finding
                            .map(Err)
                            .ok_or(Error::Inconclusive("it died once, and not again".into()));
                    }
                }
            }
        }
        Ok(Ok(all))
    };
    let Some((change, checkout)) =
        Checkout::find("slowest").ok().and_then(|it| Some((Change::none(&it).ok()?, it)))
    else {
        return search_all(&this_program()?, None);
    };
    probes::beside(&checkout, None, &change, &[Build::Traced, Build::Plain], |builds| {
        search_all(builds.get(Build::Plain, listener)?, Some(builds.get(Build::Traced, listener)?))
    })
}

/// It gets one part in `share` of the budget.
fn one(
    puzzle: PuzzleName,
    engine: &str,
    (plain, traced): (&Program, Option<&Program>),
    seed: u64,
    (time, share): (Option<Duration>, u32),
    listener: Listener<'_>,
) -> Result<WorstCase, Stop> {
    let subject = &*solver(puzzle, Vec::new(), Vec::new());
    let pair = |program| Pair::new(subject, program, engine, None);
    let most_work = if time.is_some() { u64::MAX } else { USUAL.1 / u64::from(share) };
    let (clock, by_work) =
        (Race::new(pair(plain), 1.0), traced.map(|it| Race::counted(pair(it), most_work)));
    let time = time.or(traced.is_none().then_some(USUAL.0)).map_or(Duration::MAX, |it| it / share);
    let (mut starts, started) = (subject.starts(seed), Instant::now());
    // A short run then meets full-size cases too.
    starts.retain(|file| file.len() == 1);
    starts.sort_by_key(|file| std::cmp::Reverse(file[0].bytes().len()));
    let progress = |tried: u64, worked: f64| {
        let message = &format!("{} {engine}: {}", puzzle.name(), counted(tried, "case"));
        listener(Event::Progress {
            fraction: started.elapsed().div_duration_f64(time).max(worked),
            message,
        });
    };
    let (leaders, tried) = by_work.as_ref().unwrap_or(&clock).search(
        &starts.concat(),
        seed,
        Budget::lasting(time, Some(&interrupt::FLAG)),
        &progress,
    )?;
    let worst = leaders.into_iter().max_by(|a, b| a.candidate.total_cmp(&b.candidate));
    let worst = worst.ok_or(Error::Inconclusive("no case was timed".into()))?;
    let timed = clock.time_with_care(std::slice::from_ref(&worst.case))?.remove(0);
    let [time, typical] =
        [timed.candidate, timed.typical].map(|it| Duration::from_nanos(it as u64));
    let (input, work) = (subject.text(&[worst.case]), traced.map(|_| worst.candidate as u64));
    Ok(WorstCase { puzzle, engine: engine.into(), input, time, typical, tried, work })
}
