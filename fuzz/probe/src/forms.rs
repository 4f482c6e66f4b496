//! Has the reader meet a file in other forms. Only a crash or a hang can come of that.

use std::hint::black_box;

use banrye_core::text::{self, Case};

use crate::tick;

/// What the reader skips or takes as one word, after what begins a run of it.
const RUNS: [(&str, &str); 7] =
    [("", "\n"), ("", " "), ("", "//\n"), ("//", "/"), ("", "0"), ("", "x"), ("//", "\u{d55c}")];
/// A run of this many bytes outgrows the reader's buffer, and any stack that takes a
/// frame for each piece.
const LONG_RUN: usize = 1 << 18;
/// The same for the lines of answers below the cases.
const ANSWERS: usize = 50_000;
/// A comment is cheap to skip, so it can outgrow any cache too.
const LONGEST_RUN: usize = 9 << 20;
/// Runs up to this length end at every place in two of the widest vectors.
const SHORT_RUN: usize = 260;
/// A file of few cells is read whole even from a stream. One of so many cases is not.
const STREAMED: usize = 10_100;

pub fn stream<C: Case>(bytes: &[u8]) {
    tick();
    black_box(text::read_from(bytes, |_: C| tick()).is_ok());
}

pub fn read_both_ways<C: Case>(bytes: &[u8]) {
    stream::<C>(bytes);
    hold::<C>(bytes);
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

/// Has the reader meet the extremes of all that is not a cell.
pub fn strain<C: Case + Clone>(case: &C) {
    let copies = vec![case.clone(); STREAMED];
    let (short, long) = (text::write(&copies[..1]), text::write(&copies));
    for (start, piece) in RUNS {
        let run = |bytes: usize| start.to_owned() + &piece.repeat(bytes / piece.len());
        (0..=SHORT_RUN).for_each(|bytes| insert(&short, &run(bytes), hold::<C>));
        insert(&long, &run(LONG_RUN), stream::<C>);
    }
    let answers: String = (1..=ANSWERS).map(|number| format!("#{number} 0\n")).collect();
    for last in [answers, "/".repeat(LONGEST_RUN)] {
        stream::<C>((long.clone() + &last).as_bytes());
    }
    renumber::<C>(&format!("Title 1\n{short}#1 0\n"));
}

/// On a line of its own: first, before the last row, and last. Then last, with no line end.
fn insert(text: &str, run: &str, read: fn(&[u8])) {
    let last_row = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
    for (before, after) in [0, last_row, text.len()].map(|place| text.split_at(place)) {
        read([before, run, "\n", after].concat().as_bytes());
    }
    read([text, run].concat().as_bytes());
}

/// With each digit in turn replaced by the numbers around each power of two and of ten.
fn renumber<C: Case>(text: &str) {
    let powers =
        (0..70).map(|bits| 1_i128 << bits).chain((1..24).map(|digits| 10_i128.pow(digits)));
    for number in powers.flat_map(|power| [power - 1, power, -power, -power - 1]) {
        for (place, _) in text.match_indices(char::is_numeric) {
            hold::<C>(format!("{}{number}{}", &text[..place], &text[place + 1..]).as_bytes());
        }
    }
}
