//! Finds out what a type makes of its next bytes, from how many it reads when they are changed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use arbitrary::{Arbitrary, Unstructured};

use super::draft::SPARE;

/// What a type has read: bytes from the front, and texts.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Read {
    bytes: usize,
    texts: usize,
}

/// A place in an input, reached by the shortest way: every list and text before it is empty.
#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct Place {
    pub bytes: Vec<u8>,
    pub texts: usize,
}

#[derive(Clone)]
pub enum Next {
    /// So many bytes whose values do not change what is read after them.
    Numbers(usize),
    /// A byte that does, such as an enum's tag. For each of its values, the least that does alike.
    Switch(Rc<[u8]>),
    /// With what is read after one of its items.
    List(Read),
    Text {
        is_utf8: bool,
    },
    End,
}

pub struct Layout {
    /// Decodes the type, and says whether that worked.
    decode: fn(&mut Unstructured<'_>) -> bool,
    /// The byte that makes a small valid value. It is even, and so ends a list.
    pub filler: u8,
    known: RefCell<HashMap<Place, Next>>,
}

impl Layout {
    pub fn of<T: for<'a> Arbitrary<'a>>() -> Self {
        let with = |filler: u8| Self {
            decode: |bytes| T::arbitrary(bytes).is_ok(),
            filler,
            known: RefCell::default(),
        };
        // Zero suits neither a non-zero number nor an enum whose first variant is recursive.
        let refusals = |layout: &Self| {
            let one_odd = |at: usize| [vec![layout.filler; at], vec![1]].concat();
            (0..32).filter(|&at| !layout.try_read(&one_odd(at), None).1).count()
        };
        [0, 2, 0xfe].map(with).into_iter().min_by_key(refusals).expect("there are three")
    }

    /// Whether it reads however many bytes there are.
    pub fn is_greedy(&self) -> bool {
        self.read(&[]).bytes >= SPARE
    }

    /// What comes at a place inside a value, after whose end `after` is read.
    pub fn next(&self, place: &Place, after: Read) -> Next {
        const MOST_KNOWN: usize = 10_000;
        let mut known = self.known.borrow_mut();
        if let Some(next) = known.get(place) {
            return next.clone();
        } else if known.len() > MOST_KNOWN {
            known.clear();
        }
        known.entry(place.clone()).or_insert(self.find_next(place, after)).clone()
    }

    fn find_next(&self, place: &Place, after: Read) -> Next {
        let (here, plain) = (place.bytes.len(), self.read(&place.bytes));
        let with = |more: &[u8]| self.read(&[&place.bytes, more].concat());
        let left = plain.bytes.saturating_sub(after.bytes + here);
        // A text of one byte reads nothing if it begins at a byte that is no UTF-8.
        let is_text_at = |offset: usize| {
            let bytes = [&place.bytes[..], &vec![self.filler; offset], &[0xfe]].concat();
            self.try_read(&bytes, Some(place.texts)).0 == self.read(&bytes)
        };
        let has_text = plain.texts > after.texts + place.texts;
        let text = (0..=left.min(64)).find(|&offset| has_text && is_text_at(offset));
        if text == Some(0) || has_text && left == 0 {
            return Next::Text { is_utf8: text.is_some() };
        } else if left == 0 {
            return Next::End;
        }

        let are_numbers = |count: usize| (1..16).all(|k| with(&vec![17 * k; count]) == plain);
        let counts: Vec<usize> = (1..=text.unwrap_or(left)).collect();
        if are_numbers(1) {
            return Next::Numbers(counts.partition_point(|&count| are_numbers(count)).max(1));
        }
        let stride = with(&[1]).bytes.saturating_sub(plain.bytes);
        let item = [vec![1], vec![self.filler; stride.saturating_sub(1)]].concat();
        let is_flag = stride > 0 && with(&[0]) == plain && with(&[2]) == plain;
        if is_flag && with(&item.repeat(3)).bytes == plain.bytes + 3 * stride {
            return Next::List(Read {
                bytes: plain.bytes - here,
                texts: plain.texts - place.texts,
            });
        }
        let reads: Vec<Read> = (0..=u8::MAX).map(|value| with(&[value])).collect();
        let first_alike = |read: &Read| reads.iter().take_while(|&other| other != read).count();
        Next::Switch(reads.iter().map(|read| first_alike(read) as u8).collect())
    }

    fn read(&self, front: &[u8]) -> Read {
        self.try_read(front, None).0
    }

    /// Every text is empty but the one with this number, which asks for one byte.
    fn try_read(&self, front: &[u8], text: Option<usize>) -> (Read, bool) {
        let mut bytes = [front, &[self.filler; SPARE], &[0; SPARE / 2]].concat();
        if let Some(length) = text.and_then(|text| bytes.iter_mut().rev().nth(2 * text)) {
            *length = 1;
        }
        let mut source = Unstructured::new(&bytes);
        let is_valid = (self.decode)(&mut source);
        let rest = source.take_rest();
        let taken = rest.first().and_then(|first| bytes.element_offset(first));
        let taken = taken.unwrap_or(bytes.len());
        (Read { bytes: taken, texts: (bytes.len() - taken - rest.len()) / 2 }, is_valid)
    }
}
