//! Runs given cases through every engine and oracle, whatever that costs.

use banrye_report::Tally;

use crate::{Failure, Oracles, Panel, Scope, Variants, guard, ledger};

/// What one engine made of one case.
pub struct Attempt {
    pub engine: &'static str,
    /// `None` if it panicked.
    pub answer: Option<i64>,
    /// Each access out of bounds, and what the ledger says of it.
    pub accesses: Vec<(String, &'static str)>,
}

pub fn failures<P: Oracles>(panel: &Panel<P>, cases: &[P::Case]) -> Vec<Failure> {
    let mut failures = panel.failures(cases, Scope::Everything);
    if failures.is_empty() {
        failures.extend(panel.study(cases, Variants::All, &mut Tally::default()).1);
    }
    failures
}

/// For each case, every engine's attempt. Each solver serves all the cases, as it would a file.
pub fn attempts<P: Oracles>(cases: &[P::Case]) -> Vec<Vec<Attempt>> {
    let mut rows: Vec<Vec<Attempt>> = cases.iter().map(|_| Vec::new()).collect();
    for engine in P::engines() {
        let mut solver = engine.start();
        for (case, row) in cases.iter().zip(&mut rows) {
            let solved = guard(|| solver.solve(case)).ok();
            let accesses = solved.iter().flat_map(|solved| &solved.strays).map(|stray| {
                let refusal = ledger::excuse(P::DEFECTS, engine.name, case, stray).err();
                (ledger::describe(stray), refusal.unwrap_or("known defect"))
            });
            row.push(Attempt {
                engine: engine.name,
                answer: solved.as_ref().map(|solved| solved.answer),
                accesses: accesses.collect(),
            });
        }
    }
    rows
}
