//! Puts a failed run into words.

use banrye_harness::{Engines, Standing, shrink};
use banrye_process::{OUTPUT_LIMIT, Stream};
use banrye_report::{Finding, Kind, judge_output};

use crate::input::Input;
use crate::program::{PATIENCE, Program, Run};
use crate::suspect::Suspect;
use crate::symptom::Symptom;
use crate::{judge, messages};

/// All that one run shows.
pub fn finding<P: Engines>(program: &Program, shown: &Suspect<P>) -> Finding {
    let Suspect { input, symptom, run, .. } = shown;
    let (mut actual, mut notes) = (run.output.text.clone(), Vec::new());
    let (said, exception) = (messages::gist(&run.stderr), messages::exception(&run.stderr));
    match (symptom, exception) {
        (Symptom::Crash(_), _) => actual += &program.renamed(&said),
        (Symptom::Wrong(_) | Symptom::Stuck, Some(name)) => {
            notes.push(format!("It also wrote {name}{} to standard error.", at_line(program, run)))
        }
        (Symptom::Unreadable, _) if !said.is_empty() => {
            notes.push(format!("To standard error it wrote: {}", program.renamed(said.trim_end())))
        }
        _ => {}
    }
    if matches!(symptom, Symptom::Wrong(_)) {
        if !run.is_complete {
            notes.push("It had printed this when the run was cut off.".into());
        } else if !run.output.is_well_formed {
            notes.push(
                "The output format is wrong too: the judge accepts only `#t answer` lines.".into(),
            );
        }
    }
    match shrink::standing::<P>(&input.cases) {
        Standing::Judge => {}
        Standing::Corner => notes.push(format!(
            "Corner case ({}): the statement leaves this open, and the judge may never give it.",
            P::CORNER
        )),
        Standing::Unofficial => notes.push(
            "This input is outside the judge's limits, like the one that it was shrunk from."
                .into(),
        ),
    }
    Finding {
        summary: headline(program, input, run),
        actual,
        notes,
        ..bare(symptom.kind(), input, run)
    }
}

/// A finding that has its input and both outputs, but no words yet.
pub fn bare<P: Engines>(kind: Kind, input: &Input<P>, run: &Run) -> Finding {
    Finding {
        puzzle: P::NAME.into(),
        kind: kind.to_string(),
        bug: kind.to_string(),
        input: input.text().into(),
        expected: judge_output(&P::core().answers(&input.cases)),
        actual: run.output.text.clone(),
        ..Finding::default()
    }
}

/// What went wrong in a run, in one sentence.
pub fn headline<P: Engines>(program: &Program, input: &Input<P>, run: &Run) -> String {
    let source = program.name();
    match run.symptom.as_ref().expect("the run went wrong") {
        &Symptom::Wrong(case) => {
            let answer = run.output.answers.as_ref().map_or("?", |answers| &answers[case]);
            let right = P::core().answers(&input.cases[case..=case])[0];
            let is_last = case + 1 == input.cases.len();
            let place = if is_last { String::new() } else { format!(" for case {}", case + 1) };
            format!("Wrong answer: {source} prints {answer:.40}{place}, but the answer is {right}")
        }
        Symptom::Crash(cause) => {
            format!("Crash: {source} ends with {cause}{}", at_line(program, run))
        }
        Symptom::OutOfMemory => format!(
            "Out of memory: {source} uses over {} MB, the judge's limit",
            judge::MEMORY >> 20
        ),
        Symptom::Stuck => format!(
            "Hang: {source} is still running after {} s{}",
            PATIENCE.as_secs(),
            if input.is_small() { " on this small board" } else { "" }
        ),
        Symptom::Flooded(stream) => format!(
            "Too much output: {source} writes over {} MB to {}",
            OUTPUT_LIMIT >> 20,
            match stream {
                Stream::Output => "standard output",
                Stream::Error => "standard error",
                Stream::Files => "files",
            }
        ),
        Symptom::Undefined { what, line: Some(line) } => {
            format!("Undefined behaviour at {source}:{line}: {what}")
        }
        Symptom::Undefined { what, line: None } => {
            format!("Undefined behaviour in {source}: {what}")
        }
        Symptom::Misformatted => {
            format!("Output format: {source} must print `#t answer` lines, and nothing else")
        }
        Symptom::Unreadable => {
            format!("Output format: {source} does not print one `#t answer` line for each case")
        }
    }
}

fn at_line(program: &Program, run: &Run) -> String {
    let line = program.copy().and_then(|copy| messages::line_in(&run.stderr, copy));
    line.map_or(String::new(), |line| format!(" at line {line}"))
}
