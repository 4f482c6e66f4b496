//! The gate's step that counts how often each changed line runs.

use std::path::Path;

use banrye_harness::{Breeding, every_size};
use banrye_probe::Task;
use banrye_puzzles::with_puzzle;
use banrye_report::{ChangedFile, Journal, Result, Status, counted, never_ran};
use banrye_search::Dice;

use super::back_ends;
use super::cases::Cases;
use super::change::is_code;
use super::step::StepResult;
use crate::coverage::{COUNTERS, Counts, LineMeter, MISSING_TOOLS};
use crate::probe::Probe;
use crate::source::stage::Stage;
use crate::source::tree::Tree;

pub fn has_code(changes: &[ChangedFile]) -> bool {
    changes.iter().flat_map(|file| &file.lines).any(|line| is_code(&line.text))
}

/// The hardest cases reach most lines, and need only a probe. For the rest it builds all of banrye.
pub fn count(
    stage: &Stage<'_>,
    tree: &Tree,
    cases: &Cases,
    journal: &mut Journal<'_>,
) -> StepResult {
    if !has_code(&journal.report.changes) {
        return Ok((Status::Passed, "no line of code in the core was added or altered".into()));
    }
    let Some(meter) = LineMeter::around(stage.checkout(), || stage.probe(tree, &[COUNTERS]))?
    else {
        return Ok((Status::Skipped, MISSING_TOOLS.into()));
    };
    for &puzzle in &cases.puzzles {
        for engine in back_ends::of(&stage.probe(tree, &[])?, puzzle.name())? {
            let probe = Probe {
                variable: Some(("LLVM_PROFILE_FILE", meter.profile().into())),
                ..Probe::new(&meter.binary, &engine)
            };
            with_puzzle!(puzzle, P => solve_hardest::<P>(&probe, cases))?;
        }
    }
    add(&meter.counts()?, &mut journal.report.changes);
    let mut extent = "the hardest cases";
    if never_ran(&journal.report.changes) > 0
        && let Some(meter) = LineMeter::build(stage.checkout(), journal.listener)?
    {
        journal.status("Some changed lines have not run yet; counting in a whole verify");
        meter.verify(&cases.options())?;
        add(&meter.counts()?, &mut journal.report.changes);
        extent = "a whole verify";
    }
    let changes = &journal.report.changes;
    let code =
        changes.iter().flat_map(|file| &file.lines).filter(|line| line.runs.is_some()).count();
    let lines = format!("{} of code", counted(code, "changed line"));
    Ok(match (code, never_ran(changes)) {
        (0, _) => (
            Status::Review,
            "no changed line has a counter: they are declarations, tests, or not compiled here"
                .into(),
        ),
        (_, 0) => (Status::Passed, format!("{lines}, all run by {extent}")),
        (_, unrun) => (Status::Review, format!("{unrun} of {lines} never ran in {extent}")),
    })
}

/// The smallest case is there for the reader, which meets it in many forms.
fn solve_hardest<P: Breeding>(probe: &Probe, cases: &Cases) -> Result<()> {
    let smallest = every_size::<P>(&mut Dice::seeded(cases.seed, 0), 1)[..1].to_vec();
    probe.run::<P>(Task::Check, 1, &[smallest, cases.hardest::<P>()?]).map(drop)
}

fn add(counts: &Counts, changes: &mut [ChangedFile]) {
    for file in changes {
        let counts = counts.get(Path::new(&file.path));
        for line in &mut file.lines {
            let runs = counts.and_then(|counts| counts.get(&line.number).copied());
            line.runs = line.runs.into_iter().chain(runs).reduce(|a, b| a + b);
        }
    }
}
