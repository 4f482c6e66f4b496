//! The ways to make a draft simpler, the boldest first.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::draft::{Draft, Row};
use super::layout::Layout;
use super::number::Kind;
use crate::{Step, spans};

/// With so few items, every pair of them is worth leaving out, and every short run.
const FEW_ITEMS: usize = 64;
/// The numbers that are lowered one by one. The later ones get their turn as these reach zero.
const MOST_NUMBERS: usize = 64;
/// Of a very long sequence, only the larger parts are left out, and its ends.
const MOST_PARTS: usize = 1024;

type Path = Rc<[usize]>;

pub fn steps(layout: &Arc<Layout>, draft: &Draft) -> Vec<Step<Draft>> {
    let (mut sequences, mut values, mut numbers) =
        (Vec::<(Path, usize)>::new(), Vec::<(Path, usize)>::new(), Vec::new());
    draft.walk(&mut Vec::new(), &mut |path, part| match part {
        &Draft::Number(value, kind)
            if numbers.len() < MOST_NUMBERS && kind.weight(value) > 2 * u128::from(kind.least) =>
        {
            numbers.push((Path::from(path), value, kind));
        }
        Draft::Row(Row::Fields, fields)
            if values.len() < FEW_ITEMS
                && fields.iter().any(|it| it.kind() == Some(Kind::SWITCH)) =>
        {
            values.push((path.into(), fields.len()));
        }
        Draft::Row(row, items) if part.is_sequence() || *row == Row::Numbers && items.len() > 8 => {
            sequences.push((path.into(), items.len()))
        }
        _ => {}
    });
    let mut steps =
        Steps { start: Rc::new((draft.clone(), draft.complexity())), layout, list: Vec::new() };
    let parts = |length: usize| {
        let ends = (0..length.max(1).ilog2())
            .rev()
            .flat_map(move |bits| [length - (1 << bits)..length, 0..1 << bits]);
        std::iter::once(0..length).chain(ends).chain(spans(length).take(MOST_PARTS))
    };

    // Where only the length matters, this spares most other steps.
    sequences
        .iter()
        .filter(|it| it.1 > FEW_ITEMS)
        .for_each(|(path, length)| steps.blank(path, 0..*length));
    // Sequences that must line up with each other can only lose items together.
    let outer: Rc<[_]> = sequences.iter().filter(|(path, _)| path.len() <= 1).cloned().collect();
    let shortest = outer.iter().map(|&(_, length)| length).min().filter(|_| outer.len() > 1);
    for span in spans(shortest.unwrap_or(0)).take(MOST_PARTS) {
        let outer = Rc::clone(&outer);
        steps.add(move |draft| outer.iter().try_for_each(|(path, _)| cut(draft, path, &span)));
    }
    for (path, length) in &sequences {
        parts(*length).for_each(|span| steps.cut(path, span));
    }
    // A subtree is a run of fields, and so is what lies between it and its child.
    for (path, length) in values.iter().chain(&sequences).filter(|it| it.1 <= FEW_ITEMS) {
        (0..*length)
            .flat_map(|start| (start + 1..=(start + 8).min(*length)).map(move |end| start..end))
            .for_each(|span| steps.cut(path, span));
    }
    let items = sequences.iter().flat_map(|(path, length)| (0..*length).map(move |at| (path, at)));
    let items: Vec<_> = items.take(FEW_ITEMS + 1).collect();
    for later in (0..items.len()).filter(|_| items.len() <= FEW_ITEMS) {
        for earlier in 0..later {
            let pair =
                [items[later], items[earlier]].map(|(path, at)| (Rc::clone(path), at..at + 1));
            steps.add(move |draft| pair.iter().try_for_each(|(path, span)| cut(draft, path, span)));
        }
    }

    // Equal numbers may have to stay equal.
    for (old, kind) in BTreeSet::from_iter(numbers.iter().map(|&(_, value, kind)| (value, kind))) {
        for new in kind.simpler(old) {
            let change =
                move |value: u64, its: Kind| if (value, its) == (old, kind) { new } else { value };
            steps.add(move |draft| draft.at(&[]).map(|it| it.map_numbers(&change)));
        }
    }

    for (path, length) in &sequences {
        parts(*length).filter(|span| span.len() > 1).for_each(|span| steps.blank(path, span));
    }
    for (path, value, kind) in numbers {
        for (new, path) in kind.simpler(value).into_iter().map(|new| (new, Rc::clone(&path))) {
            steps.add(move |draft| draft.at(&path).map(|it| *it = Draft::Number(new, kind)));
        }
    }
    steps.list
}

struct Steps<'s> {
    /// The draft, and its complexity.
    start: Rc<(Draft, (usize, u128))>,
    layout: &'s Arc<Layout>,
    list: Vec<Step<Draft>>,
}

impl Steps<'_> {
    fn add(&mut self, edit: impl Fn(&mut Draft) -> Option<()> + 'static) {
        let (start, layout) = (Rc::clone(&self.start), Arc::clone(self.layout));
        self.list.push(Box::new(move || {
            let mut simpler = start.0.clone();
            edit(&mut simpler)?;
            Some(layout.fitted(simpler)).filter(|it| it.complexity() < start.1)
        }));
    }

    /// Makes every number in some items the simplest.
    fn blank(&mut self, path: &Path, span: Range<usize>) {
        let (path, simplest) = (Rc::clone(path), |_: u64, kind: Kind| {
            if kind.is_character() { b'a' } else { kind.least }.into()
        });
        self.add(move |draft| {
            draft
                .items_at(&path)
                .map(|it| it[span.clone()].iter_mut().for_each(|it| it.map_numbers(&simplest)))
        });
    }

    fn cut(&mut self, path: &Path, span: Range<usize>) {
        let path = Rc::clone(path);
        self.add(move |draft| cut(draft, &path, &span));
    }
}

fn cut(draft: &mut Draft, path: &[usize], span: &Range<usize>) -> Option<()> {
    let items = draft.items_at(path)?;
    (span.end <= items.len()).then(|| _ = items.drain(span.clone()))
}
