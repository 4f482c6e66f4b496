//! Tells a text input from a fuzzer's file.

use std::path::Path;

use crate::{PuzzleName, Target};

/// What a file holds.
pub enum Form {
    /// This puzzle's cases, in the judge's format.
    Text(PuzzleName),
    /// Bytes that only this fuzz target can decode.
    Fuzzed(Target),
}

/// What a file holds, going by its name and its folder's alone. A fuzz target makes a case of any
/// bytes, so the contents could pass a damaged text off as a fuzzer's file.
pub fn form(file: &Path, puzzle: Option<PuzzleName>) -> Option<Form> {
    let absolute = std::path::absolute(file).ok()?;
    let [name, folder] = [Some(&*absolute), absolute.parent()].map(|path| {
        path.and_then(Path::file_name).and_then(|name| name.to_str()).unwrap_or_default()
    });
    let is_hash = name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let prefixes =
        ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-", "regression-"];
    if is_hash || !name.contains('.') && prefixes.iter().any(|prefix| name.starts_with(prefix)) {
        return folder.parse().ok().or(puzzle.map(Target::guided_for)).map(Form::Fuzzed);
    }
    // A finding's ID begins with what it is about.
    let subject =
        folder.split_once('-').filter(|_| name == "input.txt").map(|(subject, _)| subject);
    let reader = Some(Target::Reader).filter(|reader| subject == Some(reader.name()));
    puzzle.or(subject.and_then(PuzzleName::parse)).map(Form::Text).or(reader.map(Form::Fuzzed))
}
