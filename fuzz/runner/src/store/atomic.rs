//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::process::system::make_public;

/// Its draft is made in `folder`.
pub fn write_file(folder: &Path, file: &Path, text: &str) -> io::Result<()> {
    Ok(draft_file(folder, text)?.persist(file).map(drop)?)
}

/// The text in a hidden file, which is removed unless it is given its name.
pub fn draft_file(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut files = tempfile::Builder::new();
    make_public(files.prefix(".draft"));
    let mut draft = files.tempfile_in(folder)?;
    write_through(draft.as_file_mut(), text.as_bytes()).map(|()| draft)
}

/// A full disk may show only when the data is synced.
pub fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}
