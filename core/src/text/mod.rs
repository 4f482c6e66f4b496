//! The judge's text format: a count, then each case's header and rows.
//!
//! Reading accepts files as people save them (see `docs/formats.md` in the repository), and
//! refuses any that it could misread.
//!
//! ```
//! use banrye_core::{pinball::Table, text};
//!
//! let tables: Vec<Table> = text::read("1\r\n2 // size\r\n0\t3\r\n−1 0".as_bytes())?;
//! assert_eq!(text::write(&tables), "1\n2\n0 3\n-1 0\n");
//!
//! let error = text::read::<Table>(b"1\n2\n0 3\n0 0 0\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 4, case 1: row 2 should have 2 cells, but has 3");
//! # Ok::<(), text::Error>(())
//! ```

mod encoding;
mod error;
mod lexer;
mod parser;
mod plain_row;
mod reader;
mod stream;
mod window;

use std::fmt::Write;

pub use error::Error;
pub use reader::{Notes, read_each};
pub(crate) use sealed::Layout;
pub use stream::read_from;
pub(crate) use {reader::read_slice, stream::read_stream};

/// The largest input, in bytes: about 50,000 full-size pinball tables.
pub const MAX_BYTES: usize = 1 << 30;
/// The most cases in one input.
pub const MAX_CASES: usize = 1_000_000;

/// A case of either puzzle.
pub trait Case: Layout {
    /// Whether the case is within the judge's limits, which are narrower than this crate's.
    fn is_official(&self) -> bool;
}

mod sealed {
    use std::io::{self, Read};

    use super::{Error, Notes};
    use crate::limits::{BoardError, Limit};

    /// How a case is laid out in text: a header of numbers, then rows of cells.
    pub trait Layout: Sized {
        const PUZZLE: &'static str;
        const HEADER: &'static [Limit];
        const HEADER_NAMES: &'static str;
        const CELL: Limit;
        /// The judge's own limits, in words.
        const OFFICIAL: &'static str;

        /// The width and height that a header announces.
        fn dimensions(header: &[usize]) -> (usize, usize);
        fn assemble(header: &[usize], cells: Vec<i8>) -> Result<Self, BoardError>;
        fn parts(&self) -> (Vec<usize>, &[i8]);
        /// These two are not generic, so that the reader is compiled once, here, with this crate's settings.
        fn read_slice(input: &[u8], visit: &mut dyn FnMut(Self)) -> Result<Notes, Error>;
        fn read_stream(
            input: &mut dyn Read,
            visit: &mut dyn FnMut(Self),
        ) -> io::Result<Result<Notes, Error>>;
    }
}

/// Reads a whole input. [`read_each`] also gives the warnings, and holds one case at a time.
pub fn read<C: Case>(input: &[u8]) -> Result<Vec<C>, Error> {
    let mut cases = Vec::new();
    read_each(input, |case| cases.push(case))?;
    Ok(cases)
}

/// Writes a whole input in the judge's exact layout.
pub fn write<C: Case>(cases: &[C]) -> String {
    let mut text = format!("{}\n", cases.len());
    text.extend(cases.iter().map(write_case));
    text
}

/// Writes one case without a count line, for inputs too large to hold at once.
pub fn write_case<C: Case>(case: &C) -> String {
    let (header, cells) = case.parts();
    written(&header, cells, C::dimensions(&header).0)
}

/// It is not generic, so that it is compiled once, and optimized wherever it is called from.
fn written(header: &[usize], cells: &[i8], width: usize) -> String {
    let mut text = header.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n";
    for row in cells.chunks(width) {
        for &cell in row {
            match cell {
                0..=9 => [b'0' + cell as u8, b' '].into_iter().for_each(|it| text.push(it.into())),
                _ => write!(text, "{cell} ").expect("a String takes any text"),
            }
        }
        text.pop();
        text.push('\n');
    }
    text
}
