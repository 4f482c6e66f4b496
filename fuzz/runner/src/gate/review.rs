//! Lists the edits that a person should read.

use std::path::Path;

use banrye_harness::outcome::report::{Report, Status};
use banrye_harness::outcome::words::counted;

use super::snapshots;
use crate::source::tree::Tree;

/// Edits to the checks themselves are allowed, but someone should read them.
pub fn list(base: &Tree, candidate: &Tree, report: &mut Report) {
    let is_check = |path: &&Path| {
        ["reference", "fuzz", "snapshots"].iter().any(|folder| path.starts_with(folder))
    };
    let edited: Vec<&Path> = base.differences(candidate).filter(is_check).collect();
    if edited.is_empty() {
        return;
    }
    report.step(
        "edits to the checks",
        Status::Review,
        format!("{}, listed below", counted(edited.len(), "file")),
    );
    let line = |path: &&Path| match (base.get(path), candidate.get(path)) {
        (None, _) => format!("added    {}\n", path.display()),
        (_, None) => format!("deleted  {}\n", path.display()),
        _ => format!("changed  {}\n", path.display()),
    };
    let title =
        "For review: edits to the reference, harness, ledger, regression cases or snapshots";
    report.exhibit(title.into(), &edited.iter().map(line).collect::<String>());
    for path in edited
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "snap"))
    {
        report.exhibit(
            format!("Accepted in the working tree: {}", path.display()),
            &snapshots::diff(base.get(path), candidate.get(path)),
        );
    }
}
