//! Character encodings.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes that tell the encoding.
const TELLING: u64 = 4;

/// The encoding, and the length of its BOM.
fn sniff(start: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(start).unwrap_or(match start {
        [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// The input without a BOM, in an encoding that extends ASCII. Only UTF-16 needs a copy.
pub fn to_ascii_compatible(input: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, bom) = sniff(input);
    if encoding == UTF_8 {
        return Cow::Borrowed(&input[bom..]);
    }
    Cow::Owned(encoding.decode_without_bom_handling(&input[bom..]).0.into_owned().into_bytes())
}

/// The same for a stream.
pub fn stream_as_ascii_compatible<'r>(mut input: impl Read + 'r) -> io::Result<Box<dyn Read + 'r>> {
    let mut start = Vec::new();
    input.by_ref().take(TELLING).read_to_end(&mut start)?;
    let (encoding, bom) = sniff(&start);
    if encoding == UTF_8 {
        return Ok(Box::new(io::Cursor::new(start.split_off(bom)).chain(input)));
    }
    // The decoder drops one BOM by itself.
    let whole = io::Cursor::new(start).chain(input);
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole)))
}

/// A piece of input made safe to print: UTF-8 or else CP949, with no control characters.
pub fn printable(bytes: &[u8]) -> String {
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| String::from_utf8_lossy(bytes)),
    };
    text.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}
