//! The verdict that follows from the steps.

use banrye_harness::outcome::report::{Report, Status, Verdict};

pub fn conclude(report: &mut Report) {
    let named = |status: Status| report.steps_that(status);
    (report.verdict, report.headline) =
        match (named(Status::Failed), named(Status::CouldNotRun), named(Status::Skipped)) {
            (Some(failed), ..) => (Verdict::Fail, format!("do not merge; failed: {failed}")),
            (_, Some(unrun), _) => (Verdict::Inconclusive, format!("could not run: {unrun}")),
            (.., Some(skipped)) => {
                (Verdict::Pass, format!("this change may merge; skipped: {skipped}"))
            }
            _ => (Verdict::Pass, "this change may merge".into()),
        };
}
