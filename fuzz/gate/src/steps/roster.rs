//! Announces each step as it is taken, and enters its result in the report.

use std::time::Instant;

use banrye_process::interrupt;
use banrye_report::{Journal, Status};

use super::step::{GateStep, StepResult};

pub fn announce(steps: &[GateStep], journal: &Journal<'_>) {
    let names = steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}"));
    journal.status(format_args!("Steps: {}", Vec::from_iter(names).join("; ")));
}

/// Takes the steps in order, until one makes the rest needless.
pub fn take<'l>(
    steps: &[GateStep],
    journal: &mut Journal<'l>,
    mut work: impl FnMut(GateStep, &mut Journal<'l>) -> StepResult,
) {
    let mut why_needless = None;
    for (&step, number) in steps.iter().zip(1..) {
        let (name, started) = (step.to_string(), Instant::now());
        if let Some(why) = why_needless {
            journal.report.step(&name, Status::Skipped, why);
            continue;
        }
        let result = (!interrupt::requested()).then(|| {
            journal.status(format_args!("Step {number} of {}: {name}", steps.len()));
            work(step, journal)
        });
        let report = &mut journal.report;
        match result.filter(|_| !interrupt::requested()) {
            None => report.step(&name, Status::CouldNotRun, "interrupted"),
            Some(Ok((status, detail))) => report.step(&name, status, detail),
            Some(Err(error)) => report.could_not_run(&name, &error),
        }
        report.step_seconds.insert(name, started.elapsed().as_secs_f64());
        why_needless = match (step, report.last_status()) {
            (GateStep::Example, Status::CouldNotRun) => Some("there is nothing to compare"),
            // A snapshot that awaits review does not make a change wrong.
            (GateStep::Snapshots, _) => None,
            (_, status) => (status == Status::Failed).then_some("the change is wrong already"),
        };
    }
}
