//! Small changes to a draft, which keep it in step with its layout.

use super::compose::Composer;
use super::draft::{Draft, Row};
use super::layout::{Item, Node};
use super::number::Kind;
use super::survey::Next;
use super::values::{self, Flavour};
use super::words::bytes_of;
use crate::Dice;

/// The longest that [`aim`] makes a sequence.
const LONGEST_AIMED: usize = 300_000;

impl<'c> Composer<'c, '_> {
    /// Lets later edits borrow from a draft's sequences and numbers.
    pub fn remember(&mut self, draft: &Draft) {
        match draft {
            Draft::Number(value, _) => {
                self.numbers.extend((self.numbers.len() < 32).then_some(*value))
            }
            Draft::Row(_, items) => {
                if draft.is_sequence() && !items.is_empty() && self.rows.len() < 16 {
                    self.numbers.push(items.len() as u64);
                    self.rows.push(items.clone());
                }
                items.iter().take(8).for_each(|item| self.remember(item));
            }
        }
    }

    /// Changes one field of the value that begins at a place.
    pub fn edit(&mut self, first: &Node, value: Draft, room: usize) -> Draft {
        let mut fields = value.into_fields();
        // A sequence has more to change than a number.
        let at = self.dice.weighted(fields.iter().map(|it| if it.is_sequence() { 4 } else { 1 }));
        let mut later = None;
        for field in fields.iter().take(at) {
            later = self.layout.after(later.as_deref().unwrap_or(first), field);
        }
        let node = later.as_deref().unwrap_or(first);
        match (&node.next, fields.get_mut(at)) {
            (_, None) => {}
            (Next::Switch(_), Some(field)) => {
                *field = self.field(node, room);
                return self.value(first, fields, room.min(16));
            }
            (Next::Numbers(_), Some(Draft::Row(_, numbers))) => {
                let at = self.dice.below(numbers.len());
                self.edit_number(&mut numbers[at]);
            }
            (_, Some(field @ Draft::Row(..))) if self.dice.chance(4) => {
                *field = self.field(node, room)
            }
            (_, Some(Draft::Row(_, items))) => {
                self.edit_items(&self.layout.item(node), items, room)
            }
            (_, Some(number)) => self.edit_number(number),
        }
        Draft::of_fields(fields)
    }

    fn edit_number(&mut self, number: &mut Draft) {
        let &mut Draft::Number(value, kind) = number else { return };
        let changed = match self.dice.below(7) {
            0 => value.wrapping_add_signed(self.dice.pick(&[-1, 1])),
            1 => value.wrapping_add_signed(
                self.dice.pick(&[-1, 1]) << self.dice.below(kind.most.ilog2() as usize + 1).min(62),
            ),
            2 => value ^ 1 << self.dice.below(kind.most.ilog2() as usize + 1),
            4 => self.dice.below(16) as u64,
            3 => Flavour::Mixed.value(self.dice, kind),
            _ => return *number = self.number(kind),
        };
        *number = Draft::Number(kind.wrapped(changed), kind);
    }

    /// Changes one item, or inserts, removes, swaps or repeats some.
    pub fn edit_items(&mut self, item: &Item, items: &mut Vec<Draft>, room: usize) {
        let (length, inner) = (items.len(), (room / (2 * items.len() + 1)).min(16));
        let at = if self.dice.chance(40) {
            self.dice.edgy(0..=length as i32) as usize
        } else {
            self.dice.below(length + 1)
        };
        let (one, end) =
            (at.min(length.saturating_sub(1)), at + values::length(self.dice, length - at));
        let (span, new) = match self.dice.below(if length == 0 { 4 } else { 16 }) {
            0 | 1 => (at..at, self.piece(item, inner)),
            2 => {
                let is_whole = self.dice.chance(50);
                (at..at, self.borrowed(item, is_whole).unwrap_or_default())
            }
            3 => {
                let word = if let &Item::Number(kind) = item {
                    self.word().map(|it| it.items(self.dice, kind))
                } else {
                    None
                };
                let new = word.unwrap_or_else(|| self.piece(item, inner));
                (at..self.dice.pick(&[at, at, length.min(at + new.len())]), new)
            }
            4..=7 => {
                return match item {
                    Item::Number(_) => self.edit_number(&mut items[one]),
                    Item::Fields(first) => {
                        items[one] = self.edit(first, items[one].clone(), room / 2)
                    }
                };
            }
            8 => {
                (one..self.dice.pick(&[one, one + 1]), vec![items[self.dice.below(length)].clone()])
            }
            9 | 10 => (one..one + 1, Vec::new()),
            11 => return items.swap(one, (one + 1).min(length - 1)),
            12 => (at..at, items[at..end].into()),
            13 => {
                let run = &items[one..length.min(one + self.dice.pick(&[1, 1, 2, 3]))];
                (
                    one..one,
                    run.iter().cycle().take(values::length(self.dice, room)).cloned().collect(),
                )
            }
            14 => (at..end, self.borrowed(item, false).unwrap_or_default()),
            _ => (at..end, Vec::new()),
        };

        if new.len() <= span.len() || Draft::size_of(items) + Draft::size_of(&new) <= 4 * room + 8 {
            items.splice(span, new);
        }
    }
}

