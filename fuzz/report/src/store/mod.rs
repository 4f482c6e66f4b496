//! Writes the `--out` folder.
//!
//! Everything is written under a temporary name and then renamed, so a kill, a full disk or a
//! second run in the same folder never leaves half a file. No file is moved or replaced unless the
//! `ledger` shows that banrye wrote it.

mod atomic;
mod ledger;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use self::atomic::{draft_file, write_file, write_through};
use self::ledger::{FORMS, Ledger};
use crate::{Context, Report, Result, Saved, lock_folder};

const PREVIOUS: &str = "previous";

/// Fails at once if the folder cannot be written to, rather than after a campaign.
pub fn prepare(folder: &Path) -> Result<()> {
    let probe =
        fs::create_dir_all(folder.join("findings")).and_then(|()| tempfile::tempfile_in(folder));
    probe.map(drop).or_usage(format_args!("write to {}", folder.display()))
}

/// Moves the last run's report into `previous/`, where it is kept and cannot pass for a new one.
/// It fails, and changes nothing, if someone else's file has the name of a report's.
pub fn retire(folder: &Path) -> Result<()> {
    if folders_written(folder).iter().any(|it| forms_in(it).next().is_some()) {
        let retired = lock_folder(folder).and_then(|_lock| move_to_previous(folder));
        retired.or_usage(format_args!("write a report to {}", folder.display()))?;
    }
    Ok(())
}

/// The folders whose reports change when one is written to this folder.
pub fn folders_written(folder: &Path) -> [PathBuf; 2] {
    [folder.into(), folder.join(PREVIOUS)]
}

fn forms_in(folder: &Path) -> impl Iterator<Item = &str> {
    FORMS.into_iter().filter(|name| folder.join(name).symlink_metadata().is_ok())
}

/// The caller holds the lock.
fn move_to_previous(folder: &Path) -> io::Result<()> {
    let ([_, previous], ledger) = (folders_written(folder), Ledger::of(folder));
    if let Some(file) = ledger.foreign_form(folder).or_else(|| ledger.foreign_form(&previous)) {
        let advice = "Move it away, or give another --out";
        return Err(io::Error::other(format!(
            "{} is not as banrye wrote it. {advice}",
            file.display()
        )));
    }
    forms_in(folder).try_for_each(|name| {
        fs::create_dir_all(&previous)?;
        fs::rename(folder.join(name), previous.join(name))
    })
}

/// Saves an input as `STEM.txt`, or under the first of `STEM-2.txt` and so on that
/// is no one else's.
pub fn write_input(folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
    let write = || -> io::Result<PathBuf> {
        let (_lock, ledger) = (lock_folder(folder)?, Ledger::of(folder));
        let numbered = (2..).map(|number| format!("{stem}-{number}.txt"));
        let mut names = std::iter::once(format!("{stem}.txt")).chain(numbered);
        let name = names.find(|name| ledger.may_replace(folder, name)).expect("they never end");
        ledger.add([(name.as_str(), text)])?;
        write_file(folder, &folder.join(&name), text).map(|()| folder.join(name))
    };
    write().or_inconclusive(format_args!("write {stem}.txt to {}", folder.display()))
}

/// The finding's own folder, `findings/ID`, whether or not it exists yet.
pub fn place_of(folder: &Path, saved: &Saved) -> PathBuf {
    folder.join("findings").join(&saved.id)
}

/// Saves a finding's folder, whole or not at all.
/// If it exists, it only gains the command that reproduces it.
pub fn write_finding(folder: &Path, saved: &Saved) -> io::Result<()> {
    let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(folder)?;
    let (finding, reproduce) = (&saved.finding, format!("{}\n", saved.reproduce));
    let files = [
        ("input", &finding.input_bytes()[..]),
        ("expected", finding.expected.as_bytes()),
        ("actual", finding.actual.as_bytes()),
        ("reproduce", reproduce.as_bytes()),
    ];
    for (name, bytes) in
        files.into_iter().chain(finding.bytes.as_ref().map(|it| ("bytes", it.as_bytes())))
    {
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

/// Writes `report.json` and the two pages, and moves any earlier report into `previous/`.
pub fn write_report(folder: &Path, report: &Report, [html, markdown]: [String; 2]) -> Result<()> {
    let json = serde_json::to_string_pretty(report).expect("a report is plain data") + "\n";
    let write = || -> io::Result<()> {
        let mut drafts = Vec::new();
        let forms = || FORMS.into_iter().zip([&*json, &html, &markdown]);
        for (name, text) in forms() {
            drafts.push((draft_file(folder, text)?, folder.join(name)));
        }
        // The lock keeps the three forms from coming out of two runs.
        let _lock = lock_folder(folder)?;
        // Another run may have finished here since this one began.
        move_to_previous(folder)?;
        Ledger::of(folder).add(forms())?;
        drafts.into_iter().try_for_each(|(draft, path)| Ok(draft.persist(path).map(drop)?))
    };
    write().or_inconclusive(format_args!("write the report to {}", folder.display()))
}
