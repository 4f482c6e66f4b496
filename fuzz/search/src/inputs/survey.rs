//! Finds out by experiment what a type makes of its next bytes: from how many it reads when they are
//! changed, and from where that shows in its `Debug` text.

use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};
use banrye_runtime::guard;
use nanoserde::{DeBin, SerBin};

use super::draft::{MOST_FOR_SHORT_LENGTHS, SPARE};
use super::number::{Form, Kind};
use super::tokens::tokens;

/// The numbers after this many bytes in a row are taken to be of the last kind, as in an array.
const MOST_PROBED: usize = 256;

/// What a type has read: bytes from the front, and texts.
#[derive(Clone, Copy, PartialEq, Eq, Default, SerBin, DeBin)]
pub struct Read {
    bytes: usize,
    texts: usize,
}

/// A place in an input, reached by the shortest way: every list and text before it is empty.
#[derive(Clone, Default, SerBin, DeBin)]
pub struct Place {
    pub bytes: Vec<u8>,
    pub texts: usize,
    /// What is read after the end of the value that it is in.
    pub after: Read,
}

/// What comes at a place.
#[derive(Default, SerBin, DeBin)]
pub enum Next {
    /// Numbers whose values do not change what is read after them.
    Numbers(Vec<Kind>),
    /// A byte that does, such as an enum's tag. For each of its values, the least that does alike.
    Switch(Vec<u8>),
    /// With what is read after one of its items.
    List(Read),
    /// With the kind of its items.
    Text(Kind),
    /// The type reads however many bytes there are.
    Whole,
    #[default]
    End,
}

/// What comes at a place, and the [`Surveyor::filler`].
pub type Sight = (Next, u8);

pub struct Surveyor {
    /// Decodes the type, and says whether that worked. It fills in the `Debug` text if asked to.
    decode: fn(&mut Unstructured<'_>, Option<&mut String>) -> bool,
    /// The byte that makes a small valid value. It is even, and so ends a list.
    filler: u8,
}

impl Surveyor {
    pub fn of<T: for<'a> Arbitrary<'a> + Debug>() -> Self {
        let decode = |bytes: &mut Unstructured<'_>, text: Option<&mut String>| {
            let shown = guard(|| {
                T::arbitrary(bytes).map(|value| text.map(|it| *it = format!("{value:?}")))
            });
            matches!(shown, Ok(Ok(_)))
        };
        // Zero suits neither a non-zero number nor an enum whose first variant is recursive.
        let troubles = |it: &Self| {
            let one_odd = |at: usize| [vec![it.filler; at], vec![1]].concat();
            let refusals =
                (0..32).filter(|&at| !it.try_with(SPARE, &one_odd(at), None, None).1).count();
            (it.try_with(SPARE, &[], None, None).0.bytes >= SPARE, refusals)
        };
        [0, 2, 0xfe, 0x80]
            .map(|filler| Self { decode, filler })
            .into_iter()
            .min_by_key(troubles)
            .expect("there are some")
    }

    pub fn sight(&self, place: &Place) -> Sight {
        (self.next(place), self.filler)
    }

    fn next(&self, Place { bytes: front, texts, after }: &Place) -> Next {
        let (here, plain) = (front.len(), self.read(front));
        if here == 0 && plain.bytes >= MOST_FOR_SHORT_LENGTHS - 4 * SPARE {
            return Next::Whole;
        }
        let with = |more: &[u8]| self.read(&[front, more].concat());
        let left = plain.bytes.saturating_sub(after.bytes + here);
        // A text of one byte reads nothing if it begins at a byte that is no UTF-8.
        let is_text_at = |offset: usize| {
            let bytes = [front, &vec![self.filler; offset][..], &[0xfe]].concat();
            let read = self.read(&bytes);
            read.texts > after.texts + texts && self.try_read(&bytes, Some(*texts), None).0 == read
        };
        let has_text = plain.texts > after.texts + texts;
        let text = (0..=left).find(|&offset| has_text && is_text_at(offset));
        if text == Some(0) || has_text && left == 0 {
            return Next::Text(if text.is_some() { Kind::UTF8 } else { Kind::BYTE });
        } else if left == 0 {
            return Next::End;
        }

        let are_numbers = |count: usize| (1..16).all(|k| with(&vec![17 * k; count]) == plain);
        if are_numbers(1) {
            let counts = Vec::from_iter(1..=text.unwrap_or(left));
            return Next::Numbers(
                self.kinds(front, counts.partition_point(|&count| are_numbers(count)).max(1)),
            );
        }
        let stride = with(&[1]).bytes.saturating_sub(plain.bytes);
        let item = [vec![1], vec![self.filler; stride.saturating_sub(1)]].concat();
        let is_flag = stride > 0 && with(&[0]) == with(&[2]) && with(&[2]) == plain;
        if is_flag && with(&item.repeat(3)).bytes == plain.bytes + 3 * stride {
            return Next::List(Read {
                bytes: plain.bytes - here,
                texts: plain.texts.saturating_sub(*texts),
            });
        }
        // Variants of one size may still hold different things, and only their text tells.
        let shown =
            Vec::from_iter((0..32).map(|eighth| {
                self.text(&[front, &[8 * eighth][..]].concat()).filter(|_| !is_flag)
            }));
        let effects = Vec::from_iter(
            (0..=u8::MAX).map(|value| (with(&[value]), &shown[usize::from(value / 8)])),
        );
        Next::Switch(
            effects
                .iter()
                .map(|it| effects.iter().take_while(|&other| other != it).count() as u8)
                .collect(),
        )
    }

