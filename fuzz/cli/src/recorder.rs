//! Follows a run, and writes its findings and its report to `--out`.
//!
//! Everything is written under a temporary name and then renamed, so a kill, a full disk or a
//! second run in the same folder never leaves half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use banrye_harness::outcome::finding::{Finding, Subject};
use banrye_harness::outcome::journal::{Event, Journal};
use banrye_harness::outcome::report::{Command, Report, Revision, Saved, Verdict};
use banrye_runner::process::interrupt;
use banrye_runner::{Checkout, provenance};

use crate::console::{self, Console, Follower, quoted};
use crate::error::{Context, Error, Result};
use crate::render::{html, markdown, sections, terminal};

/// The command that shows a finding again, given the path of its input.
pub type Reproduce<'r> = &'r (dyn Fn(&Finding, &Path) -> String + Sync);

/// How to reproduce a finding in the harness's own engines.
pub fn replay_command(finding: &Finding, input: &Path) -> String {
    format!("banrye replay {} {}", quoted(&finding.puzzle), quoted(input))
}

/// The same for a finding in a checkout, whose edits the running binary may predate.
pub fn checkout_replay_command(finding: &Finding, input: &Path) -> String {
    if finding.subject() == Some(Subject::Reader) {
        return format!("cargo fuzz run -s none reader {}", quoted(input));
    }
    replay_command(finding, input).replacen("banrye", "cargo run --release --", 1)
}

const FORMS: [&str; 3] = ["report.json", "report.html", "report.md"];

/// Moves the last run's report into `previous/`, where it is kept and cannot pass for a new one.
pub fn retire(folder: &Path) -> Result<()> {
    let retire = || -> io::Result<()> {
        let _lock = banrye_runner::lock_folder(folder)?;
        fs::create_dir_all(folder.join("previous"))?;
        let mut present = FORMS.into_iter().filter(|name| folder.join(name).exists());
        present
            .try_for_each(|name| fs::rename(folder.join(name), folder.join("previous").join(name)))
    };
    if FORMS.iter().any(|name| folder.join(name).exists()) {
        retire().or_usage(format_args!("move the last report in {} aside", folder.display()))?;
    }
    Ok(())
}

/// The source that this binary was built from.
fn own_revision() -> Option<Revision> {
    Some(Revision {
        commit: option_env!("BANRYE_COMMIT")?.into(),
        dirty: option_env!("BANRYE_DIRTY") == Some("true"),
    })
}

pub struct Recorder<'r> {
    folder: &'r Path,
    reproduce: Reproduce<'r>,
    /// That of the code under test.
    revision: Option<Revision>,
}

impl<'r> Recorder<'r> {
    /// Fails at once if the folder cannot be written to, rather than after the campaign.
    pub fn open(folder: &'r Path, reproduce: Reproduce<'r>) -> Result<Self> {
        let probe = fs::create_dir_all(folder.join("findings"))
            .and_then(|()| tempfile::tempfile_in(folder));
        probe.or_usage(format_args!("write to {}", folder.display()))?;
        Ok(Self { folder, reproduce, revision: own_revision() })
    }

    /// For a command that builds the checkout, and so tests that and not this binary.
    pub fn for_checkout(folder: &'r Path, checkout: &Checkout) -> Result<Self> {
        Ok(Self { revision: checkout.revision(), ..Self::open(folder, &checkout_replay_command)? })
    }

    /// Shows the work's progress, saves each finding as it comes, and ends with the report.
    pub fn record<E>(
        &self,
        command: Command,
        console: &mut Console<'_>,
        work: impl FnOnce(&mut Journal<'_>) -> std::result::Result<(), E>,
    ) -> Result<Verdict>
    where
        Error: From<E>,
    {
        interrupt::listen();
        retire(self.folder)?;
        let (started, follower) = (Instant::now(), Follower::default());
        let listener = |event: Event<'_>| {
            follower.show(&event);
            self.save(event);
        };
        let mut journal = Journal { report: Report::new(command), listener: &listener };
        journal.report.runs.push(provenance(console.typed.clone(), self.revision.clone()));
        work(&mut journal)?;
        let mut report = journal.report;
        drop(follower);
        report.end(started.elapsed().as_secs_f64(), interrupt::requested());
        self.finish(&report, console)
    }

    /// Saves the event's finding, if it has one.
    pub fn save(&self, event: Event<'_>) {
        let Event::Found(saved) = event else { return };
        let place = self.folder.join("findings").join(&saved.id);
        if saved.reproduce.is_empty() {
            saved.reproduce = (self.reproduce)(&saved.finding, &place.join("input.txt"));
        }
        if let Err(error) = self.write_finding(saved, &place) {
            // It still goes into the report and onto the terminal.
            saved
                .finding
                .notes
                .push(format!("It could not be saved to {}: {error}", place.display()));
        }
    }

    fn write_finding(&self, saved: &Saved, place: &Path) -> io::Result<()> {
        let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(self.folder)?;
        let (finding, reproduce) = (&saved.finding, format!("{}\n", saved.reproduce));
        let files = [
            ("input", &finding.input),
            ("expected", &finding.expected),
            ("actual", &finding.actual),
            ("reproduce", &reproduce),
        ];
        for (name, text) in files {
            write_through(&mut File::create(draft.path().join(name).with_extension("txt"))?, text)?;
        }
        // A folder of that name has the same contents already.
        fs::rename(&draft, place).or_else(|error| if place.is_dir() { Ok(()) } else { Err(error) })
    }

    /// Writes the report in every form, and prints it.
    pub fn finish(&self, report: &Report, console: &mut Console<'_>) -> Result<Verdict> {
        let blocks = sections::outline(report);
        let json = serde_json::to_string_pretty(report).expect("a report is plain data") + "\n";
        let files = [json, html::render(report, &blocks), markdown::render(&blocks)];
        let written = self
            .write_files(&files)
            .or_inconclusive(format_args!("write the report to {}", self.folder.display()));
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

    fn write_files(&self, files: &[String]) -> io::Result<()> {
        let mut drafts = Vec::new();
        for (name, text) in FORMS.iter().zip(files) {
            let mut draft = banrye_runner::public_draft(self.folder)?;
            write_through(draft.as_file_mut(), text)?;
            drafts.push((draft, self.folder.join(name)));
        }
        // The lock keeps the three forms from coming out of two runs.
        let _lock = banrye_runner::lock_folder(self.folder)?;
        drafts.into_iter().try_for_each(|(draft, path)| Ok(draft.persist(path).map(drop)?))
    }
}

/// A full disk may show only when the data is synced.
fn write_through(file: &mut File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
