//! Folders: listing them, and making temporary ones.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::{Context, Result};

/// Every file at any depth, sorted.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .collect::<walkdir::Result<Vec<_>>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| !entry.file_type().is_dir())
        .map(walkdir::DirEntry::into_path)
        .collect())
}

/// A folder that is removed when it is dropped.
pub fn scratch() -> Result<TempDir> {
    tempfile::Builder::new().prefix("banrye-").tempdir().or_inconclusive("make a temporary folder")
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, contents))
        .or_inconclusive(format_args!("write {}", path.display()))
}
