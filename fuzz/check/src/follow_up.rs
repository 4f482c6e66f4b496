//! What more can be said once a finding is safely saved: its cause, its line, the likely mistake.

use banrye_harness::{Puzzle, Trials, Trouble};
use banrye_process::Crash;
use banrye_report::{Finding, Kind};

use crate::messages::Cause;
use crate::program::{Mode, PATIENCE};
use crate::search::SuspectSearch;
use crate::suspect::Suspect;
use crate::symptom::Symptom;
use crate::{hint, messages};

/// Adds to the finding's summary and notes, which are no part of its ID or its folder.
pub fn explain<P: Puzzle>(
    finding: &mut Finding,
    shown: &Suspect<P>,
    search: &SuspectSearch<'_, P>,
    trials: &Trials<P>,
) {
    let trouble = match &shown.symptom {
        _ if finding.kind() == Some(Kind::Unsteady) => return,
        Symptom::Wrong(_) => Trouble::WrongAnswer,
        Symptom::Crash(cause) => explain_crash(finding, shown, cause, search),
        _ => return,
    };
    finding.notes.extend(hint::likely_mistake(shown, trouble, search, trials));
}

fn explain_crash<P: Puzzle>(
    finding: &mut Finding,
    shown: &Suspect<P>,
    cause: &Cause,
    search: &SuspectSearch<'_, P>,
) -> Trouble {
    let program = search.program;
    if matches!(cause, Cause::TooDeep(_)) && program.build.is_handicapped {
        finding.notes.push("This ran under CPython. The judge runs PyPy, which goes deeper before it gives up, though not without end.".into());
    }
    if matches!(cause, Cause::TooDeep(_) | Cause::StackOverflow) {
        return Trouble::StackOverflow;
    }
    if program.build.limits_apply
        && program.run(Mode::RoomyStack, &shown.input, PATIENCE).is_right()
    {
        finding.notes.push(
            "It overflows the judge's 1 MB stack: with a larger one it does not crash.".into(),
        );
        return Trouble::StackOverflow;
    }
    if search.is_sanitizing() {
        let report = program.run(Mode::Symbolized, &shown.input, PATIENCE).stderr;
        let line = program.copy().and_then(|copy| messages::line_in(&report, copy));
        finding.summary.extend(line.map(|line| format!(" at line {line}")));
        if Crash::in_log(&report) == Some(Crash::StackOverflow) {
            return Trouble::StackOverflow;
        }
    }
    Trouble::Crash
}

/// What the sanitizer says of a file that the plain build failed on.
pub fn undefined_behaviour<P: Puzzle>(
    suspect: &Suspect<P>,
    search: &SuspectSearch<'_, P>,
) -> Option<Suspect<P>> {
    if !search.is_sanitizing()
        || matches!(suspect.symptom, Symptom::Stuck | Symptom::Flooded(_) | Symptom::OutOfMemory)
    {
        return None;
    }
    let run = search.program.run(Mode::Sanitized, &suspect.input, PATIENCE);
    let cause = Suspect::of(suspect.input.clone(), Mode::Sanitized, run);
    cause.filter(|cause| matches!(cause.symptom, Symptom::Undefined { .. }))
}
