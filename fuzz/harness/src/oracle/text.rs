//! Writing a case and reading it back. The text reader is part of the core, and is optimized too.

use banrye_core::text;

use super::Complaint;
use crate::Puzzle;
use crate::outcome::finding::Oracle;

pub(super) fn check<P: Puzzle>(case: &P::Case) -> Option<Complaint> {
    let cases = std::slice::from_ref(case);
    let written = text::write(cases);
    let actual = misreading::<P>(&written, cases)?;
    Some(Complaint::new(
        Oracle::Text,
        "a written case does not read back".into(),
        [written, actual],
    ))
}

/// What `input` reads as, if not as `cases`.
pub fn misreading<P: Puzzle>(input: &str, cases: &[P::Case]) -> Option<String> {
    match text::read::<P::Case>(input.as_bytes()) {
        Ok(read) => (read != cases).then(|| text::write(&read)),
        Err(error) => Some(format!("{error}\n")),
    }
}
