//! How a long run tells its caller what is happening, without printing.

use std::fmt::Display;

use crate::{Finding, Report, Saved};

/// What a [`Listener`] is told while a run goes on.
pub enum Event<'e> {
    /// A new stage has begun.
    Status(&'e str),
    /// The stage has come further.
    Progress {
        /// How much of it is done, from 0 to 1.
        fraction: f64,
        /// One line on where it stands, which replaces the last.
        message: &'e str,
    },
    /// The first finding of a bug. The listener stores it now, so that a kill cannot lose it.
    Found(&'e mut Saved),
    /// A finding that is still being shrunk. The next draft or finding replaces it.
    Draft(&'e mut Saved),
}

/// Hears of each event as it happens, on any thread.
pub type Listener<'l> = &'l (dyn Fn(Event<'_>) + Sync);

/// A report in the making, and who is following it.
pub struct Journal<'l> {
    /// What the run has recorded so far.
    pub report: Report,
    /// Told of each stage, and of each finding that is kept.
    pub listener: Listener<'l>,
}

impl Journal<'_> {
    /// Announces a new stage.
    pub fn status(&self, message: impl Display) {
        (self.listener)(Event::Status(&message.to_string()));
    }

    /// Says how much of the stage is done, from 0 to 1.
    pub fn progress(&self, fraction: f64, message: impl Display) {
        (self.listener)(Event::Progress { fraction, message: &message.to_string() });
    }

    /// Gives a new finding its ID, and [keeps](Self::keep) it.
    pub fn found(&mut self, finding: Finding) {
        self.keep(Saved { id: finding.id(), reproduce: String::new(), finding });
    }

    /// Has a finding stored as it stands, until the next one replaces it. It is not in the report.
    pub fn draft(&self, finding: Finding) {
        // The ID is this process's alone, since the draft is removed again.
        let id = format!("{}-draft-{}", finding.id(), std::process::id());
        (self.listener)(Event::Draft(&mut Saved { id, reproduce: String::new(), finding }));
    }

    /// Adds a finding to the report, unless its bug has one.
    pub fn keep(&mut self, mut saved: Saved) {
        let bug = |saved: &Saved| (saved.finding.puzzle.clone(), saved.finding.bug.clone());
        if self.report.findings.iter().all(|earlier| bug(earlier) != bug(&saved)) {
            // The stored ID may come from someone's file, and it names a folder.
            saved.id = saved.finding.id();
            (self.listener)(Event::Found(&mut saved));
            self.report.findings.push(saved);
        }
    }
}
