//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Its draft is made in `folder`.
pub fn write_file(folder: &Path, file: &Path, text: &str) -> io::Result<()> {
    Ok(draft_file(folder, text)?.persist(file).map(drop)?)
}

/// The text in a hidden file, which is removed unless it is given its name.
pub fn draft_file(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    // A temporary file is private by default, but a result should not be.
    let mut draft =
        tempfile::Builder::new().prefix(".draft").make_in(folder, |it| File::create_new(it))?;
    write_through(draft.as_file_mut(), text.as_bytes()).map(|()| draft)
}

/// A full disk may show only when the data is synced.
pub fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}
