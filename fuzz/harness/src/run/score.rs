//! Measures how soon each way of making cases catches a planted fault.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use quickcheck::{Arbitrary, Gen};
use rayon::prelude::*;

use crate::generate::budget::DEFAULT_CASES;
use crate::generate::sample::Sample;
use crate::generate::suite::{Batch, Suite};
use crate::oracle::{Panel, Scope};
use crate::outcome::journal::{Event, Listener};
use crate::puzzle::engine::Engine;
use crate::puzzles::PuzzleName;
use crate::{Puzzle, with_puzzle};

/// A source of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The `uniform` shape alone, at the sizes that `Shapes` uses.
    Uniform,
    /// The random cases of a default `verify`.
    Shapes,
    Quickcheck,
    /// The enumerations of every run, then the 3 × 3 boards. It has no seed.
    Exhaustive,
}

/// The cost of reaching the first failure.
#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub cases: u64,
    pub time: Duration,
}

/// A planted fault of any puzzle.
pub struct Fault {
    pub name: &'static str,
    trial: Box<dyn Fn(Strategy, u64, Duration) -> Option<Catch> + Sync>,
}

impl Fault {
    pub fn trial(&self, strategy: Strategy, seed: u64, cap: Duration) -> Option<Catch> {
        (self.trial)(strategy, seed, cap)
    }
}

pub fn faults() -> Vec<Fault> {
    fn of<P: Puzzle>() -> Vec<Fault> {
        let fault = |engine: Engine<P>| Fault {
            name: engine.name,
            trial: Box::new(move |strategy, seed, cap| trial(&engine, strategy, seed, cap)),
        };
        P::planted().into_iter().map(fault).collect()
    }
    PuzzleName::ALL.into_iter().flat_map(|name| with_puzzle!(name, P => of::<P>())).collect()
}

/// How one source of cases did.
pub struct Column {
    pub name: &'static str,
    /// For each fault, the result on each seed.
    pub results: Vec<Vec<Option<Catch>>>,
}

/// A column for each [`Strategy`], with the shapes first.
pub fn strategy_columns(
    faults: &[Fault],
    seeds: u64,
    cap: Duration,
    listener: Listener<'_>,
) -> Vec<Column> {
    let strategies = [
        ("shapes", Strategy::Shapes, seeds),
        ("uniform", Strategy::Uniform, seeds),
        ("quickcheck", Strategy::Quickcheck, seeds),
        ("exhaustive", Strategy::Exhaustive, 1),
    ];
    let score = |(name, strategy, seeds)| {
        let Ok(column) = column::<Infallible>(name, faults, seeds, listener, |fault, seed| {
            Ok(fault.trial(strategy, seed, cap))
        });
        column
    };
    strategies.into_iter().map(score).collect()
}

/// Tries every fault on each seed, a fault to a core.
pub fn column<E: Send>(
    name: &'static str,
    faults: &[Fault],
    seeds: u64,
    listener: Listener<'_>,
    trial: impl Fn(&Fault, u64) -> Result<Option<Catch>, E> + Sync,
) -> Result<Column, E> {
    listener(Event::Status(&format!("Scoring {name}")));
    let each_seed = |fault: &Fault| (1..=seeds).map(|seed| trial(fault, seed)).collect();
    Ok(Column {
        name,
        results: each(faults, |fault| fault.name, faults.len(), listener, each_seed)?,
    })
}

/// Scores faults of any kind, at most `at_once` of them side by side.
pub fn each<F: Sync, S: Send, E: Send>(
    faults: &[F],
    name: fn(&F) -> &str,
    at_once: usize,
    listener: Listener<'_>,
    score: impl Fn(&F) -> Result<S, E> + Sync,
) -> Result<Vec<S>, E> {
    let (begun, mut scores) = (AtomicUsize::new(0), Vec::new());
    let follow = |fault: &F| {
        let fraction = begun.fetch_add(1, Ordering::Relaxed) as f64 / faults.len() as f64;
        listener(Event::Progress { fraction, message: name(fault) });
        score(fault)
    };
    for group in faults.chunks(at_once.max(1)) {
        scores.extend(group.par_iter().with_max_len(1).map(follow).collect::<Result<Vec<S>, E>>()?);
    }
    Ok(scores)
}

/// Runs one strategy against one fault on this thread, until it is caught or `cap` has passed.
pub fn trial<P: Puzzle>(
    fault: &Engine<P>,
    strategy: Strategy,
    seed: u64,
    cap: Duration,
) -> Option<Catch> {
    let (panel, started, mut cases) = (Panel::of(vec![fault.clone()]), Instant::now(), 0);
    for batch in batches::<P>(strategy, seed).take_while(|_| started.elapsed() < cap) {
        if let Some(failure) = panel.failures(&batch.cases, batch.scope).first() {
            return Some(Catch { cases: cases + failure.case as u64 + 1, time: started.elapsed() });
        }
        cases += batch.cases.len() as u64;
    }
    None
}

fn batches<P: Puzzle>(strategy: Strategy, seed: u64) -> Box<dyn Iterator<Item = Batch<P>>> {
    let whole = |suite: Suite<P>| (0..suite.batches).map(move |number| suite.batch(number));
    let file = |cases: Vec<P::Case>| Batch { cases, scope: Scope::NoPorts };
    match strategy {
        Strategy::Shapes => Box::new(whole(Suite::shapes(seed, DEFAULT_CASES))),
        Strategy::Exhaustive => {
            Box::new(P::enumerations().into_iter().chain([P::exhaustive()]).flat_map(whole))
        }
        Strategy::Quickcheck => {
            let mut source = Gen::from_size_and_seed(100, seed);
            Box::new(std::iter::repeat_with(move || file(Sample::<P>::arbitrary(&mut source).0)))
        }
        Strategy::Uniform => Box::new(whole(Suite::uniform(seed, DEFAULT_CASES))),
    }
}
