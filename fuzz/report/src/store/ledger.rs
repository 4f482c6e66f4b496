//! Tells the files that banrye wrote in a folder from those that someone else did.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh64::Xxh64;

use super::atomic::write_file;
use crate::{Report, files};

/// The files of a report.
pub const FORMS: [&str; 3] = ["report.json", "report.html", "report.md"];
const NAME: &str = ".banrye-files";
/// The latest contents that are listed under one name: the file's, that in `previous/`, and spares.
const VERSIONS: usize = 4;

/// A line for each file that banrye wrote, with a hash of its contents and its name.
pub struct Ledger {
    path: PathBuf,
    lines: Vec<String>,
}

fn line(name: &str, mut contents: impl Read) -> io::Result<String> {
    let (mut hash, mut buffer) = (Xxh64::new(0), [0; 1 << 14]);
    while let count @ 1.. = contents.read(&mut buffer)? {
        hash.update(&buffer[..count]);
    }
    Ok(format!("{:016x} {name}\n", hash.digest()))
}

fn is_there(file: &Path) -> bool {
    file.symlink_metadata().is_ok()
}

impl Ledger {
    /// The caller holds the folder's lock.
    pub fn of(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let text = fs::read_to_string(&path).unwrap_or_default();
        Self { path, lines: text.split_inclusive('\n').map(String::from).collect() }
    }

    /// Lists files that are about to be written.
    pub fn add<'f>(
        mut self,
        files: impl IntoIterator<Item = (&'f str, &'f str)>,
    ) -> io::Result<()> {
        for (name, text) in files {
            self.lines.insert(0, line(name, text.as_bytes())?);
            let (ending, mut versions) = (format!(" {name}\n"), 1..);
            self.lines.retain(|line| !line.ends_with(&ending) || versions.next() <= Some(VERSIONS));
        }
        write_file(self.path.parent().expect("in a folder"), &self.path, &self.lines.concat())
    }

    /// Whether nothing of anyone else's is lost by writing this file.
    pub fn may_replace(&self, folder: &Path, name: &str) -> bool {
        !is_there(&folder.join(name)) || self.lists(folder, name)
    }

    fn lists(&self, folder: &Path, name: &str) -> bool {
        let file = folder.join(name);
        let is_listed = |file| line(name, file).is_ok_and(|line| self.lines.contains(&line));
        file.symlink_metadata().is_ok_and(|it| it.is_file())
            && File::open(file).is_ok_and(is_listed)
    }

    /// A form of the report in this folder that is not as banrye wrote it.
    ///
    /// A report that is not listed was copied here, or its folder has no ledger. Its
    /// `report.json` then vouches for the two pages.
    pub fn foreign_form(&self, folder: &Path) -> Option<PathBuf> {
        let unlisted: Vec<_> =
            FORMS.into_iter().filter(|it| !self.may_replace(folder, it)).collect();
        let report = unlisted.contains(&FORMS[0]).then(|| Report::load(folder).ok()).flatten();
        let is_vouched_for = |file: &PathBuf| {
            let Some(Report { verdict, command, .. }) = &report else { return false };
            let mut start = Vec::new();
            _ = File::open(file).and_then(|file| file.take(1024).read_to_end(&mut start));
            let start = files::decoded(&start);
            file.ends_with(FORMS[0])
                || start.contains(&format!("<title>{verdict}: banrye {command}</title>"))
                || start.starts_with(&format!("## {verdict}: "))
        };
        unlisted.into_iter().map(|name| folder.join(name)).find(|file| !is_vouched_for(file))
    }
}
