//! The verdict that follows from the steps.

use banrye_harness::outcome::change::never_ran;
use banrye_harness::outcome::report::{Report, Status, Verdict};
use banrye_harness::outcome::words::counted;

use super::step::ACCEPTED;

/// `unsafe_lines` are the places that `unsafety` found.
pub fn conclude(unsafe_lines: &[String], report: &mut Report) {
    let [failed, unrun, skipped, review] =
        [Status::Failed, Status::CouldNotRun, Status::Skipped, Status::Review]
            .map(|status| report.steps_that(status));
    let (verdict, mut parts) = match (failed, unrun) {
        (Some(failed), _) => (Verdict::Fail, vec![format!("do not merge; failed: {failed}")]),
        (_, Some(unrun)) => (Verdict::Inconclusive, vec![format!("could not run: {unrun}")]),
        _ => (Verdict::Pass, vec!["this change may merge".into()]),
    };
    let unrun_lines = never_ran(&report.changes);
    parts.extend(
        (unrun_lines > 0).then(|| format!("{} never ran", counted(unrun_lines, "changed line"))),
    );
    if !unsafe_lines.is_empty() {
        parts.push(format!("unsafe code to review at {}", unsafe_lines.join(" and ")));
    }
    let complaints = report
        .steps
        .iter()
        .filter(|step| step.status == Status::Review)
        .flat_map(|step| step.detail.split("; "));
    parts.extend(complaints.filter(|words| words.ends_with(ACCEPTED)).map(String::from));
    if verdict == Verdict::Pass {
        parts.extend(skipped.map(|steps| format!("skipped: {steps}")));
        parts.extend(review.map(|steps| format!("to review: {steps}")));
    }
    (report.verdict, report.headline) = (verdict, parts.join("; "));
}
