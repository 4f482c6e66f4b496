//! What is wrong with an input, and where.

use std::fmt;
use std::ops::Range;

use memchr::memchr_iter;

use super::encoding::printable;
use super::lexer::is_line_end;
use super::{MAX_BYTES, MAX_CASES};
use crate::BoardError;

/// Bytes shown on each side of a fault, since a whole input may be one line.
pub(super) const CONTEXT: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the input is empty")]
    Empty,
    #[error("every line is a `//` comment")]
    OnlyComments,
    #[error("the count is {0}, but must be 1 to {MAX_CASES}")]
    Count(i64),
    #[error("expected a whole number of up to 18 digits, found `{0}`")]
    NotANumber(String),
    #[error("the header should be `{0}`, alone on its line or followed by the whole board")]
    Header(&'static str),
    #[error("row {row} should have {expected} cells, but has {found}")]
    RowLength { row: usize, expected: usize, found: usize },
    #[error("the input is cut off: the board has {found} of its {expected} rows")]
    MissingRows { expected: usize, found: usize },
    #[error("the input is cut off in the middle of this case")]
    CutOff,
    #[error("the count is {count}, but the cases end after {found}")]
    MissingCases { count: usize, found: usize },
    #[error("the count is {0}, but more numbers follow the last case")]
    ExtraCases(usize),
    #[error("more numbers follow this case, but there is no count line above it")]
    MissingCount,
    #[error("expected `#{0} ANSWER` in the answers below the cases")]
    Answer(usize),
    #[error(
        "this reads both with and without a count line; put each header and row on its own line"
    )]
    Ambiguous,
    #[error("this is a {found} input, not a {expected} one")]
    OtherPuzzle { expected: &'static str, found: &'static str },
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// An error before its line is worked out, which takes a pass over the input.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub span: Range<usize>,
    pub case: Option<usize>,
    pub cause: Cause,
}

impl Fault {
    pub fn new(span: Range<usize>, cause: impl Into<Cause>) -> Self {
        Self { span, case: None, cause: cause.into() }
    }

    pub fn in_case(self, case: usize) -> Self {
        Self { case: Some(case), ..self }
    }

    pub fn locate(self, input: &[u8], earlier_lines: usize) -> Error {
        // A fault at the end of the input is shown on the last line that has text.
        let start = self.span.start.min(input.trim_ascii_end().len());
        let end = self.span.end.min(input.trim_ascii_end().len()).min(start + CONTEXT);
        let within_line = |byte: &&u8| !is_line_end(**byte);
        let before = input[..start].iter().rev().take(CONTEXT).take_while(within_line).count();
        let after = input[end..].iter().take(CONTEXT).take_while(within_line).count();
        let [before, marked, after] = [start - before..start, start..end, end..end + after]
            .map(|part| printable(&input[part]));
        Error(Box::new(Located {
            line: earlier_lines + line_number(input, start),
            case: self.case,
            cause: self.cause,
            span: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
        }))
    }
}

pub(super) fn line_number(input: &[u8], offset: usize) -> usize {
    let before = &input[..offset];
    // A CR ends a line of its own unless an LF follows.
    let lone_returns = memchr_iter(b'\r', before).filter(|at| input.get(at + 1) != Some(&b'\n'));
    1 + memchr_iter(b'\n', before).count() + lone_returns.count()
}

/// Why an input was refused. It displays as the line, the case and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Located>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Located {
    line: usize,
    case: Option<usize>,
    cause: Cause,
    excerpt: String,
    span: Range<usize>,
}

impl Error {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The text of that line, safe to print, and the byte range in it to point at.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.0.excerpt, self.0.span.clone())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.0.line)?;
        if let Some(case) = self.0.case {
            write!(f, ", case {case}")?;
        }
        write!(f, ": {}", self.0.cause)
    }
}

impl std::error::Error for Error {}
