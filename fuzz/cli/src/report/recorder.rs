//! Keeps a run's report, and writes it and its findings to `--out`.
//!
//! Everything is written under a temporary name and then renamed, so a kill, a full disk or a
//! second run in the same folder never leaves half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use banrye_harness::finding::Finding;

use super::{FORMAT, Report, Saved, Verdict, html, markdown, sections, terminal};
use crate::console::{self, Console};
use crate::error::{Context, Result};
use crate::{interrupt, unix};

pub struct Recorder {
    pub report: Report,
    folder: PathBuf,
    /// `None` for a run that is already over.
    started: Option<Instant>,
}

impl Recorder {
    pub fn open(command: &str, folder: &Path) -> Result<Self> {
        let report = Report {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            ..Report::default()
        };
        Ok(Self { started: Some(Instant::now()), ..Self::resume(report, folder)? })
    }

    /// Fails at once if the folder cannot be written to, rather than after the campaign.
    pub fn resume(report: Report, folder: &Path) -> Result<Self> {
        let probe = fs::create_dir_all(folder.join("findings"))
            .and_then(|()| tempfile::tempfile_in(folder));
        probe.or_usage(format_args!("write to {}", folder.display()))?;
        Ok(Self { report, folder: folder.into(), started: None })
    }

    /// Saves a finding now, unless its bug has one. `reproduce` is given the path of its input.
    pub fn save(&mut self, finding: Finding, reproduce: impl FnOnce(&Finding, &Path) -> String) {
        let is_duplicate = |saved: &Saved| {
            (&saved.finding.puzzle, &saved.finding.bug) == (&finding.puzzle, &finding.bug)
        };
        if self.report.findings.iter().any(is_duplicate) {
            return;
        }
        let id = finding.id();
        let place = self.folder.join("findings").join(&id);
        let mut saved =
            Saved { reproduce: reproduce(&finding, &place.join("input.txt")), id, finding };
        if let Err(error) = self.write_finding(&saved, &place) {
            // It still goes into the report and onto the terminal.
            saved
                .finding
                .notes
                .push(format!("It could not be saved to {}: {error}", place.display()));
        }
        self.report.findings.push(saved);
    }

    fn write_finding(&self, saved: &Saved, place: &Path) -> io::Result<()> {
        let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(&self.folder)?;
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
    pub fn finish(mut self, console: &mut Console<'_>) -> Result<Verdict> {
        if let Some(started) = self.started {
            self.report.seconds = started.elapsed().as_secs_f64();
            self.report.interrupted = interrupt::requested();
        }
        let blocks = sections::outline(&self.report);
        let files = [
            (
                "report.json",
                serde_json::to_string_pretty(&self.report).expect("a report is plain data") + "\n",
            ),
            ("report.html", html::render(&self.report, &blocks)),
            ("report.md", markdown::render(&blocks)),
        ];
        let written = self
            .write_files(&files)
            .or_inconclusive(format_args!("write the report to {}", self.folder.display()));
        let printed = console.conclude(&terminal::render(&blocks));
        match written.and(printed) {
            Ok(()) => console::status(format_args!(
                "\nReport: {}",
                self.folder.join("report.html").display()
            )),
            // A finding outranks the trouble with writing it down.
            Err(error) if self.report.verdict == Verdict::Fail => console::error(&error),
            Err(error) => return Err(error),
        }
        Ok(self.report.verdict)
    }

    fn write_files(&self, files: &[(&str, String)]) -> io::Result<()> {
        let mut drafts = Vec::new();
        for (name, text) in files {
            let mut draft = tempfile::Builder::new()
                .prefix(".draft")
                .permissions(unix::public_permissions())
                .tempfile_in(&self.folder)?;
            write_through(draft.as_file_mut(), text)?;
            drafts.push((draft, self.folder.join(name)));
        }
        // The lock keeps the three forms from coming out of two runs.
        let _lock = unix::lock_folder(&self.folder)?;
        drafts.into_iter().try_for_each(|(draft, path)| Ok(draft.persist(path).map(drop)?))
    }
}

/// A full disk may show only when the data is synced.
fn write_through(file: &mut File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
