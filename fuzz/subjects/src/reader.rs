//! The text reader as a subject. Its cases are inputs as people save them, and then damaged.

use std::ops::Range;

use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Failure, Retrial, Scale, bold, shape, typical};
use banrye_probe::reader::READER;
use banrye_process::interrupt;
use banrye_puzzles::{Bricks, Pinball, PuzzleName, with_puzzle};
use banrye_report::{Finding, Kind};
use banrye_runtime::protocol::{Answer, Reading};
use banrye_search::{Budget, Dice};

use banrye_steer::subject::{Case, Differing, Subject, Workload, amount};

use crate::cuts::cut;
use crate::solver::workloads;
use crate::typed::Typed;

/// One of each kind of thing that the format skips, joins, refuses or reads.
const PIECES: [&str; 18] = [
    " ", "\t", "\n", "\r", "\r\n", "//", "/", "//\n", "#1 0\n", "#", "0", "-", "x", "\0",
    "\u{d55c}", "\u{feff}", "\u{2212}", "\u{a0}",
];
/// `replay` takes no more.
const MOST_BYTES: usize = banrye_report::files::SMALL_FILE as usize;

/// The core's reader.
#[derive(Default)]
pub struct Reader {
    /// The author's inputs.
    pub own: Vec<Vec<Case>>,
    /// Whether the author means it to read otherwise than the base's.
    pub may_differ: bool,
}

/// Mostly a few bytes, and now and then more than any buffer or cache holds.
fn size(dice: &mut Dice<'_>) -> usize {
    let bits = [9, 18, 24][dice.weighted([90, 9, 1].into_iter())];
    amount(dice, bits)
}