    /// Splits bytes into numbers. Those that change the same token of the text are one.
    fn kinds(&self, front: &[u8], count: usize) -> Vec<Kind> {
        let text =
            |at: usize, bytes: &[u8]| self.text(&[front, &vec![self.filler; at], bytes].concat());
        let plain = text(0, &[]).unwrap_or_default();
        let plain = tokens(&plain);
        let owner = |at: usize| {
            [1, 0x80, 0x55].into_iter().find_map(|bits| {
                tokens(&text(at, &[self.filler ^ bits])?)
                    .iter()
                    .zip(&plain)
                    .position(|(ours, its)| ours != its)
            })
        };
        let (owners, mut kinds, mut at) =
            (Vec::from_iter((0..count.min(MOST_PROBED)).map(owner)), Vec::new(), 0);
        for run in owners.chunk_by(|a, b| a == b) {
            let end = at + run.len();
            // The last may have been cut in two.
            while at < end && (end < MOST_PROBED || kinds.is_empty()) {
                let width = if run.len() <= 8 { run.len() } else { 1 << (end - at).min(8).ilog2() };
                let token = |kind: Kind, value: u64| {
                    let mut bytes = Vec::new();
                    kind.spell(value, &mut bytes);
                    tokens(&text(at, &bytes)?).get(run[0]?).map(|&it| String::from(it))
                };
                kinds.push(kind_of(width, token));
                at += width;
            }
        }
        while let Some(&last) = kinds.last().filter(|_| at < count) {
            kinds.push(if at + usize::from(last.width) <= count { last } else { Kind::BYTE });
            at += usize::from(kinds[kinds.len() - 1].width);
        }
        kinds
    }

    fn text(&self, front: &[u8]) -> Option<String> {
        let mut text = String::new();
        self.try_read(front, None, Some(&mut text)).1.then_some(text)
    }

    fn read(&self, front: &[u8]) -> Read {
        self.try_read(front, None, None).0
    }

    /// With as much filler as the type turns out to need.
    fn try_read(
        &self,
        front: &[u8],
        text: Option<usize>,
        mut shown: Option<&mut String>,
    ) -> (Read, bool) {
        let most = (MOST_FOR_SHORT_LENGTHS - 2 * SPARE).saturating_sub(front.len());
        let mut filling = SPARE.min(most);
        loop {
            let result = self.try_with(filling, front, text, shown.as_deref_mut());
            if result.0.bytes < front.len() + filling || filling == most {
                return result;
            }
            filling = most.min(8 * filling);
        }
    }

    /// Every text is empty but the one with this number, which asks for one byte.
    fn try_with(
        &self,
        filling: usize,
        front: &[u8],
        text: Option<usize>,
        shown: Option<&mut String>,
    ) -> (Read, bool) {
        let mut bytes = [front, &vec![self.filler; filling], &[0; 2 * SPARE]].concat();
        if let Some(length) = text.and_then(|text| bytes.iter_mut().rev().nth(2 * text)) {
            *length = 1;
        }
        let mut source = Unstructured::new(&bytes);
        let is_valid = (self.decode)(&mut source, shown);
        let rest = source.take_rest();
        let taken =
            rest.first().and_then(|first| bytes.element_offset(first)).unwrap_or(bytes.len());
        (Read { bytes: taken, texts: (bytes.len() - taken - rest.len()) / 2 }, is_valid)
    }
}

/// The kind of a number, from the token that it shows as when it is spelled in some way.
fn kind_of(width: usize, token: impl Fn(Kind, u64) -> Option<String>) -> Kind {
    let [plain, ranged, float, choice] =
        [Form::Unsigned, Form::BigEndian, Form::Float, Form::Choice]
            .map(|form| Kind::of(form, width));
    let integer = |kind: Kind, value: u64| token(kind, value)?.parse::<i128>().ok();
    let counts_to = |kind: Kind, value: u64| {
        integer(kind, value)
            .zip(integer(kind, 1))
            .is_some_and(|(it, one)| it.checked_sub(one) == Some(i128::from(value) - 1))
    };
    let Some(one) = token(plain, 1) else {
        // The low bytes of an enum's tag do not show.
        return if width == 3 { choice } else { plain };
    };
    let Some(kind) = [plain, ranged].into_iter().find(|&kind| counts_to(kind, 2)) else {
        return match token(float, float.nearest(1.5)) {
            Some(it) if it == "1.5" => float,
            _ if one.starts_with('\'') && width == 4 => Kind::of(Form::Char, 4),
            _ if one.starts_with(char::is_alphabetic) || width == 1 => choice,
            // The high half of a wider number.
            _ if integer(plain, 1).is_some_and(|it| it.checked_mul(2) == integer(plain, 2)) => {
                plain
            }
            _ => Kind::of(Form::Opaque, width),
        };
    };
    // Zero may be refused, or stand for another number.
    let least = (!counts_to(kind, 0)).into();
    if counts_to(kind, kind.most) {
        return Kind { least, ..kind };
    } else if one == "1" && integer(kind, kind.most) == Some(-1) && counts_to(kind, kind.most / 2) {
        return Kind { form: Form::Signed, least, ..kind };
    }
    let most = (0..8 * width)
        .rev()
        .fold(0, |most, bit| if counts_to(kind, most | 1 << bit) { most | 1 << bit } else { most });
    Kind {
        least,
        most: if integer(kind, most + 1) == integer(kind, 0) { most } else { kind.most },
        ..kind
    }
}
