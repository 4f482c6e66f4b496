//! Names a solution's likely mistake, where it behaves exactly like one planted fault.

use banrye_core::text;
use banrye_harness::Puzzle;
use banrye_harness::outcome::finding::{Finding, Kind};
use banrye_harness::outcome::words::counted;
use banrye_harness::puzzles::engine::{Engine, Role};
use banrye_harness::run::guard::guard;

use super::output::Output;
use super::program::Mode;
use super::search::Search;
use super::symptom::Symptom;
use crate::error::Result;

/// Cheap files that the solution is also run on. One wrong answer alone fits too many faults.
const EVIDENCE: [u64; 6] = [0, 1, 2, 3, 4, 5];

pub fn likely_mistake<P: Puzzle>(
    finding: &Finding,
    symptom: &Symptom,
    search: &Search<'_, P>,
) -> Result<Option<String>> {
    let cases: Vec<P::Case> =
        text::read(finding.input.as_bytes()).expect("a finding's input is valid");
    let printed = Output::choose([finding.actual.as_bytes(), b""], cases.len(), true).answers;
    let Some(printed) = printed.filter(|_| symptom.kind() == Kind::WrongAnswer) else {
        return Ok(None);
    };
    let mut faults = P::planted();
    faults.retain(|fault| behaves_like(fault, &cases, &printed));

    let (mut answered, mut boards) = (search.answered(), cases.len());
    for number in EVIDENCE.into_iter().filter(|_| !faults.is_empty()) {
        if let (false, Some(cases)) = (answered.contains_key(&number), search.trials.file(number)) {
            let run =
                search
                    .program
                    .run(Mode::Plain, &cases, &[], search.program.patience(), &|| false)?;
            answered.extend(run.output.answers.map(|answers| (number, answers)));
        }
    }
    for (number, answers) in answered {
        if let (false, Some(cases)) =
            (faults.is_empty() || answers.is_empty(), search.trials.file(number))
        {
            faults.retain(|fault| behaves_like(fault, &cases, &answers));
            boards += cases.len();
        }
    }
    Ok(match faults[..] {
        [Engine { role: Role::Planted(mistake), .. }] => Some(format!(
            "Likely mistake: {mistake}. A solver with just that fault gives the same answers on all {} tried.",
            counted(boards, "board")
        )),
        _ => None,
    })
}

fn behaves_like<P: Puzzle>(fault: &Engine<P>, cases: &[P::Case], answers: &[String]) -> bool {
    let mut solver = fault.start();
    guard(|| {
        cases
            .iter()
            .zip(answers)
            .all(|(case, answer)| solver.solve(case).answer.to_string() == *answer)
    })
    .unwrap_or(false)
}