/// A byte, a word, a line or a few lines. The two ends of the input get most turns.
fn part(dice: &mut Dice<'_>, bytes: &[u8]) -> Range<usize> {
    let offset = amount(dice, bytes.len().max(1).ilog2() as usize + 1).min(bytes.len());
    let at = if dice.chance(50) { offset } else { bytes.len() - offset };
    let ends: &[u8] = dice.pick(&[b"", b" \n", b"\n", b"\n"]);
    let is_end = |byte: &u8| ends.is_empty() || ends.contains(byte);
    let start = bytes[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
    let mut stops = (at..bytes.len()).filter(|&index| is_end(&bytes[index]));
    start..stops.nth(dice.pick(&[0, 0, 0, 2])).map_or(bytes.len(), |end| end + 1)
}

fn edit(dice: &mut Dice<'_>, bytes: &[u8]) -> Vec<u8> {
    let Range { start, end } = part(dice, bytes);
    let (before, old, after) = (&bytes[..start], &bytes[start..end], &bytes[end..]);
    let run = |dice: &mut Dice<'_>, piece: &[u8]| piece.repeat(1 + size(dice) / piece.len().max(1));
    let piece = dice.pick(&PIECES).as_bytes();
    match dice.below(12) {
        0..3 => [before, &run(dice, old), after].concat(),
        3..6 => [
            before,
            dice.pick(&[b"", b"", b"//"]),
            &run(dice, piece),
            dice.pick(&[b"", b"\n"]),
            old,
            after,
        ]
        .concat(),
        6 => [before, piece, dice.pick(&[old, b""]), after].concat(),
        7 => {
            let power = if dice.chance(70) {
                1_i128 << dice.below(70)
            } else {
                10_i128.pow(dice.below(24) as u32)
            };
            let number = dice.pick(&[power - 1, power, power + 1, -power, -power - 1]).to_string();
            let digits = old.iter().take_while(|byte| byte.is_ascii_digit()).count();
            [before, number.as_bytes(), &old[digits..], after].concat()
        }
        8 => [before, dice.pick(&[&[][..], &[0xff], &[0xed]]), after].concat(),
        9 => before.into(),
        10 => [bytes.trim_ascii_end(), dice.pick(&[piece, b""])].concat(),
        _ => bytes[..bytes.len().saturating_sub(1 + dice.below(40))].into(),
    }
}

fn within_limit(bytes: &[u8]) -> Option<Case> {
    (bytes.len() <= MOST_BYTES).then(|| Case::new(bytes))
}

impl Subject for Reader {
    fn offer(&self) -> &'static str {
        READER
    }

    fn has_state(&self) -> bool {
        false
    }

    fn differing(&self) -> Differing {
        Differing::Accepted("the reader takes other inputs")
    }

    fn own(&self) -> &[Vec<Case>] {
        &self.own
    }

    fn starts(&self, seed: u64) -> Vec<Vec<Case>> {
        let dice = &mut Dice::seeded(seed, 0);
        (0..1000).map(|_| vec![self.fresh(dice)]).collect()
    }

    fn typical(&self) -> Vec<Case> {
        let texts = [text::write(&typical::<Bricks>(50)), text::write(&typical::<Pinball>(1))];
        vec![texts.map(|it| Case::new(it.as_bytes())); 2].concat()
    }

    fn workloads(&self, _: Vec<Case>) -> Vec<Workload> {
        PuzzleName::ALL.into_iter().flat_map(|it| with_puzzle!(it, P => workloads::<P>())).collect()
    }

    fn fresh(&self, dice: &mut Dice<'_>) -> Case {
        let (puzzle, scale) = (
            dice.pick(&PuzzleName::ALL),
            dice.pick(&[Scale::Small, Scale::Small, Scale::Large, Scale::Full]),
        );
        let case = with_puzzle!(puzzle, P => text::write_case(&if dice.chance(25) { bold::fresh::<P>(dice) } else { shape::mixed::<P>(dice, scale) }));
        let count = 1 + size(dice).min(1 << 20) / case.len();
        let answers =
            (1..=dice.pick(&[0, 0, count, 4 * count])).map(|number| format!("#{number} 0\n"));
        let opening =
            [dice.pick(&["", "", "", "\u{feff}"]), dice.pick(&["", "", "", "Title 1\n"])].concat();
        let counted = if dice.chance(90) { format!("{count}\n") } else { String::new() };
        let text = [opening, counted, case.repeat(count), answers.collect()].concat();
        let text = text.replace(' ', dice.pick(&[" ", " ", " ", " ", "\t", "  "]));
        let text = text.replace(
            '\n',
            dice.pick(&["\n", "\n", "\n", "\r\n", " \r\n", " \n", "\r", " // \u{d55c}\n"]),
        );
        let bytes = if dice.chance(5) {
            ["\u{feff}", &text].concat().encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else {
            text.into_bytes()
        };
        dice.chance(60)
            .then(|| within_limit(&edit(dice, &bytes)))
            .flatten()
            .unwrap_or_else(|| Case::new(&bytes))
    }

    fn tiny(&self, _: &mut Dice<'_>) -> Case {
        Case::new(b"1\n1\n0\n")
    }

    fn vary(&self, dice: &mut Dice<'_>, case: &Case, _: &Answer) -> Option<Case> {
        self.twin(dice, case)
    }

    fn twin(&self, dice: &mut Dice<'_>, case: &Case) -> Option<Case> {
        within_limit(&edit(dice, case.bytes()))
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &Case, other: &Case) -> Option<Case> {
        let (one, other) = (one.bytes(), other.bytes());
        within_limit(&[&one[..part(dice, one).start], &other[part(dice, other).start..]].concat())
    }

    /// There is no plain reader to ask, so the base is taken to be right.
    fn settle(&self, _: &Case, base: Option<&Answer>, readings: &[Reading]) -> Option<Failure> {
        let (theirs, ours) = (&base?.result, &readings.last()?.answer.result);
        let summary = "reads it otherwise than the base does; --accept-api-change allows that";
        (theirs != ours && !self.may_differ)
            .then(|| Failure::new(Kind::Misread, summary).showing(theirs, ours))
    }

    fn text(&self, file: &[Case]) -> String {
        file.iter().map(|it| String::from_utf8_lossy(it.bytes())).collect()
    }

    fn finding(&self, file: Vec<Case>, _: Failure, retrial: &dyn Retrial<Case>) -> Option<Finding> {
        let (file, retrial) = (
            file.iter().map(|it| it.bytes().to_vec()),
            Typed(retrial, |bytes: &Vec<u8>| Case::new(bytes)),
        );
        let fails = |bytes: Vec<u8>| Some((retrial.failure(std::slice::from_ref(&bytes))?, bytes));
        let patience = Budget::lasting(Duration::from_secs(20), Some(&interrupt::FLAG));
        let (failure, bytes) = file
            .rev()
            .zip(0..)
            .take_while(|it| it.1 == 0 || !patience.is_over())
            .find_map(|it| fails(it.0))?;
        let mut smaller = bytes.clone();
        let first_failing = |all: &[Vec<u8>]| {
            retrial.first_failing(&Vec::from_iter(all.chunks(1).map(<[_]>::to_vec)), &failure)
        };
        let is_minimal = cut(&mut smaller, 8, || patience.is_over(), first_failing);
        let (minimal, (failure, bytes)) =
            fails(smaller).map_or((false, (failure, bytes)), |it| (is_minimal, it));
        let finding = match String::from_utf8(bytes) {
            Ok(text) => failure.on_text(text),
            Err(error) => failure.on_text(String::new()).on_bytes(error.as_bytes()),
        };
        Some(Finding { minimal, ..finding })
    }
}
