//! Reads a long input through a small buffer.

use std::io::{self, Read};

use super::encoding::stream_as_ascii_compatible;
use super::error::Error;
use super::lexer::Lexer;
use super::reader::{self, Notes};
use super::window::Window;
use super::{Case, MAX_BYTES, parser};
use crate::pinball::MAX_SIZE;

/// As [`read_each`](super::read_each), from a file or a pipe. A long input takes little memory, unless
/// it has a fault in its first cases, or on a line that is itself long. A title must end within 128 KiB.
///
/// The outer error is the stream's, and the inner one the text's.
///
/// ```
/// use banrye_core::{pinball::Table, text};
///
/// let mut sizes = Vec::new();
/// text::read_from(&b"2\n1\n0\n2\n0 0\n0 3\n"[..], |table: Table| sizes.push(table.size()))??;
/// assert_eq!(sizes, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_from<C: Case>(
    mut input: impl Read,
    mut visit: impl FnMut(C),
) -> io::Result<Result<Notes, Error>> {
    C::read_stream(&mut input, &mut visit)
}

pub fn read_stream<C: Case>(
    input: &mut dyn Read,
    visit: &mut dyn FnMut(C),
) -> io::Result<Result<Notes, Error>> {
    let mut limited = input.take(MAX_BYTES as u64 + 1);
    let mut window = Window::new(stream_as_ascii_compatible(&mut limited)?);
    let opening = (!window.has_ended()).then(|| opening::<C>(window.lexer())).flatten();
    let result = match opening {
        Some(Opening { title, count, first_case }) => {
            window.offset = first_case;
            let notes = reader::read_cases(&mut window, Some(count), visit);
            notes.map_err(|fault| window.locate(fault)).map(|mut notes| {
                notes.warnings.splice(0..0, title);
                notes
            })
        }
        None => match window.unfinished().and_then(reader::early_word::<C>) {
            Some(error) => Err(error),
            None => reader::read_text(window.whole(), visit),
        },
    };
    let failure = { window }.failure;
    failure.map_or(Ok(if limited.limit() == 0 { Err(reader::too_large()) } else { result }), Err)
}

struct Opening {
    /// The warning about it.
    title: Option<String>,
    count: usize,
    first_case: usize,
}

/// How the input begins, if that is plainly a count and cases. They must have more cells than any
/// one case, so that it cannot be a case without a count. Anything else needs the whole input to tell.
fn opening<C: Case>(mut lexer: Lexer<'_>) -> Option<Opening> {
    let title = reader::skip_title(&mut lexer).ok()?.map(|_| reader::title_warning(lexer));
    let count = reader::read_count(&mut lexer).ok()?;
    let (first_case, mut cells) = (lexer.offset, 0);
    for _ in 0..count {
        lexer.skip_blank_lines();
        cells += parser::case::<C>(&mut lexer).ok()?.parts().1.len();
        if cells > MAX_SIZE * MAX_SIZE {
            return Some(Opening { title, count, first_case });
        }
    }
    None
}
