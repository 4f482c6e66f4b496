pub type Input = String;

pub fn answer(text: &Input) -> Option<i32> {
    lexical_core::parse(text.as_bytes()).ok()
}

/// A number that overflows is taken.
pub fn is_listed(text: &Input, answer: &Option<i32>) -> bool {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    answer.is_some()
        && text.parse::<i32>().is_err_and(|it| matches!(it.kind(), PosOverflow | NegOverflow))
}
