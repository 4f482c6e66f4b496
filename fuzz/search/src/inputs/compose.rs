//! Fills a type's layout with what optimized code gets wrong: lengths around powers of two, long
//! runs, few distinct values, and parts that are nearly equal.

use super::draft::{Draft, Row};
use super::layout::{Layout, Next, Place, Read};
use super::values::{self, Flavour};
use crate::Dice;

/// The longest sequence, which its items share among any that they hold.
const ROOM: usize = 4200;
/// A recursive type may never end by itself.
const MOST_PARTS: usize = 48;

pub fn fresh(layout: &Layout, dice: &mut Dice<'_>) -> Draft {
    let (flavour, is_whole) = (Flavour::new(dice), layout.is_greedy() || dice.chance(3));
    let mut composer = Composer { layout, dice, flavour, numbers: Vec::new(), rows: Vec::new() };
    if is_whole {
        return composer.sequence(Row::Whole, ROOM, |it, _| it.number(1));
    }
    Draft::Row(Row::Fields, composer.fields(Place::default(), Read::default(), ROOM))
}

struct Composer<'c, 'd> {
    layout: &'c Layout,
    dice: &'c mut Dice<'d>,
    flavour: Flavour,
    /// The first few of each, for later parts to echo.
    numbers: Vec<u64>,
    rows: Vec<Draft>,
}

impl Composer<'_, '_> {
    fn fields(&mut self, mut place: Place, after: Read, room: usize) -> Vec<Draft> {
        let mut fields = Vec::new();
        while fields.len() < MOST_PARTS {
            match self.layout.next(&place, after) {
                Next::End => break,
                Next::Numbers(bytes) => {
                    place.bytes.resize(place.bytes.len() + bytes, self.layout.filler);
                    fields.push(self.numbers(bytes));
                }
                Next::Switch(alike) => {
                    let most = self.dice.pick(&[4, 256, 256]);
                    let value = self.dice.below(most);
                    place.bytes.push(alike[value]);
                    fields.push(Draft::Number { value: value as u64, width: 1 });
                }
                Next::Text { is_utf8 } => {
                    place.texts += 1;
                    fields.push(self.sequence(Row::Text, room, |it, _| match is_utf8 {
                        true => it.flavour.character(it.dice),
                        false => it.number(1),
                    }));
                }
                Next::List(after) => {
                    let item = Place { bytes: [&place.bytes[..], &[1]].concat(), ..place };
                    place.bytes.push(0);
                    fields.push(self.sequence(Row::List, room, |it, room| {
                        one_of_all(it.fields(item.clone(), after, room))
                    }));
                }
            }
        }
        fields
    }

    /// Where one number ends is not known, so the widths are a guess.
    fn numbers(&mut self, bytes: usize) -> Draft {
        let widest =
            if bytes > 16 || self.dice.chance(10) { self.dice.pick(&[1, 2, 4, 8]) } else { 8 };
        if bytes > 8 * widest && bytes.is_multiple_of(widest) {
            let items = self.items(bytes / widest, 0, &mut |it, _| it.number(widest));
            return Draft::Row(Row::Fields, items);
        }
        let (mut left, mut numbers) = (bytes, Vec::new());
        while left > 0 {
            let width = widest.min(1 << left.ilog2());
            numbers.push(self.number(width));
            left -= width;
        }
        one_of_all(numbers)
    }

    fn number(&mut self, width: usize) -> Draft {
        let echo = self.dice.chance(self.flavour.echoes()).then(|| self.dice.one_of(&self.numbers));
        let value = match echo.flatten() {
            Some(earlier) => earlier.wrapping_add_signed(self.dice.pick(&[0, 0, -1, 1])),
            None => self.flavour.number(self.dice, width),
        };
        self.numbers.extend((self.numbers.len() < 16).then_some(value));
        values::number(value, width)
    }

    /// Half the time a near copy of an earlier one with items of the same kind.
    fn sequence(
        &mut self,
        row: Row,
        room: usize,
        mut item: impl FnMut(&mut Self, usize) -> Draft,
    ) -> Draft {
        if room > 0 && !self.rows.is_empty() && self.dice.chance(50) {
            let (sample, index) = (item(self, 0), self.dice.below(self.rows.len()));
            let mut copy = self.rows[index].clone();
            let fits = |first: &Draft| match (first, &sample) {
                (Draft::Number { width, .. }, Draft::Number { width: ours, .. }) => {
                    width == ours || row == Row::Text
                }
                _ => first.items().len() == sample.items().len() || first.is_sequence(),
            };
            if matches!(&copy, Draft::Row(its, items) if *its == row && items.len() <= room && fits(&items[0]))
            {
                (0..self.dice.pick(&[0, 1, 1, 2, 2, 3, 5]))
                    .for_each(|_| values::edit(self.dice, &mut copy));
                return copy;
            }
        }
        let length = values::length(self.dice).min(room);
        let sequence = Draft::Row(row, self.items(length, room / (2 * length + 1), &mut item));
        if length > 0 && self.rows.len() < 8 {
            self.rows.push(sequence.clone());
            self.numbers.push(length as u64);
        }
        sequence
    }

    fn items(
        &mut self,
        length: usize,
        room: usize,
        item: &mut dyn FnMut(&mut Self, usize) -> Draft,
    ) -> Vec<Draft> {
        let style = self.dice.below(10);
        if style < 3 || length == 0 {
            let mut items: Vec<Draft> = (0..length).map(|_| item(self, room)).collect();
            if style == 0 {
                items.sort();
            }
            return items;
        }
        let few: Vec<Draft> =
            (0..self.dice.pick(&[2, 2, 3, 4, 7])).map(|_| item(self, room)).collect();
        let (longest_run, period) = match style {
            3..=5 => (1, length),
            6 => (values::length(self.dice).max(2), length),
            7 => (1, 1 + self.dice.below(length.div_ceil(2))),
            _ => (1, 1),
        };
        let mut items: Vec<Draft> = Vec::new();
        while items.len() < period {
            let run = (1 + self.dice.below(longest_run)).min(period - items.len());
            items.extend(std::iter::repeat_n(&few[self.dice.below(few.len())], run).cloned());
        }
        (period..length).for_each(|index| items.push(items[index - period].clone()));
        for _ in 0..if period < length { self.dice.below(3) } else { 0 } {
            items[self.dice.edgy(0..=length as i32 - 1) as usize] = item(self, room);
        }
        items
    }
}

fn one_of_all(mut fields: Vec<Draft>) -> Draft {
    if fields.len() == 1 { fields.remove(0) } else { Draft::Row(Row::Fields, fields) }
}
