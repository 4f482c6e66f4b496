//! What a change touches in the core, and how often those lines run.

use std::path::Path;

use banrye_harness::outcome::change::{ChangedFile, never_ran};
use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::lines::Line;
use banrye_harness::outcome::report::Status;
use banrye_harness::outcome::words::counted;
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::run::targets::{TARGETS, Target};
use similar::{ChangeTag, TextDiff};

use super::step::Outcome;
use crate::coverage::{MISSING_TOOLS, Meter};
use crate::error::Result;
use crate::source::stage::{Stage, hash};
use crate::source::tree::{Tree, is_compiled};

/// The same change gives the same seed, and another change new cases.
pub fn seed(base: &Tree, candidate: &Tree) -> u64 {
    let changed: Vec<_> = base
        .differences(candidate)
        .filter(|path| is_compiled(path))
        .map(|path| (path, candidate.get(path)))
        .collect();
    hash(changed) % 1_000_000_000
}

/// The targets for the parts of the core that changed. All of them if anything else did, or nothing.
pub fn targets(base: &Tree, candidate: &Tree) -> Vec<&'static Target> {
    let target = |path: &Path| {
        let folder = path.strip_prefix("core/src").ok()?.iter().next()?.to_str()?;
        if folder == "text" {
            Target::named("reader")
        } else {
            PuzzleName::parse(folder).map(Target::guided_for)
        }
    };
    let aimed: Option<Vec<&str>> = base
        .differences(candidate)
        .filter(|path| is_compiled(path))
        .map(|path| Some(target(path)?.name))
        .collect();
    let aimed = aimed.filter(|names| !names.is_empty());
    TARGETS
        .iter()
        .filter(|target| {
            aimed.as_ref().map_or(target.differential, |names| names.contains(&target.name))
        })
        .collect()
}

/// The added and altered lines in `core/src`, without counts.
pub fn lines(base: &Tree, candidate: &Tree) -> Vec<ChangedFile> {
    let file = |path: &Path| {
        let (old, new) = (base.text(path), candidate.text(path));
        let diff = TextDiff::from_lines(&old, &new);
        let added = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert);
        let lines: Vec<Line> = added
            .filter_map(|change| {
                Some(Line {
                    number: change.new_index()? + 1,
                    text: change.value().trim_end().into(),
                    runs: None,
                })
            })
            .collect();
        (!lines.is_empty()).then(|| ChangedFile { path: path.display().to_string(), lines })
    };
    base.differences(candidate)
        .filter(|path| path.starts_with("core/src"))
        .filter_map(file)
        .collect()
}

/// Fills in how often `verify` runs each changed line of the tree that is on the stage.
pub fn count(stage: &Stage<'_>, seed: u64, journal: &mut Journal<'_>) -> Outcome {
    /// Enough for most lines, in a fraction of the time.
    const FEW_CASES: &str = "--cases=1000";
    let is_comment =
        |line: &Line| line.text.trim().is_empty() || line.text.trim().starts_with("//");
    if journal.report.changes.iter().flat_map(|file| &file.lines).all(is_comment) {
        return Ok((Status::Passed, "no line of code in the core was added or altered".into()));
    }
    let Some(meter) = Meter::build(stage.checkout(), journal.listener)? else {
        return Ok((Status::Skipped, MISSING_TOOLS.into()));
    };
    let mut extent = "a short verify";
    measure(&meter, &[&format!("--seed={seed}"), FEW_CASES], &mut journal.report.changes)?;
    if never_ran(&journal.report.changes) > 0 {
        journal.status("Some changed lines have not run yet; counting in a whole verify");
        extent = "a short and a whole verify";
        measure(&meter, &[&format!("--seed={seed}")], &mut journal.report.changes)?;
    }
    let changes = &journal.report.changes;
    let code =
        changes.iter().flat_map(|file| &file.lines).filter(|line| line.runs.is_some()).count();
    Ok(match (code, never_ran(changes)) {
        (0, _) => (
            Status::Review,
            "no changed line has a counter: they are declarations, tests, or not compiled here"
                .into(),
        ),
        (_, 0) => (
            Status::Passed,
            format!("{} of code, all run by {extent}", counted(code, "changed line")),
        ),
        (_, unrun) => (
            Status::Review,
            format!("{unrun} of {} of code never ran in {extent}", counted(code, "changed line")),
        ),
    })
}

fn measure(meter: &Meter<'_>, options: &[&str], changes: &mut [ChangedFile]) -> Result<()> {
    meter.verify(options)?;
    let counts = meter.counts()?;
    for file in changes {
        let counts = counts.get(Path::new(&file.path));
        file.lines.iter_mut().for_each(|line| {
            line.runs = counts.and_then(|counts| counts.get(&line.number).copied())
        });
    }
    Ok(())
}
