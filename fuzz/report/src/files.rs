//! Reading and writing files, listing folders, and making temporary ones.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::{Context, Result};

/// The limit on a file that is neither an input nor a report:
/// a solution, a fuzzer's file or a list.
pub const SMALL_FILE: u64 = 16 << 20;

/// Every file at any depth, sorted.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = walk(folder, |_| true)?.into_iter().filter(|entry| !entry.file_type().is_dir());
    Ok(files.map(DirEntry::into_path).collect())
}

/// The files and folders that are wanted, at any depth and sorted. Others are not entered.
pub fn walk(folder: &Path, is_wanted: fn(&DirEntry) -> bool) -> io::Result<Vec<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    Ok(entries.into_iter().filter_entry(is_wanted).collect::<walkdir::Result<_>>()?)
}

/// A folder that is removed when it is dropped.
pub fn scratch() -> Result<TempDir> {
    tempfile::Builder::new().prefix("banrye-").tempdir().or_inconclusive("make a temporary folder")
}

/// A file of at most `limit` bytes. A larger one is refused before it is read.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || read_all(open(path, limit)?, limit);
    read().or_usage(format_args!("read {}", path.display()))
}

/// Fails if the file says that it has over `limit` bytes. A pipe or a device does not say.
pub fn open(path: &Path, limit: u64) -> io::Result<File> {
    let file = File::open(path)?;
    within(file.metadata()?.len(), limit).map(|()| file)
}

/// All of a stream of at most `limit` bytes.
pub fn read_all(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    within(bytes.len() as u64, limit).map(|()| bytes)
}

/// A whole file, or about `most` bytes from its two ends.
pub fn read_ends(mut file: File, most: u64) -> io::Result<Vec<u8>> {
    let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
    for start in [0, length.saturating_sub(most / 2).max(most / 2)] {
        file.seek(SeekFrom::Start(start))?;
        (&file).take(most / 2).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn within(size: u64, limit: u64) -> io::Result<()> {
    if size > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// Text in any encoding. A byte order mark settles which, and Korean is the likeliest without one.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The beginning is enough to tell, and a program's output may be cut off at any byte.
    detector.feed(&bytes[..bytes.len().min(1 << 18)], false);
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0
}

/// Writes a file, and first makes any folders that it needs.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, contents))
        .or_inconclusive(format_args!("write {}", path.display()))
}

/// Holds an exclusive lock on a folder until it is dropped.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    // On Windows a folder itself cannot be locked, so a file in it is.
    let handle = match cfg!(windows) {
        true => File::options().create(true).append(true).read(true).open(folder.join(".lock"))?,
        false => File::open(folder)?,
    };
    handle.lock().map(|()| handle)
}
