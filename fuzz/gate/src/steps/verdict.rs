//! The verdict that follows from the steps.

use banrye_report::{Report, Status, Verdict};

/// `unsafe_lines` are the places that `unsafety` found, and `remarks` all else that the headline must say.
pub fn conclude(unsafe_lines: &[String], remarks: &[String], report: &mut Report) {
    let [failed, unrun, skipped, review] =
        [Status::Failed, Status::CouldNotRun, Status::Skipped, Status::Review]
            .map(|status| report.steps_that(status));
    let (verdict, mut parts) = match (failed, unrun) {
        (Some(failed), _) => (Verdict::Fail, vec![format!("do not merge; failed: {failed}")]),
        (_, Some(unrun)) => (Verdict::Inconclusive, vec![format!("could not run: {unrun}")]),
        _ => (Verdict::Pass, vec!["this change may merge".into()]),
    };

    if !unsafe_lines.is_empty() {
        parts.push(format!("unsafe code to review at {}", unsafe_lines.join(" and ")));
    }
    parts.extend_from_slice(remarks);
    if verdict == Verdict::Pass {
        parts.extend(skipped.map(|steps| format!("skipped: {steps}")));
        parts.extend(review.map(|steps| format!("to review: {steps}")));
    }
    (report.verdict, report.headline) = (verdict, parts.join("; "));
}
