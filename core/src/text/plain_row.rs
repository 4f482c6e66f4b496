//! The fast path: a row in the judge's own layout.
//!
//! It only ever accepts or declines. Every error, and every other layout, is the lexer's.

use super::lexer::is_line_end;
use crate::limits::Limit;

/// Reads a row of cells with single spaces between them, and returns its length with its line end.
// Not `#[inline]`: compiled here, its helpers are sure to be inlined into it.
pub fn read(text: &[u8], limit: &Limit, mut cells: &mut [i8]) -> Option<usize> {
    let mut rest = text;
    loop {
        let (count, length) = digits::<32>(rest, cells)
            .or_else(|| digits::<8>(rest, cells))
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

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Limit = Limit::new("a cell", -1, 10);

    fn fast(text: &[u8], width: usize) -> Option<(Vec<i8>, usize)> {
        let mut cells = vec![0; width];
        read(text, &LIMIT, &mut cells).map(|length| (cells, length))
    }

    fn written(cells: &[i8]) -> String {
        cells.iter().map(i8::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_row_in_the_judges_layout_takes_the_fast_path() {
        for (width, start) in (1..=22).flat_map(|width| (0..24).map(move |start| (width, start))) {
            let cells: Vec<i8> = (start..start + width)
                .map(|place| {
                    if place == 21 {
                        -1
                    } else if place == 22 {
                        10
                    } else {
                        place % 10
                    }
                })
                .collect();
            for end in ["\n", " \n", "\r\n", " \r\n", "\r"] {
                let row = written(&cells) + end;
                assert_eq!(
                    fast(format!("{row}1 2").as_bytes(), cells.len()),
                    Some((cells.clone(), row.len())),
                    "{row:?}"
                );
            }
        }
        assert_eq!(digits::<4>(b"1 2 3 9\n", &mut [0; 4]), Some((4, 7)));
        assert_eq!(digits::<4>(b"x x 3 9\n", &mut [0; 4]), None);
    }

    #[test]
    fn a_row_with_any_one_byte_changed_is_declined_or_read_as_it_stands() {
        let row = format!("{}\n", written(&[3; 21])).into_bytes();
        for (place, byte) in
            (0..row.len()).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
        {
            let mut changed = row.clone();
            changed[place] = byte;
            if let Some((cells, length)) = fast(&changed, 21) {
                assert_eq!(written(&cells).as_bytes(), &changed[..length - 1]);
                assert!(is_line_end(changed[length - 1]));
            }
        }
        assert_eq!(
            [fast(b"1 2\r\n3\r\n", 3), fast(b"1 2 3\n", 2), fast(b"1 11\n", 2)],
            [None, None, None]
        );
    }
}