/// The code has compared `from` with `to`. Wherever the draft has `from`, as a number, a length or
/// some bytes, that may be where it came from, and so one of those becomes `to`.
pub fn aim(dice: &mut Dice<'_>, draft: &Draft, [from, to]: [i128; 2]) -> Option<Draft> {
    let spelled = |number: i128, is_big_endian: bool| {
        let mut bytes = bytes_of(number, false);
        bytes.resize(bytes_of(from, false).len().max(bytes_of(to, false).len()), 0);
        let numbers = bytes.into_iter().map(|byte| Draft::Number(byte.into(), Kind::BYTE));
        if is_big_endian { numbers.rev().collect() } else { Vec::from_iter(numbers) }
    };
    let (spellings, mut changes) =
        ([false, true].map(|order| [from, to].map(|it| spelled(it, order))), Vec::new());
    draft.walk(&mut Vec::new(), &mut |path, part| {
        let mut offer = |new: Draft| changes.push((path.to_vec(), new));
        match part {
            Draft::Number(value, kind)
                if *value == kind.integer(from)
                    && dice.below(1 + path.last().unwrap_or(&0) / 8) == 0 =>
            {
                offer(Draft::Number(kind.integer(to), *kind));
            }
            Draft::Row(row, items) => {
                if part.is_sequence()
                    && items.len() as i128 == from
                    && (0..LONGEST_AIMED as i128).contains(&to)
                    && part.size() * to as usize <= LONGEST_AIMED * (1 + items.len())
                {
                    offer(Draft::Row(
                        *row,
                        items.iter().cycle().take(to as usize).cloned().collect(),
                    ));
                }
                for [old, new] in spellings.iter().filter(|it| it[0].len() > 1) {
                    let at = items.windows(old.len()).position(|it| it == old);
                    at.into_iter().for_each(|at| {
                        offer(Draft::Row(
                            *row,
                            [&items[..at], new, &items[at + old.len()..]].concat(),
                        ))
                    });
                }
            }
            Draft::Number(..) => {}
        }
    });
    let (path, new) =
        (!changes.is_empty()).then(|| changes.swap_remove(dice.below(changes.len())))?;
    let mut aimed = draft.clone();
    *aimed.at(&path)? = new;
    Some(aimed)
}

/// Gives one number, or each of a few in a row, a new value. That leaves the layout as it is.
pub fn renumber(dice: &mut Dice<'_>, draft: &mut Draft) {
    match draft {
        Draft::Number(value, kind) if *kind != Kind::SWITCH => {
            // Half the time it is a neighbour, one bit away.
            let bits = kind.most.ilog2() as usize + 1;
            *value = match dice.below(2 * bits) {
                bit if bit < bits => kind.wrapped(*value ^ 1 << bit),
                _ => Flavour::Mixed.value(dice, *kind),
            };
        }
        Draft::Row(Row::Numbers, items) if items.len() <= 8 => {
            items.iter_mut().for_each(|it| renumber(dice, it))
        }
        Draft::Row(_, items) if !items.is_empty() => {
            let at = dice.below(items.len());
            renumber(dice, &mut items[at]);
        }
        _ => {}
    }
}
