//! An input's bytes as a tree, which can be edited without putting the rest out of step.

use nanoserde::{DeBin, SerBin};

use super::number::Kind;

/// `arbitrary` takes a text's length from the end of the bytes, and in one byte if at most 256 are
/// left. This many spare ones keep it from that.
pub const SPARE: usize = 256;
/// With more than this many left, it takes four bytes and not two.
pub const MOST_FOR_SHORT_LENGTHS: usize = 65_537;
/// Begins the bytes of a [`Row::Given`].
pub const GIVEN: &[u8] = b"\xffa value that was given";

/// One input of any type.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerBin, DeBin)]
pub enum Draft {
    /// Its value, as bits.
    Number(u64, Kind),
    /// Its items.
    Row(Row, Vec<Draft>),
}

/// A derived one would be a call for each number, as it is recursive.
impl Clone for Draft {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[inline(never)]
        fn copy(row: Row, items: &[Draft]) -> Draft {
            Draft::Row(row, items.to_vec())
        }
        match self {
            Self::Number(value, kind) => Self::Number(*value, *kind),
            Self::Row(row, items) => copy(*row, items),
        }
    }
}

/// What a row holds, and so how it is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerBin, DeBin)]
pub enum Row {
    /// The parts of a value, one after another.
    Fields,
    /// Those of them that are numbers in a row, such as an array.
    Numbers,
    /// Each item after an odd byte, and an even one at the end.
    List,
    /// One after another, with their length at the end of all bytes.
    Text,
    /// All the bytes there are, for a type that reads until they run out.
    Whole,
    /// Only the index of a starting value that no bytes are known to make.
    Given,
}

impl Draft {
    /// One that stands for exactly these bytes.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::Row(
            Row::Whole,
            bytes.iter().map(|&byte| Self::Number(byte.into(), Kind::BYTE)).collect(),
        )
    }

    /// What the type's `Arbitrary` is to read.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.spell_whole(&mut bytes);
        bytes
    }

    pub(crate) fn spell_whole(&self, bytes: &mut Vec<u8>) {
        let mut texts = Vec::new();
        bytes.clear();
        self.spell(bytes, &mut texts);
        if matches!(self, Self::Row(Row::Whole | Row::Given, _)) {
            return;
        }
        bytes.resize(bytes.len() + SPARE, 0);
        for &[start, length] in texts.iter().rev() {
            let width = if bytes.len() - start + 2 <= MOST_FOR_SHORT_LENGTHS { 2 } else { 4 };
            bytes.extend_from_slice(&(length as u32).to_be_bytes()[4 - width..]);
        }
    }

    fn spell(&self, bytes: &mut Vec<u8>, texts: &mut Vec<[usize; 2]>) {
        let (row, items, start) = match self {
            Self::Number(value, kind) => return kind.spell(*value, bytes),
            Self::Row(row, items) => (*row, items, bytes.len()),
        };
        if row == Row::Given {
            bytes.extend_from_slice(GIVEN);
        }
        bytes.reserve(2 * items.len());
        for item in items {
            if let (Row::List, Self::Number(value, Kind { width: 1, .. })) = (row, item) {
                bytes.extend_from_slice(&[1, *value as u8]);
                continue;
            } else if row == Row::List {
                bytes.push(1);
            }
            match item {
                Self::Number(value, kind) => kind.spell(*value, bytes),
                Self::Row(..) => item.spell(bytes, texts),
            }
        }
        match row {
            Row::List => bytes.push(0),
            Row::Text => texts.push([start, bytes.len() - start]),
            _ => {}
        }
    }

    /// A value of these fields. A single one is not wrapped.
    pub(crate) fn of_fields(mut fields: Vec<Self>) -> Self {
        if fields.len() == 1 { fields.remove(0) } else { Self::Row(Row::Fields, fields) }
    }

    pub(crate) fn into_fields(self) -> Vec<Self> {
        if let Self::Row(Row::Fields, fields) = self { fields } else { vec![self] }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::Row(_, items) = self { items } else { &[] }
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        if let Self::Number(_, kind) = self { Some(*kind) } else { None }
    }

    /// Whether its items may come and go.
    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Self::Row(Row::List | Row::Text | Row::Whole, _))
    }

    /// The numbers and rows in it.
    pub fn size(&self) -> usize {
        1 + Self::size_of(self.items())
    }

    pub(crate) fn size_of(items: &[Self]) -> usize {
        items.iter().map(|it| if it.kind().is_some() { 1 } else { it.size() }).sum()
    }

    /// Of two drafts, the simpler has the lower.
    pub(crate) fn complexity(&self) -> (usize, u128) {
        match self {
            Self::Number(value, kind) => {
                let bytes = char::from_u32(*value as u32)
                    .filter(|_| *kind == Kind::UTF8)
                    .map(char::len_utf8);
                (bytes.unwrap_or(1), kind.weight(*value))
            }
            Self::Row(_, items) => items
                .iter()
                .map(Self::complexity)
                .fold((1, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1)),
        }
    }

    /// Visits itself and all inside it, each with the indices that lead there.
    pub(crate) fn walk<'d>(
        &'d self,
        path: &mut Vec<usize>,
        visit: &mut impl FnMut(&[usize], &'d Self),
    ) {
        visit(path, self);
        for (index, item) in self.items().iter().enumerate() {
            path.push(index);
            item.walk(path, visit);
            path.pop();
        }
    }

    /// The part that the indices lead to.
    pub(crate) fn at(&mut self, path: &[usize]) -> Option<&mut Self> {
        match (path, self) {
            ([], part) => Some(part),
            ([first, rest @ ..], Self::Row(_, items)) => items.get_mut(*first)?.at(rest),
            _ => None,
        }
    }

    pub(crate) fn items_at(&mut self, path: &[usize]) -> Option<&mut Vec<Self>> {
        if let Self::Row(_, items) = self.at(path)? { Some(items) } else { None }
    }

    pub(crate) fn map_numbers(&mut self, change: &impl Fn(u64, Kind) -> u64) {
        match self {
            Self::Number(value, kind) => *value = change(*value, *kind),
            Self::Row(_, items) => items.iter_mut().for_each(|item| item.map_numbers(change)),
        }
    }
}
