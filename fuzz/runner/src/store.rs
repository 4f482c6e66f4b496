//! Writes the `--out` folder.
//!
//! Everything is written under a temporary name and then renamed, so a kill, a full disk or a
//! second run in the same folder never leaves half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use banrye_harness::outcome::report::{Report, Saved};

use crate::error::{Context, Result};
use crate::process::system::{lock_folder, make_public};
use crate::raw_input;

const FORMS: [&str; 3] = ["report.json", "report.html", "report.md"];
const PREVIOUS: &str = "previous";

/// Fails at once if the folder cannot be written to, rather than after a campaign.
pub fn prepare(folder: &Path) -> Result<()> {
    let probe =
        fs::create_dir_all(folder.join("findings")).and_then(|()| tempfile::tempfile_in(folder));
    probe.map(drop).or_usage(format_args!("write to {}", folder.display()))
}

/// Moves the last run's report into `previous/`, where it is kept and cannot pass for a new one.
pub fn retire(folder: &Path) -> Result<()> {
    if forms_in(folder).next().is_some() {
        let retired = lock_folder(folder).and_then(|_lock| move_to_previous(folder));
        retired.or_usage(format_args!("move the last report in {} aside", folder.display()))?;
    }
    Ok(())
}

/// The folders whose reports change when one is written to this folder.
pub fn folders_written(folder: &Path) -> [PathBuf; 2] {
    [folder.into(), folder.join(PREVIOUS)]
}

fn forms_in(folder: &Path) -> impl Iterator<Item = &str> {
    FORMS.into_iter().filter(|name| folder.join(name).exists())
}

/// The caller holds the lock.
fn move_to_previous(folder: &Path) -> io::Result<()> {
    forms_in(folder).try_for_each(|name| {
        fs::create_dir_all(folder.join(PREVIOUS))?;
        fs::rename(folder.join(name), folder.join(PREVIOUS).join(name))
    })
}

pub fn place_of(folder: &Path, saved: &Saved) -> PathBuf {
    folder.join("findings").join(&saved.id)
}

pub fn write_finding(folder: &Path, saved: &Saved) -> io::Result<()> {
    let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(folder)?;
    let (finding, reproduce) = (&saved.finding, format!("{}\n", saved.reproduce));
    let files = [
        ("input", &raw_input::bytes_of(finding)[..]),
        ("expected", finding.expected.as_bytes()),
        ("actual", finding.actual.as_bytes()),
        ("reproduce", reproduce.as_bytes()),
    ];
    for (name, bytes) in files {
        write_through(&mut File::create(draft.path().join(name).with_extension("txt"))?, bytes)?;
    }
    let place = place_of(folder, saved);
    match fs::rename(&draft, &place) {
        // It holds the same finding, but another solution may have led to it.
        Err(_) if place.is_dir() => add_line(folder, &place.join("reproduce.txt"), &reproduce),
        result => result,
    }
}

fn add_line(folder: &Path, file: &Path, line: &str) -> io::Result<()> {
    let _lock = lock_folder(folder)?;
    let lines = fs::read_to_string(file)?;
    if format!("\n{lines}").contains(&format!("\n{line}")) {
        return Ok(());
    }
    write_file(folder, file, &(lines + line))
}

/// Removes a finding that a smaller one has replaced.
pub fn remove_finding(folder: &Path, id: &str) -> io::Result<()> {
    let bin = tempfile::Builder::new().prefix(".draft").tempdir_in(folder)?;
    fs::rename(folder.join("findings").join(id), bin.path().join(id))
}

pub(crate) fn write_file(folder: &Path, file: &Path, text: &str) -> io::Result<()> {
    let mut draft = draft_file(folder)?;
    write_through(draft.as_file_mut(), text.as_bytes())?;
    Ok(draft.persist(file).map(drop)?)
}

fn draft_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut files = tempfile::Builder::new();
    make_public(files.prefix(".draft"));
    files.tempfile_in(folder)
}

pub fn write_report(folder: &Path, report: &Report, [html, markdown]: [String; 2]) -> Result<()> {
    let json = serde_json::to_string_pretty(report).expect("a report is plain data") + "\n";
    let write = || -> io::Result<()> {
        let mut drafts = Vec::new();
        for (name, text) in FORMS.into_iter().zip([json, html, markdown]) {
            let mut draft = draft_file(folder)?;
            write_through(draft.as_file_mut(), text.as_bytes())?;
            drafts.push((draft, folder.join(name)));
        }
        // The lock keeps the three forms from coming out of two runs.
        let _lock = lock_folder(folder)?;
        // Another run may have finished here since this one began.
        move_to_previous(folder)?;
        drafts.into_iter().try_for_each(|(draft, path)| Ok(draft.persist(path).map(drop)?))
    };
    write().or_inconclusive(format_args!("write the report to {}", folder.display()))
}

/// A full disk may show only when the data is synced.
fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}
