//! An input's bytes as a tree, which can be edited without putting the rest out of step.

use arbitrary::{Arbitrary, Unstructured};

/// `arbitrary` takes a text's length from the end of the bytes, as two bytes while more than 256
/// are left. This many spare ones see to that.
pub const SPARE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Draft {
    /// `width` bytes, the lowest first.
    Number {
        value: u64,
        width: usize,
    },
    Row(Row, Vec<Draft>),
}

/// How a row's items are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Row {
    /// One after another.
    Fields,
    /// Each after an odd byte, and an even one at the end.
    List,
    /// One after another, with their length at the end of all bytes.
    Text,
    /// All the bytes there are, for a type that reads until they run out.
    Whole,
}

impl Draft {
    pub fn decode<T: for<'a> Arbitrary<'a>>(&self) -> Option<T> {
        let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
        self.spell(&mut bytes, &mut lengths);
        if !matches!(self, Self::Row(Row::Whole, _)) {
            bytes.resize(bytes.len() + SPARE, 0);
            bytes.extend(lengths.iter().rev().flat_map(|length| length.to_be_bytes()));
        }
        T::arbitrary(&mut Unstructured::new(&bytes)).ok()
    }

    fn spell(&self, bytes: &mut Vec<u8>, lengths: &mut Vec<u16>) {
        match self {
            Self::Number { value, width } => {
                bytes.extend_from_slice(&value.to_le_bytes()[..*width])
            }
            Self::Row(row, items) => {
                let start = bytes.len();
                for item in items {
                    bytes.extend((*row == Row::List).then_some(1));
                    item.spell(bytes, lengths);
                }
                match row {
                    Row::List => bytes.push(0),
                    Row::Text => lengths.push((bytes.len() - start) as u16),
                    Row::Fields | Row::Whole => {}
                }
            }
        }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Row(_, items) = self { items } else { &[] }
    }

    /// Whether its items may come and go. A long row of fields is an array, or has a count before it.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::Row(row, items) if *row != Row::Fields || items.len() > 8)
    }

    /// The numbers and rows in it.
    pub fn size(&self) -> usize {
        1 + self.items().iter().map(Self::size).sum::<usize>()
    }

    /// Visits itself and all inside it, each with the indices that lead there.
    pub fn walk(&self, path: &mut Vec<usize>, visit: &mut impl FnMut(&[usize], &Self)) {
        visit(path, self);
        for (index, item) in self.items().iter().enumerate() {
            path.push(index);
            item.walk(path, visit);
            path.pop();
        }
    }

    /// The items of the row that the indices lead to.
    pub fn items_at(&mut self, path: &[usize]) -> Option<&mut Vec<Self>> {
        let Self::Row(_, items) = self else { return None };
        match path {
            [] => Some(items),
            [first, rest @ ..] => items.get_mut(*first)?.items_at(rest),
        }
    }

    pub fn map_numbers(&mut self, change: &impl Fn(u64, usize) -> u64) {
        match self {
            Self::Number { value, width } => *value = change(*value, *width),
            Self::Row(_, items) => items.iter_mut().for_each(|item| item.map_numbers(change)),
        }
    }
}

/// The greatest number of this many bytes.
pub fn greatest(width: usize) -> u64 {
    u64::MAX >> (64 - 8 * width)
}
