//! Runs given cases through every engine and oracle, whatever that costs.

use banrye_report::{Tally, TextTable};

use crate::{Failure, Oracles, Panel, Scope, Variants, guard, ledger};

/// Of a longer input, the tables have only the last cases.
const MOST_ROWS: usize = 1000;

/// Each engine's failures, or if there are none, any from the check of optimality.
pub fn failures<P: Oracles>(panel: &Panel<P>, cases: &[P::Case]) -> Vec<Failure> {
    let mut failures = panel.failures(cases, Scope::Everything);
    if failures.is_empty() {
        failures.extend(panel.study(cases, Variants::All, &mut Tally::default()).1);
    }
    failures
}

/// Each engine's answer to each case, and its accesses out of bounds. Each solver serves all the
/// cases, as it would a file.
pub fn tables<P: Oracles>(cases: &[P::Case]) -> [TextTable; 2] {
    let engines = P::engines();
    let mut answers = TextTable::new(["case"].into_iter().chain(engines.iter().map(|it| it.name)));
    let mut accesses = TextTable::new(["case", "engine", "access", "status"]);
    let mut solvers: Vec<_> = engines.iter().map(|it| (it.name, it.start())).collect();
    for (case, number) in cases.iter().zip(1_usize..) {
        let (mut row, is_shown) = (vec![number.to_string()], number + MOST_ROWS > cases.len());
        for (name, solver) in &mut solvers {
            let solved = guard(|| solver.solve(case)).ok();
            row.push(solved.as_ref().map_or("panic".into(), |it| it.answer.to_string()));
            for stray in solved.iter().flat_map(|it| &it.strays).filter(|_| is_shown) {
                let status = ledger::excuse(P::DEFECTS, name, case, stray).err();
                let [name, status] = [name, status.unwrap_or("known defect")].map(String::from);
                accesses.push([number.to_string(), name, ledger::describe(stray), status]);
            }
        }
        if is_shown {
            answers.push(row);
        }
    }
    [answers, accesses]
}
