//! Reads boards from a file or from standard input.

mod folder;
mod stretch;

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use banrye_check::{GivenFile, MOST_GIVEN_BYTES, MOST_GIVEN_CASES};
use banrye_core::text::{self, Case, MAX_BYTES};
use banrye_harness::Engines;
use banrye_process::END_OF_INPUT;
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{Context, counted, files};

use self::stretch::Bounded;
use crate::console;
use crate::error::{Error, Result};

pub use self::folder::files_at;

/// An input that was read to its end.
pub struct ParsedInput {
    pub name: String,
    /// The expected output pasted below the cases.
    pasted: Vec<i64>,
}

/// Hands over each case. No path, or `-`, is standard input.
pub fn each<C: Case>(path: Option<&Path>, visit: impl FnMut(C)) -> Result<ParsedInput> {
    let (name, source) = open(path, MAX_BYTES as u64)?;
    parse(name, source, visit)
}

/// Reads every case, and warns if answers pasted below them are wrong.
pub fn all<P: Engines>(path: Option<&Path>) -> Result<(ParsedInput, Vec<P::Case>)> {
    let (name, source) = open(path, MAX_BYTES as u64)?;
    collect::<P>(name, source)
}

/// The same for `check`, of a file or of each input in a folder.
pub fn for_solution<P: Engines>(path: &Path) -> Result<Vec<GivenFile<P>>> {
    let read = |path: PathBuf| {
        let (name, source) = open(Some(&path), MOST_GIVEN_BYTES)?;
        let bytes =
            files::read_all(source, MOST_GIVEN_BYTES).or_usage(format_args!("read {name}"))?;
        let (input, cases) = collect::<P>(name, &bytes[..])?;
        if cases.len() > MOST_GIVEN_CASES {
            let limit = counted(MOST_GIVEN_CASES, "case");
            return Err(Error::usage(format!(
                "{} is over check's limit of {limit} in a file",
                input.name
            )));
        }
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

fn open(path: Option<&Path>, limit: u64) -> Result<(String, Box<dyn Read>)> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            console::status(format_args!("Paste the input, then press {END_OF_INPUT}."));
        }
        return Ok(("standard input".into(), Box::new(Bounded::new(io::stdin()))));
    };

    let name = path.display().to_string();
    let file = files::open(path, limit).or_usage(format_args!("read {name}"))?;
    Ok((name, Box::new(Bounded::new(file))))
}

fn parse<C: Case>(name: String, source: impl Read, visit: impl FnMut(C)) -> Result<ParsedInput> {
    let notes = text::read_from(source, visit)
        .or_usage(format_args!("read {name}"))?
        .map_err(|error| Error::Input { file: name.clone(), error })?;
    for warning in notes.warnings {
        console::warn(format_args!("{name}: {warning}"));
    }
    Ok(ParsedInput { name, pasted: notes.answers })
}

fn collect<P: Engines>(name: String, source: impl Read) -> Result<(ParsedInput, Vec<P::Case>)> {
    let mut cases = Vec::new();
    let input = parse(name, source, |case| cases.push(case))?;
    if !input.pasted.is_empty() {
        input.compare(&P::core().answers(&cases));
    }
    Ok((input, cases))
}

impl ParsedInput {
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
