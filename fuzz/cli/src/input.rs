//! Reads boards from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use banrye_core::text::{self, Case, MAX_BYTES};

use banrye_harness::outcome::words::counted;
use banrye_harness::puzzles::PuzzleName;
use banrye_harness::{Puzzle, with_puzzle};
use banrye_runner::process::END_OF_INPUT;
use banrye_runner::solution::GivenFile;

use crate::console;
use crate::error::{Context, Error, Result};

/// An input that was read to its end.
pub struct Input {
    pub name: String,
    /// The expected output pasted below the cases.
    pasted: Vec<i64>,
}

/// Hands over each case. No path, or `-`, is standard input.
pub fn each<C: Case>(path: Option<&Path>, visit: impl FnMut(C)) -> Result<Input> {
    let (name, source) = open(path)?;
    parse(name, source, visit)
}

/// Reads every case, and warns if answers pasted below them are wrong.
pub fn all<P: Puzzle>(path: Option<&Path>) -> Result<(Input, Vec<P::Case>)> {
    let (name, source) = open(path)?;
    collect::<P>(name, source)
}

/// The same for `check`, of a file or of each input in a folder.
pub fn for_solution<P: Puzzle>(path: &Path) -> Result<Vec<GivenFile<P>>> {
    let read = |path: PathBuf| {
        let ((name, source), mut bytes) = (open(Some(&path))?, Vec::new());
        source
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .or_usage(format_args!("read {name}"))?;
        let (input, cases) = collect::<P>(name, &bytes[..])?;
        Ok(GivenFile::new(input.name, cases, bytes))
    };
    files_at(path, Some(P::NAME))?.into_iter().map(read).collect()
}

/// A file's puzzle, which its cases tell, and the file in the judge's own layout.
pub fn of_either_puzzle(file: &Path) -> Result<(PuzzleName, String)> {
    let read = |puzzle: PuzzleName| with_puzzle!(puzzle, P => all::<P>(Some(file)).map(|(_, cases)| (puzzle, text::write(&cases))));
    let line =
        |error: &Error| if let Error::Input { error, .. } = error { error.line() } else { 0 };
    // If it is neither, the reading that got further is the one that was meant.
    let [first, second] = PuzzleName::ALL;
    read(first).or_else(|one| read(second).map_err(|other| std::cmp::max_by_key(one, other, line)))
}

/// The file itself, or the inputs at any depth in a folder, by name. Hidden files and files of
/// answers are no inputs, and of a saved finding only the `input.txt` is one, if it is this puzzle's.
pub fn files_at(path: &Path, puzzle: Option<&str>) -> Result<Vec<PathBuf>> {
    let puzzle = puzzle.unwrap_or_default();
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_shown =
        |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let walk = walkdir::WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name();
    let entries: Vec<_> = (walk.into_iter().filter_entry(is_shown))
        .collect::<walkdir::Result<_>>()
        .or_usage(format_args!("read {}", path.display()))?;
    let is_input = |file: &PathBuf| {
        if file.with_file_name("reproduce.txt").exists() {
            let id = file.parent().and_then(Path::file_name).unwrap_or(puzzle.as_ref());
            return file.ends_with("input.txt") && id.to_string_lossy().starts_with(puzzle);
        }
        let mut start = [0; 3];
        _ = File::open(file).and_then(|mut file| file.read(&mut start));
        start != *b"#1 "
    };
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    let inputs: Vec<_> = files.map(walkdir::DirEntry::into_path).filter(is_input).collect();
    if inputs.is_empty() {
        let what = format!("{puzzle} input");
        return Err(Error::usage(format!("there is no {} in {}", what.trim(), path.display())));
    }
    Ok(inputs)
}

fn open(path: Option<&Path>) -> Result<(String, Box<dyn Read>)> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            console::status(format_args!("Paste the input, then press {END_OF_INPUT}."));
        }
        return Ok(("standard input".into(), Box::new(io::stdin())));
    };
    let open = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Ok(file)
    };
    let name = path.display().to_string();
    let file = open().or_usage(format_args!("read {name}"))?;
    Ok((name, Box::new(file)))
}

fn parse<C: Case>(name: String, source: impl Read, visit: impl FnMut(C)) -> Result<Input> {
    let notes = text::read_from(source, visit)
        .or_usage(format_args!("read {name}"))?
        .map_err(|error| Error::Input { file: name.clone(), error })?;
    for warning in notes.warnings {
        console::warn(format_args!("{name}: {warning}"));
    }
    Ok(Input { name, pasted: notes.answers })
}

fn collect<P: Puzzle>(name: String, source: impl Read) -> Result<(Input, Vec<P::Case>)> {
    let mut cases = Vec::new();
    let input = parse(name, source, |case| cases.push(case))?;
    if !input.pasted.is_empty() {
        input.compare(&P::core().answers(&cases));
    }
    Ok((input, cases))
}

impl Input {
    /// Warns where the pasted answers differ from ours.
    pub fn compare(&self, answers: &[i64]) {
        let (name, pasted) = (&self.name, self.pasted.len());
        if pasted != 0 && pasted != answers.len() {
            let (pasted, cases) = (counted(pasted, "answer"), counted(answers.len(), "case"));
            console::warn(format_args!("{name}: {pasted} pasted below {cases}"));
        }
        for (index, (pasted, ours)) in
            self.pasted.iter().zip(answers).enumerate().filter(|(_, (a, b))| a != b)
        {
            console::warn(format_args!(
                "{name}: the pasted answer to case {} is {pasted}, but ours is {ours}",
                index + 1
            ));
        }
    }
}
