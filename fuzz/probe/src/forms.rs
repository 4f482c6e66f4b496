//! Has the reader meet a file in other forms. Only a crash or a hang can come of that.

use std::hint::black_box;

use banrye_core::text::{self, Case};

use crate::tick;

/// A run of this many bytes outgrows any buffer, and any stack that takes a frame for each piece.
const PADDING: usize = 1 << 19;

pub fn stream<C: Case>(bytes: &[u8]) {
    tick();
    black_box(text::read_from(bytes, |_: C| tick()).is_ok());
}

/// In an allocation of exactly its size.
fn hold<C: Case>(bytes: &[u8]) {
    tick();
    black_box(text::read::<C>(&Box::<[u8]>::from(bytes)).is_ok());
}

/// A read past the end needs the end to fall at the right place, so each form also ends at each
/// of its last bytes.
pub fn respell<C: Case>(text: &str) {
    let is_short = text.len() <= 1024;
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
    let mut forms: Vec<Vec<u8>> = vec![text.into(), windows.clone().into()];
    if is_short {
        forms.extend(["\r\n", "\r", " // \u{d55c}\n"].map(|end| text.replace('\n', end).into()));
        forms.push(text.replace(' ', "\t").into());
        forms.push(windows.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    let cuts = if is_short { 36 } else { 3 };
    for form in forms {
        (0..=cuts.min(form.len())).for_each(|cut| hold::<C>(&form[..form.len() - cut]));
    }
}

/// With a long run of each thing that the reader skips: first, inside the last case, and last.
pub fn pad<C: Case + Clone>(case: &C) {
    // A file of few cells is read whole even from a stream, so the case comes after many copies.
    let copies = vec![case.clone(); (PADDING / 4).div_ceil(text::write_case(case).len())];
    let readings: [(_, fn(&[u8])); 2] = [(&copies[..1], hold::<C>), (&copies[..], stream::<C>)];
    for (cases, read) in readings {
        let text = text::write(cases);
        let last_row = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
        for filler in ["\n", " ", "//\n", "/", "#1 0\n"] {
            for (before, after) in [0, last_row, text.len()].map(|place| text.split_at(place)) {
                let padded = [before, &filler.repeat(PADDING / filler.len()), "\n", after].concat();
                read(padded.as_bytes());
            }
        }
    }
}
