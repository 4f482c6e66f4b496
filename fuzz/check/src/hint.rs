//! Names a solution's likely mistake, from a planted fault that behaves like it or an experiment.

use banrye_harness::{
    Engine, Engines, Evidence, Hints, Puzzle, Role, TRIAL_CASES, Trials, Trouble, guard,
};
use banrye_report::counted;

use crate::input::Input;
use crate::output::Answers;
use crate::program::{Mode, PATIENCE, Program};
use crate::search::SuspectSearch;
use crate::suspect::Suspect;
use crate::symptom::Symptom;

/// Cheap files that the solution is also run on. One wrong answer alone fits too many faults.
const EVIDENCE: std::ops::Range<u64> = 0..6;
/// More of the search's own files add time, and little else.
const MOST_FILES: usize = 60;

/// Files, each with the solution's answers.
type Answered<P> = [(Input<P>, Answers)];

pub fn likely_mistake<P: Puzzle>(
    shown: &Suspect<P>,
    trouble: Trouble,
    search: &SuspectSearch<'_, P>,
    trials: &Trials<P>,
) -> Option<String> {
    // Each planted fault would have to solve all of a longer file by brute force.
    if shown.input.cases.len() > TRIAL_CASES {
        return None;
    }
    let (program, mut answered) = (search.program, Vec::new());
    if trouble == Trouble::WrongAnswer {
        answered
            .extend(shown.run.output.answers.clone().map(|answers| (shown.input.clone(), answers)));
        answered.extend(search.answered().take(MOST_FILES));
        for input in EVIDENCE.map(|number| Input::<P>::plain(&trials.file(number))) {
            if answered.iter().all(|(other, _)| other.cases != input.cases) {
                let run = program.run(Mode::Plain, &input, PATIENCE);
                if !run.is_complete && run.symptom != Some(Symptom::Stuck) {
                    // It is too slow to give the evidence.
                    return None;
                }
                answered.extend(run.output.answers.map(|answers| (input, answers)));
            }
        }
    }
    let hint =
        planted_twin(&answered).or_else(|| by_experiment(program, shown, trouble, &answered));
    // An experiment that was cancelled looks like one that failed.
    let (mistake, grounds) = hint.filter(|_| !program.is_stopped())?;
    Some(format!("Likely mistake: {mistake}. {grounds}."))
}

/// The one planted fault that gives the same answers, or the same but for a starting value.
fn planted_twin<P: Engines + Hints>(answered: &Answered<P>) -> Option<(&'static str, String)> {
    let boards = counted(answered.iter().map(|(_, answers)| answers.len()).sum::<usize>(), "board");
    let twin = |any_start: bool| {
        let mut faults = P::planted();
        faults.retain(|fault| {
            answered
                .iter()
                .all(|(input, answers)| behaves_like(fault, &input.cases, answers, any_start))
        });
        if let [Engine { role: Role::Planted(mistake), .. }] = faults[..] {
            Some(mistake)
        } else {
            None
        }
    };
    let (mistake, likeness) = match twin(false) {
        Some(mistake) => (mistake, format!("gives the same answers on all {boards} tried")),
        None => (
            twin(true)?,
            format!("goes wrong exactly where this one does, over the {boards} tried"),
        ),
    };
    Some((mistake, format!("A solver with just that fault {likeness}")))
}

/// With `any_start`, a wrong answer of the fault's also matches one that no board could have.
fn behaves_like<P: Engines>(
    fault: &Engine<P>,
    cases: &[P::Case],
    answers: &[String],
    any_start: bool,
) -> bool {
    let mut solver = fault.start();
    let matches = |(case, printed): (&P::Case, &String)| {
        let answer = solver.solve(case).answer;
        // No game meets a cell, or a stretch of wall, more than four times.
        let most = 8 * P::grid(case).values().len() as i64;
        let is_impossible = || !printed.parse().is_ok_and(|printed| (0..=most).contains(&printed));
        answer.to_string() == *printed
            || any_start
                && is_impossible()
                && P::core().answers(std::slice::from_ref(case)) != [answer]
    };
    guard(|| cases.iter().zip(answers).all(matches)).unwrap_or(false)
}

fn by_experiment<P: Engines + Hints>(
    program: &Program,
    shown: &Suspect<P>,
    trouble: Trouble,
    answered: &Answered<P>,
) -> Option<(&'static str, String)> {
    let [case] = &shown.input.cases[..] else { return None };
    let mut wrong = Vec::new();
    for (input, answers) in answered {
        let rows = input.cases.iter().zip(P::core().answers(&input.cases)).zip(&**answers);
        let missed = rows.filter(|((_, right), printed)| right.to_string() != **printed);
        wrong.extend(missed.map(|((case, right), _)| (case.clone(), right)));
    }
    let passes =
        |cases: &[P::Case]| program.run(Mode::Plain, &shown.input.with(cases), PATIENCE).is_right();
    let evidence = Evidence { case, wrong: &wrong, passes: &passes };
    let hint = P::HINTS.iter().find(|hint| hint.trouble == trouble && (hint.shows)(&evidence))?;
    Some((hint.mistake, hint.grounds.into()))
}
