//! The text reader, on any bytes. It reads them as each puzzle, whole and as a stream.
//!
//! The result has a line for each of those. The detail stands for the wording of errors and warnings.

use std::io::Read;

use banrye_core::bricks::Board;
use banrye_core::pinball::Table;
use banrye_core::text::{self, Case, Error, Notes};
use banrye_runtime::protocol::Answer;
use banrye_runtime::{Meter, Offer, digest};

/// The name of this subject.
pub const READER: &str = "reader";

/// The reader has one back end.
pub fn offer() -> Offer<'static> {
    let read = |bytes: &[u8], meter: &mut Meter| {
        // Spare capacity would hide a read past the end.
        let bytes = &Box::<[u8]>::from(bytes);
        let ((boards, tables), mut answer) =
            (meter.measure(|| (read::<Board>(bytes), read::<Table>(bytes))), Answer::default());
        describe("bricks", &boards, |it| digest((it.shots(), it.width(), it.cells())), &mut answer);
        describe("pinball", &tables, |it| digest(it.cells()), &mut answer);
        answer
    };
    Offer {
        subject: READER,
        back_end: crate::back_ends::DEFAULT,
        start: Box::new(move || Box::new(read)),
    }
}

type Readings<C> = [(Result<Notes, Error>, Vec<C>); 2];

fn read<C: Case>(bytes: &[u8]) -> Readings<C> {
    let (mut whole, mut streamed) = (Vec::new(), Vec::new());
    // A pipe hands over less than was asked for.
    let (front, back) = bytes.split_at(bytes.len() / 3);
    let stream = text::read_from(front.chain(back), |case| streamed.push(case));
    [
        (text::read_each(bytes, |case| whole.push(case)), whole),
        (stream.expect("a slice never fails"), streamed),
    ]
}

fn describe<C: Case>(
    puzzle: &str,
    readings: &Readings<C>,
    contents: fn(&C) -> u64,
    answer: &mut Answer,
) {
    for ((result, cases), way) in readings.iter().zip(["whole", "streamed"]) {
        let (words, wording) = match result {
            Ok(notes) => {
                let written = text::write(&cases[..cases.len().min(1)]);
                let all =
                    digest((Vec::from_iter(cases.iter().map(contents)), &notes.answers, written));
                (
                    format!("{} cases, with the digest {all:016x}", cases.len()),
                    digest(&notes.warnings),
                )
            }
            Err(error) => {
                ("refused".into(), digest((error.to_string(), error.line(), error.excerpt())))
            }
        };
        answer.result += &format!("as {puzzle}, {way}: {words}\n");
        answer.detail.push(wording as i64);
    }
}
