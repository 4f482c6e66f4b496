//! Reads boards from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use banrye_core::text::{self, Case, MAX_BYTES};
use banrye_harness::Puzzle;
use banrye_harness::outcome::words::counted;
use banrye_runner::process::END_OF_INPUT;
use banrye_runner::solution;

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

/// The same, for `check`.
pub fn for_solution<P: Puzzle>(path: &Path) -> Result<solution::Input<P>> {
    let ((name, source), mut bytes) = (open(Some(path))?, Vec::new());
    source
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .or_usage(format_args!("read {name}"))?;
    Ok(solution::Input::as_in_file(collect::<P>(name, &bytes[..])?.1, &bytes))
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
