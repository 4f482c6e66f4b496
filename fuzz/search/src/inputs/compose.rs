//! Fills a type's layout with what optimized code gets wrong: lengths around powers of two, long
//! runs, few distinct values, and parts that repeat, hold each other or are nearly equal.

use super::Inputs;
use super::draft::Draft;
use super::layout::{self, Item, Layout, Node};
use super::number::{Form, Kind};
use super::survey::Next;
use super::values::{self, Flavour};
use super::words::Word;
use crate::Dice;

/// Makes the parts of one input.
pub struct Composer<'c, 'd> {
    pub layout: &'c Layout,
    pub dice: &'c mut Dice<'d>,
    words: &'c [Vec<Word>],
    flavour: Flavour,
    /// The chance in 100 that a value comes from the words.
    wordiness: usize,
    /// A bit for each way of a switch that is preferred. Leaving some out lets the others pile up.
    ways: u32,
    /// The first few of each, for later parts to echo.
    pub numbers: Vec<u64>,
    pub rows: Vec<Vec<Draft>>,
}

impl<'c, 'd> Composer<'c, 'd> {
    pub fn new(inputs: &'c Inputs, dice: &'c mut Dice<'d>) -> Self {
        let wordiness = if inputs.words.is_empty() { 0 } else { dice.pick(&[0, 0, 15, 60]) };
        let (flavour, ways) = (
            Flavour::new(dice),
            if dice.chance(50) { u32::MAX } else { dice.below(1 << 31) as u32 },
        );
        Self {
            layout: &inputs.layout,
            dice,
            words: &inputs.words,
            flavour,
            wordiness,
            ways,
            numbers: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// The value that begins at a place. No sequence in it is longer than `room`, and one that holds
    /// others shares that with them.
    pub fn value(&mut self, first: &Node, old: Vec<Draft>, room: usize) -> Draft {
        self.layout.fit(first, old, &mut |node| self.field(node, room))
    }

    pub fn field(&mut self, node: &Node, room: usize) -> Draft {
        match (&node.next, node.row()) {
            (_, Some(row)) => {
                let items = self.sequence(&self.layout.item(node), room);
                if !items.is_empty()
                    && self.rows.len() < 8
                    && !self.layout.is_last(node, &node.blank())
                {
                    self.numbers.push(items.len() as u64);
                    self.rows.push(items.clone());
                }
                Draft::Row(row, items)
            }
            (Next::Numbers(kinds), _)
                if kinds.len() > 8 && kinds.iter().all(|it| *it == kinds[0]) =>
            {
                layout::numbers(self.items(&Item::Number(kinds[0]), kinds.len(), 0).into_iter())
            }
            (Next::Numbers(kinds), _) => {
                layout::numbers(kinds.iter().map(|&kind| self.number(kind)))
            }
            (Next::Switch(alike), _) => {
                let draws = [(); 3].map(|()| self.dice.below(256));
                let preferred = draws.iter().find(|&&it| self.ways >> (alike[it] % 31) & 1 == 1);
                Draft::Number(*preferred.unwrap_or(&draws[0]) as u64, Kind::SWITCH)
            }
            _ => node.blank(),
        }
    }

    pub fn item(&mut self, item: &Item, room: usize) -> Draft {
        match item {
            Item::Number(kind) => self.number(*kind),
            Item::Fields(first) => self.value(first, Vec::new(), room),
        }
    }

    pub fn number(&mut self, kind: Kind) -> Draft {
        let is_plain = !kind.is_character() && !matches!(kind.form, Form::Choice | Form::Float);
        let value = if self.wordiness > 0
            && kind.form != Form::Choice
            && self.dice.chance(self.wordiness)
        {
            let value = self.word().map_or(0, |word| word.value(self.dice, kind));
            value.wrapping_add_signed(self.dice.pick(&[0, 0, 0, -1, 1]))
        } else if !self.numbers.is_empty() && is_plain && self.dice.chance(self.flavour.echoes()) {
            self.dice.pick(&self.numbers).wrapping_add_signed(self.dice.pick(&[0, 0, -1, 1]))
        } else {
            self.flavour.value(self.dice, kind)
        };
        if is_plain && self.numbers.len() < 16 && self.flavour.echoes() > 0 {
            self.numbers.push(value);
        }
        Draft::Number(kind.wrapped(value), kind)
    }

    /// Each group is as likely as any other.
    pub fn word(&mut self) -> Option<&'c Word> {
        let group = self.words.get(self.dice.below(self.words.len()))?;
        group.get(self.dice.below(group.len()))
    }

    /// A few items that belong together: a word, a number's digits, a character's bytes, or just one.
    pub fn piece(&mut self, item: &Item, room: usize) -> Vec<Draft> {
        let &Item::Number(kind) = item else { return vec![self.item(item, room)] };
        let word = match self.flavour {
            _ if self.dice.chance(self.wordiness) => self.word().cloned(),
            Flavour::Digits if self.dice.chance(30) => {
                let number = Flavour::Extreme.value(self.dice, Kind::of(Form::Unsigned, 8));
                Some(Word::Text(number.to_string().into()))
            }
            it if it.is_unicode() && kind == Kind::BYTE => {
                Some(Word::Text(it.character(self.dice).to_string().into()))
            }
            _ => None,
        };
        let items = word.map(|word| word.items(self.dice, kind)).filter(|it| !it.is_empty());
        items.unwrap_or_else(|| vec![self.number(kind)])
    }

    /// An earlier sequence with such items, or a part of it.
    pub fn borrowed(&mut self, item: &Item, is_whole: bool) -> Option<Vec<Draft>> {
        let kind = if let Item::Number(kind) = item { Some(*kind) } else { None };
        let row =
            self.rows.get(self.dice.below(self.rows.len())).filter(|it| it[0].kind() == kind)?;
        let length = if is_whole { row.len() } else { values::length(self.dice, row.len()).max(1) };
        let start = self.dice.edgy(0..=(row.len() - length) as i32) as usize;
        Some(self.layout.fit_items(item, row[start..start + length].into(), &mut Node::blank))
    }

    fn sequence(&mut self, item: &Item, room: usize) -> Vec<Draft> {
        let relation = if self.rows.is_empty() { 9 } else { self.dice.below(10) };
        let related = (relation < 6).then(|| self.borrowed(item, relation < 4)).flatten();
        let Some(mut items) = related.filter(|it| Draft::size_of(it) <= 2 * room) else {
            let length = values::length(self.dice, room);
            let mut items = self.items(item, length, room / (2 * length + 1));
            if self.wordiness > 0
                && matches!(item, Item::Number(_))
                && self.dice.chance(self.wordiness)
            {
                // A whole word may be all that the code accepts.
                items = (0..self.dice.pick(&[1, 1, 2, 3, 6]))
                    .flat_map(|_| self.piece(item, 0))
                    .collect();
                items.truncate(room);
            }
            return items;
        };
        if relation < 2 {
            // What surrounds it is made of its own parts, so that a search for it has false starts.
            for is_before in [true, false] {
                let (length, mut around) = (values::length(self.dice, room / 2), Vec::new());
                while around.len() < length {
                    let start = self.dice.below(items.len());
                    let end = start + 1 + self.dice.below(items.len() - start);
                    if self.dice.chance(25) {
                        around.push(self.item(item, 0))
                    } else {
                        around.extend_from_slice(&items[start..end])
                    }
                }
                around.truncate(length);
                let at = if is_before { 0 } else { items.len() };
                items.splice(at..at, around);
            }
        }
        (0..self.dice.pick(&[0, 0, 1, 1, 2, 2, 3, 5]))
            .for_each(|_| self.edit_items(item, &mut items, room));
        items
    }

    fn items(&mut self, item: &Item, length: usize, room: usize) -> Vec<Draft> {
        let (style, mut items) = (self.dice.below(10), Vec::with_capacity(length));
        let has_pieces = self.wordiness > 0 || self.flavour.is_unicode();
        // A long list of operations shows more if they vary.
        if style < if length > 128 && matches!(item, Item::Fields(_)) { 8 } else { 3 }
            || length == 0
        {
            while items.len() < length {
                if has_pieces {
                    items.extend(self.piece(item, room))
                } else {
                    items.push(self.item(item, room))
                }
            }
            items.truncate(length);
            if style == 0 {
                items.sort();
            }
            return items;
        }
        let few =
            Vec::from_iter((0..self.dice.pick(&[2, 2, 3, 4, 7])).map(|_| self.piece(item, room)));
        let (longest_run, period) = match style {
            3..=5 => (1, length),
            6 => (values::length(self.dice, length).max(2), length),
            7 => (1, 1 + values::length(self.dice, length / 2)),
            _ => (1, 1),
        };
        while items.len() < period {
            let (piece, run) = (
                &few[self.dice.below(few.len())],
                if longest_run > 1 { 1 + self.dice.below(longest_run) } else { 1 },
            );
            (0..run.min(period - items.len())).for_each(|_| items.extend_from_slice(piece));
        }
        while items.len() < length {
            items.extend_from_within(..items.len().min(length - items.len()));
        }
        items.truncate(length);
        for _ in 0..if period < length { self.dice.below(3) } else { 0 } {
            items[self.dice.edgy(0..=length as i32 - 1) as usize] = self.item(item, room);
        }
        items
    }
}
