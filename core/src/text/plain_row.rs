//! The fast path: a row in the judge's own layout.
//!
//! It only ever accepts or declines. Every error, and every other layout, is the lexer's.

use super::lexer::is_line_end;
use crate::limits::Limit;

/// Reads a row of cells with single spaces between them, and returns its length with its line end.
#[inline]
pub fn read(text: &[u8], limit: &Limit, mut cells: &mut [i8]) -> Option<usize> {
    let mut rest = text;
    loop {
        let (count, length) = digits::<16>(rest, cells)
            .or_else(|| digits::<4>(rest, cells))
            .or_else(|| single(rest, limit, cells))?;
        (cells, rest) = (&mut cells[count..], &rest[length..]);
        match rest {
            [b' ', after @ ..] if !cells.is_empty() => rest = after,
            [b' ', b'\r', b'\n', after @ ..] | [b'\r', b'\n', after @ ..] if cells.is_empty() => {
                return Some(text.len() - after.len());
            }
            [b' ', end, after @ ..] | [end, after @ ..]
                if cells.is_empty() && is_line_end(*end) =>
            {
                return Some(text.len() - after.len());
            }
            _ => return None,
        }
    }
}

/// Takes `N` one-digit cells, which both puzzles allow. Returns the cells and the bytes taken.
/// The fixed length and the lack of branches let the compiler vectorize it.
#[inline(always)]
fn digits<const N: usize>(text: &[u8], cells: &mut [i8]) -> Option<(usize, usize)> {
    let (pairs, cells) =
        (text.as_chunks::<2>().0.first_chunk::<N>()?, cells.first_chunk_mut::<N>()?);
    // The byte after the last digit is the caller's to check. One bit of it rules out a digit.
    let checked = const {
        let mut masks = [0xffff_u16; N];
        masks[N - 1] = 0x10ff;
        masks
    };
    let values: [u16; N] = std::array::from_fn(|index| {
        (u16::from_le_bytes(pairs[index]) ^ u16::from_le_bytes(*b"0 ")) & checked[index]
    });
    *cells = values.map(|value| value as i8);
    (values.iter().fold(0, |excess, value| excess | value.saturating_sub(9)) == 0)
        .then_some((N, 2 * N - 1))
}

#[inline(always)]
fn single(text: &[u8], limit: &Limit, cells: &mut [i8]) -> Option<(usize, usize)> {
    let (value, length) = match text {
        [b'-', b'1', ..] => (-1, 2),
        [b'1', b'0', ..] => (10, 2),
        [digit @ b'0'..=b'9', ..] => ((digit - b'0') as i8, 1),
        _ => return None,
    };
    cells[0] = value;
    limit.range.contains(&value.into()).then_some((1, length))
}
