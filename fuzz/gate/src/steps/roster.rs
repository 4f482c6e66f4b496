//! Announces each step as it is taken, and enters its result in the report.

use std::time::Instant;

use banrye_process::interrupt;
use banrye_report::{Journal, Status};

use super::step::{GateStep, StepResult};

pub struct Roster {
    pub steps: Vec<GateStep>,
    /// Why the remaining steps are skipped.
    pub is_over: Option<&'static str>,
    started: Instant,
}

impl Roster {
    pub fn announce(steps: Vec<GateStep>, journal: &Journal<'_>) -> Self {
        let names = steps
            .iter()
            .map(<&str>::from)
            .zip(1..)
            .map(|(name, number)| format!("{number}. {name}"));
        journal.status(format_args!("Steps: {}", Vec::from_iter(names).join("; ")));
        Self { steps, is_over: None, started: Instant::now() }
    }

    /// Whether the step is to be taken. If not, it has its row already.
    pub fn begin(&mut self, step: GateStep, journal: &mut Journal<'_>) -> bool {
        let (name, number): (&str, _) =
            (step.into(), self.steps.iter().take_while(|&&it| it <= step).count());
        self.started = Instant::now();
        match self.is_over {
            Some(why) => journal.report.step(name, Status::Skipped, why),
            None if interrupt::requested() => {
                journal.report.step(name, Status::CouldNotRun, "interrupted")
            }
            None => {
                journal.status(format_args!("Step {number} of {}: {name}", self.steps.len()));
                return true;
            }
        }
        false
    }

    pub fn end(&mut self, step: GateStep, result: StepResult, journal: &mut Journal<'_>) {
        let (name, report): (&str, _) = (step.into(), &mut journal.report);
        match result {
            _ if interrupt::requested() => report.step(name, Status::CouldNotRun, "interrupted"),
            Ok((status, detail)) => report.step(name, status, detail),
            Err(error) => report.could_not_run(name, &error),
        }
        // A snapshot that awaits review does not make a change wrong.
        if report.last_status() == Status::Failed && step != GateStep::Snapshots {
            self.is_over = Some("the change is wrong already");
        }
        report.step_seconds.insert(name.into(), self.started.elapsed().as_secs_f64());
    }
}
