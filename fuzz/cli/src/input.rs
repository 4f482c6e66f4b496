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
    let (name, bytes) = named(path)?;
    parse(name, &bytes, visit)
}

/// Reads every case, and warns if answers pasted below them are wrong.
pub fn all<P: Puzzle>(path: Option<&Path>) -> Result<(Input, Vec<P::Case>)> {
    let (name, bytes) = named(path)?;
    collect::<P>(name, &bytes)
}

/// The same, for `check`.
pub fn for_solution<P: Puzzle>(path: &Path) -> Result<solution::Input<P>> {
    let (name, bytes) = named(Some(path))?;
    Ok(solution::Input::as_in_file(collect::<P>(name, &bytes)?.1, &bytes))
}

fn named(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.map_or("standard input".into(), |path| path.display().to_string());
    let bytes = load(path).or_usage(format_args!("read {name}"))?;
    Ok((name, bytes))
}

fn parse<C: Case>(name: String, bytes: &[u8], visit: impl FnMut(C)) -> Result<Input> {
    let notes = text::read_each(bytes, visit)
        .map_err(|error| Error::Input { file: name.clone(), error })?;
    for warning in notes.warnings {
        console::warn(format_args!("{name}: {warning}"));
    }
    Ok(Input { name, pasted: notes.answers })
}

fn collect<P: Puzzle>(name: String, bytes: &[u8]) -> Result<(Input, Vec<P::Case>)> {
    let mut cases = Vec::new();
    let input = parse(name, bytes, |case| cases.push(case))?;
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

fn load(path: Option<&Path>) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is over the limit of {} MiB", MAX_BYTES >> 20));
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = match path {
        Some(path) => {
            let file = File::open(path)?;
            let size =
                usize::try_from(file.metadata()?.len()).ok().filter(|&size| size <= MAX_BYTES);
            bytes.try_reserve_exact(size.ok_or_else(too_large)?)?;
            Box::new(file)
        }
        None => {
            if io::stdin().is_terminal() {
                console::status(format_args!("Paste the input, then press {END_OF_INPUT}."));
            }
            Box::new(io::stdin())
        }
    };
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}
