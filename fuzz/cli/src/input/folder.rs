//! Finds the inputs among the files in a folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use banrye_report::{Context, files};

use crate::error::{Error, Result};

/// The file itself, or the inputs at any depth in a folder, by name. Litter and files of
/// answers are no inputs, and of a saved finding only the `input.txt` is one, if it
/// is this puzzle's.
pub fn files_at(path: &Path, puzzle: Option<&str>) -> Result<Vec<PathBuf>> {
    let puzzle = puzzle.unwrap_or_default();
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = files::walk(path, |entry| !is_litter(&entry.file_name().to_string_lossy()));
    let entries = entries.or_usage(format_args!("read {}", path.display()))?;
    let is_input = |file: &PathBuf| {
        if file.with_file_name("reproduce.txt").exists() {
            let id = file.parent().and_then(Path::file_name).unwrap_or(puzzle.as_ref());
            return file.ends_with("input.txt") && id.to_string_lossy().starts_with(puzzle);
        }
        !holds_answers(file)
    };
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    let inputs: Vec<_> = files.map(|entry| entry.into_path()).filter(is_input).collect();
    if inputs.is_empty() {
        let what = format!("{puzzle} input");
        return Err(Error::usage(format!("there is no {} in {}", what.trim(), path.display())));
    }
    Ok(inputs)
}

/// Whether it is hidden, or something that a system or an editor leaves in folders.
fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    ["desktop.ini", "thumbs.db", "ehthumbs.db", "__macosx", "$recycle.bin", "icon\r"]
        .contains(&&*name)
        || [".", "~$"].iter().any(|start| name.starts_with(start))
        || ["~", "zone.identifier"].iter().any(|end| name.ends_with(end))
}

/// Whether its lines with digits all begin as `#1 12` does. A title may, but no input's rows do.
fn holds_answers(file: &Path) -> bool {
    let mut start = Vec::new();
    _ = File::open(file).and_then(|file| file.take(4096).read_to_end(&mut start));
    // UTF-16 with no byte order mark reads as its letters with a NUL beside each.
    let text = files::decoded(&start).replace('\0', "");
    let mut lines =
        text.split(['\n', '\r']).filter(|it| it.contains(|c: char| c.is_ascii_digit())).peekable();
    lines.peek().is_some() && lines.all(|line| line.trim_start().starts_with('#'))
}
