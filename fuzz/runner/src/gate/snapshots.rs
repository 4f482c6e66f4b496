//! The gate's snapshot step.

use std::ffi::OsStr;
use std::fs;

use banrye_harness::outcome::report::{Report, Status};
use banrye_harness::outcome::words::counted;
use similar::TextDiff;

use super::step::Outcome;
use crate::error::Context;
use crate::files::files_under;
use crate::process;
use crate::source::stage::Stage;

pub fn check(stage: &Stage, report: &mut Report) -> Outcome {
    // Forcing a pass makes insta write every new snapshot instead of stopping at the first.
    let settings = [("INSTA_UPDATE", "new"), ("INSTA_FORCE_PASS", "1"), ("INSTA_OUTPUT", "none")]
        .map(|(name, value)| (name, OsStr::new(value)));
    let run = stage.test(
        "snapshots",
        &[&settings[..], &[("INSTA_WORKSPACE_ROOT", stage.root().as_os_str())]].concat(),
    )?;

    let files =
        files_under(&stage.root().join("snapshots")).or_inconclusive("list the snapshots")?;
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| path.extension() == Some(wanted.as_ref()))
    };
    for new in with_extension("new") {
        let old = new.with_extension("");
        let name = old.strip_prefix(stage.root()).unwrap_or(&old).display();
        report.exhibit(
            format!("Not accepted: {name}"),
            &diff(fs::read(&old).ok().as_deref(), fs::read(new).ok().as_deref()),
        );
    }
    if !run.succeeded() {
        report.exhibit(
            "Log of the snapshot tests".into(),
            process::last_lines(&run.stdout_text(), 60),
        );
    }
    Ok(match with_extension("new").count() {
        0 if run.succeeded() => (
            Status::Passed,
            format!("{} as accepted", counted(with_extension("snap").count(), "snapshot")),
        ),
        0 => (Status::Failed, "a snapshot test fails or hangs".into()),
        changed => (
            Status::Failed,
            format!(
                "{} changed; to accept, run `cargo insta test; cargo insta review`",
                counted(changed, "snapshot")
            ),
        ),
    })
}

/// A unified diff of two snapshot files, without their headers.
pub fn diff(old: Option<&[u8]>, new: Option<&[u8]>) -> String {
    let [old, new] = [old, new].map(|bytes| {
        let text = String::from_utf8_lossy(bytes.unwrap_or_default());
        text.split_once("\n---\n").map_or(&*text, |(_, body)| body).to_owned()
    });
    TextDiff::from_lines(&old, &new).unified_diff().to_string()
}
