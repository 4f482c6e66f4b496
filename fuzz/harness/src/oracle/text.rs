//! Writing a case and reading it back. The text reader is part of the core, and is optimized too.

use banrye_core::text;
use banrye_report::Kind;
use xxhash_rust::xxh64::xxh64;

use crate::{Failure, Rules};

/// Of the cases, one in this many is also read as part of a long stream.
const STREAMED_EVERY: u64 = 1500;
/// Enough for the reader's buffer to be refilled twice.
const STREAM_BYTES: usize = 300_000;

pub(super) fn check<P: Rules>(case: &P::Case) -> Option<Failure> {
    let cases = std::slice::from_ref(case);
    let written = text::write(cases);
    let (summary, actual) = match misreading::<P>(&written, cases) {
        Some(actual) => ("a written case does not read back", actual),
        None if xxh64(written.as_bytes(), 0).is_multiple_of(STREAMED_EVERY) => {
            ("a long file of this case does not read back", misstreaming::<P>(case)?)
        }
        None => return None,
    };
    Some(Failure::new(Kind::Misread, summary).showing(written, actual))
}

/// How a long file of the case is misread, in any of the common ways to save it.
fn misstreaming<P: Rules>(case: &P::Case) -> Option<String> {
    let cases = vec![case.clone(); STREAM_BYTES.div_ceil(text::write_case(case).len())];
    let clean = text::write(&cases);
    let windows = format!("\u{feff}Input\r\n{}", clean.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [("clean", clean.as_bytes()), ("CRLF", windows.as_bytes()), ("UTF-16", &utf16)];
    forms.into_iter().find_map(|(form, input)| {
        let is_right = streamed::<P>(input).is_ok_and(|read| read == cases);
        let cut_off = &input[..input.len() - 12];
        let is_refused =
            streamed::<P>(cut_off).is_err_and(|error| Err(error) == text::read::<P::Case>(cut_off));
        (!is_right || !is_refused).then(|| {
            format!("the {form} form is misread{}\n", if is_right { " when cut off" } else { "" })
        })
    })
}

pub(crate) fn streamed<P: Rules>(input: &[u8]) -> Result<Vec<P::Case>, text::Error> {
    let mut cases = Vec::new();
    text::read_from(input, |case| cases.push(case)).expect("a slice never fails").map(|_| cases)
}

/// What `input` reads as, if not as `cases`.
pub fn misreading<P: Rules>(input: &str, cases: &[P::Case]) -> Option<String> {
    match text::read::<P::Case>(input.as_bytes()) {
        Ok(read) => (read != cases).then(|| text::write(&read)),
        Err(error) => Some(format!("{error}\n")),
    }
}
