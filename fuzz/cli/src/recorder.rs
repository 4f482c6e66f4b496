//! Follows a run, and has its findings and its report stored in `--out`.

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Instant, SystemTime};

use banrye_gate::{Checkout, Repository};
use banrye_process::interrupt;
use banrye_puzzles::{PuzzleName, illustrate, shortfall};
use banrye_report::{
    Event, Finding, Journal, Provenance, Report, ReportingCommand, Revision, Verdict, html,
    markdown, sections, store, terminal,
};

use crate::console::{self, Console, quoted};
use crate::error::{Error, Result};
use std::collections::BTreeSet;

/// The command that shows a finding again, given the path of its input.
pub type Reproduce<'r> = &'r (dyn Fn(&Finding, &Path) -> String + Sync);

/// How to reproduce a finding in the harness's own engines.
pub fn replay_command(finding: &Finding, input: &Path) -> String {
    // In the checkout that it was built from, the mended code is what should run.
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    if checkout.is_some_and(|root| std::env::current_dir().is_ok_and(|here| here == root)) {
        return checkout_replay_command(finding, input);
    }
    format!("banrye {}", replay_arguments(finding, input))
}

/// The same for a finding in a checkout, whose edits the running binary may predate.
fn checkout_replay_command(finding: &Finding, input: &Path) -> String {
    format!("cargo run --release -- {}", replay_arguments(finding, input))
}

fn replay_arguments(finding: &Finding, input: &Path) -> String {
    if finding.is_of_the_start() {
        return "verify --cases 0".into();
    }
    let subject = match &finding.bytes {
        Some(_) => String::new(),
        None if finding.is_readers() => "--target reader ".into(),
        None => quoted(&finding.puzzle) + " ",
    };
    let options = finding.replay_options().into_iter().flat_map(str::split_whitespace);
    let options: String = options.map(|word| quoted(word) + " ").collect();
    format!("replay {options}{subject}{}", quoted(input))
}

/// The source that this binary was built from. `main` sets it, because it changes with each commit
/// and each first edit, and so would have this whole library compiled again.
pub static BUILT_FROM: OnceLock<Revision> = OnceLock::new();

pub struct Recorder<'r> {
    folder: &'r Path,
    reproduce: Reproduce<'r>,
    /// That of the code under test.
    revision: Option<Revision>,
    /// The ID of the saved finding that is still being shrunk.
    draft: Mutex<Option<String>>,
}

impl<'r> Recorder<'r> {
    /// Fails at once if the folder cannot be written to, rather than after the campaign.
    pub fn open(folder: &'r Path, reproduce: Reproduce<'r>) -> Result<Self> {
        store::prepare(folder)?;
        Ok(Self { folder, reproduce, revision: BUILT_FROM.get().cloned(), draft: Mutex::default() })
    }

    /// For a command that builds the checkout, and so tests that and not this binary.
    pub fn for_checkout(folder: &'r Path, checkout: &Checkout) -> Result<Self> {
        Ok(Self { revision: checkout.revision(), ..Self::open(folder, &checkout_replay_command)? })
    }

    /// For the gate in someone's own repository.
    pub fn for_examples(folder: &'r Path, repository: &Repository) -> Result<Self> {
        Ok(Self { revision: repository.revision(), ..Self::open(folder, &replay_command)? })
    }

    /// Shows the work's progress, saves each finding as it comes, and ends with the report.
    pub fn record<E>(
        &self,
        command: ReportingCommand,
        console: &mut Console<'_>,
        work: impl FnOnce(&mut Journal<'_>) -> Result<(), E>,
    ) -> Result<Verdict>
    where
        Error: From<E>,
    {
        interrupt::listen();
        store::retire(self.folder)?;
        let (started, follower) = (Instant::now(), console::follower());
        let listener = |event: Event<'_>| match event {
            Event::Found(saved) => {
                follower(Event::Found(saved));
                self.save(Event::Found(saved));
            }
            Event::Draft(_) => self.save(event),
            _ => follower(event),
        };
        let mut journal = Journal { report: Report::new(command), listener: &listener };
        let back_ends =
            BTreeSet::from_iter(PuzzleName::ALL.into_iter().flat_map(PuzzleName::back_ends));
        journal.report.runs.push(Provenance {
            command: console.typed.clone(),
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            revision: self.revision.clone(),
            cpu: banrye_process::cpu_name(),
            threads: rayon::current_num_threads(),
            back_ends: back_ends.into_iter().map(String::from).collect(),
        });
        work(&mut journal)?;
        let mut report = journal.report;
        drop(follower);
        report.end(started.elapsed().as_secs_f64(), interrupt::requested());
        shortfall::withhold_pass(&mut report);
        self.finish(&report, console)
    }

    /// Saves the event's finding, if it has one.
    pub fn save(&self, event: Event<'_>) {
        let is_draft = matches!(event, Event::Draft(_));
        let (Event::Found(saved) | Event::Draft(saved)) = event else { return };
        let place = store::place_of(self.folder, saved);
        if saved.reproduce.is_empty() {
            saved.reproduce = (self.reproduce)(&saved.finding, &place.join("input.txt"));
        }
        if let Err(error) = store::write_finding(self.folder, saved) {
            // It still goes into the report and onto the terminal.
            saved
                .finding
                .notes
                .push(format!("It could not be saved to {}: {error}", place.display()));
            return;
        }
        let mut draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        let replaced = std::mem::replace(&mut *draft, is_draft.then(|| saved.id.clone()));
        if let Some(id) = replaced.filter(|id| *id != saved.id) {
            // One that stays is a true finding too.
            _ = store::remove_finding(self.folder, &id);
        }
    }

    /// Writes the report in every form, and prints it.
    pub fn finish(&self, report: &Report, console: &mut Console<'_>) -> Result<Verdict> {
        let blocks = sections::outline(report, illustrate);
        let pages = [html::render(report, &blocks), markdown::render(&blocks)];
        let written = store::write_report(self.folder, report, pages);
        let printed = console.conclude(&terminal::render(&blocks));
        match written.map_err(Error::from).and(printed) {
            Ok(()) => console::status(format_args!(
                "\nReport: {}",
                self.folder.join("report.html").display()
            )),
            // A finding outranks the trouble with writing it down.
            Err(error) if report.verdict == Verdict::Fail => console::error(&error),
            Err(error) => return Err(error),
        }
        Ok(report.verdict)
    }
}
