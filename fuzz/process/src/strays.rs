//! Ends the descendants that have left their process group.

use std::ffi::OsString;
use std::process::Command;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

const VARIABLE: &str = "BANRYE_RUN";

/// A mark that a child hands down in its environment. Dropping it kills all that bear it, and
/// nothing else: banrye's own children may include the user's, such as the `sort` of `> >(sort)`.
pub struct Mark(OsString);

impl Mark {
    /// No other run may have this name.
    pub fn new(name: impl Into<OsString>) -> Self {
        Self(name.into())
    }

    /// Marks the command's process, and every descendant that keeps its environment.
    pub fn put_on(&self, command: &mut Command) {
        command.env(VARIABLE, &self.0);
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        /// One may start another while they are being listed.
        const SWEEPS: usize = 10;
        let mut entry = OsString::from(format!("{VARIABLE}="));
        entry.push(&self.0);
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
        for _ in 0..SWEEPS {
            let mut system = System::new();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
            let marked = system.processes().values().filter(|it| it.environ().contains(&entry));
            if marked.filter(|stray| stray.kill()).count() == 0 {
                break;
            }
        }
    }
}
