//! Measures how soon each way of making cases catches a planted fault.

use std::time::{Duration, Instant};

use quickcheck::{Arbitrary, Gen};

use crate::Puzzle;
use crate::campaign::DEFAULT_CASES;
use crate::engine::Engine;
use crate::oracle::{Panel, Scope};
use crate::sample::Sample;
use crate::suite::{Batch, Suite};

/// A source of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The `uniform` shape alone, at the sizes that `Shapes` uses.
    Uniform,
    /// The random cases of a default `verify`.
    Shapes,
    Quickcheck,
    /// The kernels, then the 3 × 3 boards. It has no seed.
    Exhaustive,
}

/// The cost of reaching the first failure.
#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub cases: u64,
    pub time: Duration,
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
            Box::new(P::kernels().into_iter().chain([P::exhaustive()]).flat_map(whole))
        }
        Strategy::Quickcheck => {
            let mut source = Gen::from_size_and_seed(100, seed);
            Box::new(std::iter::repeat_with(move || file(Sample::<P>::arbitrary(&mut source).0)))
        }
        Strategy::Uniform => Box::new(whole(Suite::uniform(seed, DEFAULT_CASES))),
    }
}
