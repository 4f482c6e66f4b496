//! The gate's snapshot step.

use std::collections::BTreeSet;

use std::fs;
use std::path::{Path, PathBuf};

use banrye_report::{
    Context, Error, Journal, SnapshotChange, Status, counted, files_under, summary,
};

use super::change::Change;
use super::step::StepResult;
use super::suites::{Suites, TestSuite};
use crate::source::stage::Stage;

/// Sets the output of the candidate's snapshot tests beside the base's.
pub fn check(
    suites: &Suites,
    stage: &Stage<'_>,
    change: &Change,
    journal: &mut Journal<'_>,
) -> StepResult {
    let Change { base, candidate, .. } = change;
    let Some(passed) = suites.passed(TestSuite::Snapshots, journal)? else {
        let detail = "a snapshot test fails or hangs, which no review can accept";
        return Ok((Status::Failed, detail.into()));
    };
    let report = &mut journal.report;

    let is_snapshot = |path: &&PathBuf| {
        path.starts_with("snapshots") && path.extension() == Some("snap".as_ref())
    };
    let references = fs::read_to_string(&suites.references).unwrap_or_default();
    let accepted: Vec<&PathBuf> = candidate.0.keys().filter(is_snapshot).collect();
    let untested = accepted
        .iter()
        .filter(|path| {
            !references.lines().any(|line| Path::new(line).file_name() == path.file_name())
        })
        .count();
    if passed == 0 || accepted.is_empty() || untested > 0 {
        return Err(Error::Inconclusive(format!(
            "{} passed, and {untested} of {} were not compared",
            counted(passed, "test"),
            counted(accepted.len(), "snapshot")
        )));
    }

    let written =
        files_under(&stage.root().join("snapshots")).or_inconclusive("list the snapshots")?;
    let pending = written.iter().filter(|file| file.extension() == Some("new".as_ref()));
    let pending: BTreeSet<PathBuf> = pending
        .filter_map(|file| Some(file.strip_prefix(stage.root()).ok()?.with_extension("")))
        .collect();
    let stored = base.0.keys().filter(is_snapshot).chain(accepted.iter().copied());
    for path in BTreeSet::from_iter(stored.chain(&pending)) {
        let printed = fs::read_to_string(stage.root().join(path).with_extension("snap.new")).ok();
        let (old, new) =
            (body(&base.text(path)), body(printed.as_deref().unwrap_or(&candidate.text(path))));
        if old != new || printed.is_some() {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = stem.trim_end_matches(".txt").into();
            report.snapshots.push(SnapshotChange { name, accepted: printed.is_none(), old, new });
        }
    }
    let meaning = summary(&report.snapshots);
    Ok(match pending.len() {
        0 if report.snapshots.is_empty() => {
            (Status::Passed, format!("{} unchanged", counted(accepted.len(), "snapshot")))
        }
        0 => (Status::Review, format!("{meaning}; accepted in the working tree")),
        count => (
            Status::Failed,
            format!("{meaning}; to accept {count}, run `cargo insta test; cargo insta review`"),
        ),
    })
}

/// A snapshot file without its header.
fn body(file: &str) -> String {
    file.split_once("\n---\n").map_or(file, |(_, body)| body).into()
}
