//! Measures how soon each way of making cases catches a planted fault.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use banrye_report::{Catch, Catches, Event, Listener, Result, ScoreRow};
use quickcheck::{Arbitrary, Gen};
use rayon::prelude::*;
use strum::VariantArray;

use crate::{
    Batch, Breeding, DEFAULT_CASES, Engine, Panel, Puzzle, Sample, Scope, Shrinking, Suite,
};

/// A source of cases. They are in the order of a score's columns, with that of `verify` first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// The random cases of a default `verify`.
    Shapes,
    /// The `uniform` shape alone, at the sizes that `Shapes` uses.
    Uniform,
    /// Short files of the shapes, with the choices made by quickcheck.
    Quickcheck,
    /// The enumerations of every run, then the 3 × 3 boards. It has no seed.
    Exhaustive,
}

/// A fault in a plain solver of any puzzle.
pub struct PlantedFault {
    /// The name of its engine.
    pub name: &'static str,
    trial: Box<dyn Fn(Strategy, u64, Duration) -> Option<Catch> + Sync>,
}

impl PlantedFault {
    /// The fault that this engine has.
    pub fn of<P: Puzzle>(engine: Engine<P>) -> Self {
        let name = engine.name;
        Self {
            name,
            trial: Box::new(move |strategy, seed, cap| trial(&engine, strategy, seed, cap)),
        }
    }

    /// How each strategy does, in `cap` for each seed.
    pub fn catches(&self, seeds: u64, cap: Duration) -> Catches {
        let each_seed = |&strategy: &Strategy| {
            let seeds = 1..=if strategy == Strategy::Exhaustive { 1 } else { seeds };
            seeds.map(|seed| (self.trial)(strategy, seed, cap)).collect()
        };
        Strategy::VARIANTS.iter().map(each_seed).collect()
    }
}

/// Scores faults of any kind, at most `at_once` of them side by side.
pub fn each<F: Sync>(
    faults: &[F],
    name: fn(&F) -> &str,
    at_once: usize,
    listener: Listener<'_>,
    catches: impl Fn(&F) -> Result<Catches> + Sync,
) -> Result<Vec<ScoreRow>> {
    let (begun, mut rows) = (AtomicUsize::new(0), Vec::new());
    let score = |fault: &F| {
        let fraction = begun.fetch_add(1, Ordering::Relaxed) as f64 / faults.len() as f64;
        listener(Event::Progress { fraction, message: name(fault) });
        Ok(ScoreRow { fault: name(fault).into(), results: catches(fault)? })
    };
    for group in faults.chunks(at_once) {
        rows.extend(group.par_iter().with_max_len(1).map(score).collect::<Result<Vec<_>>>()?);
    }
    Ok(rows)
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
            let cases = Some(cases + failure.case as u64 + 1);
            return Some(Catch { cases, time: started.elapsed(), flaw: None });
        }
        cases += batch.cases.len() as u64;
    }
    None
}

fn batches<P: Breeding + Shrinking>(
    strategy: Strategy,
    seed: u64,
) -> Box<dyn Iterator<Item = Batch<P>>> {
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
