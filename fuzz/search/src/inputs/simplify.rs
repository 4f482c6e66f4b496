//! The ways to make a draft simpler, the boldest first.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::draft::{Draft, greatest};
use crate::{Step, spans};

/// With so few items, every pair of them is worth leaving out.
const FEW_ITEMS: usize = 48;
/// The numbers that are lowered one by one. The later ones get their turn as these reach zero.
const MOST_NUMBERS: usize = 64;

pub fn steps(draft: &Draft) -> Vec<Step<Draft>> {
    let (mut sequences, mut numbers) = (Vec::<(Rc<[usize]>, usize)>::new(), Vec::new());
    draft.walk(&mut Vec::new(), &mut |path, part| match *part {
        Draft::Number { value: value @ 1.., width } if numbers.len() < MOST_NUMBERS => {
            numbers.push((Rc::<[usize]>::from(path), value, width));
        }
        _ if part.is_sequence() => sequences.push((path.into(), part.items().len())),
        _ => {}
    });
    let mut steps = Steps { draft: Rc::new(draft.clone()), list: Vec::new() };
    let parts = |length: usize| std::iter::once(0..length).chain(spans(length));

    // Sequences that must line up with each other can only lose items together.
    let outer: Rc<[_]> = sequences.iter().filter(|(path, _)| path.len() <= 1).cloned().collect();
    let shortest = outer.iter().map(|&(_, length)| length).min().filter(|_| outer.len() > 1);
    for span in spans(shortest.unwrap_or(0)) {
        let outer = Rc::clone(&outer);
        steps.add(move |draft| outer.iter().try_for_each(|(path, _)| cut(draft, path, &span)));
    }
    for (path, length) in &sequences {
        for (span, path) in parts(*length).map(|span| (span, Rc::clone(path))) {
            steps.add(move |draft| cut(draft, &path, &span));
        }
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
    for (old, width) in BTreeSet::from_iter(numbers.iter().map(|&(_, value, width)| (value, width)))
    {
        for new in simpler(old, width) {
            let change = move |value: u64, its: usize| {
                if (value, its) == (old, width) { new } else { value }
            };
            steps.add(move |draft| {
                draft.map_numbers(&change);
                Some(())
            });
        }
    }
    for (path, length) in &sequences {
        for (span, path) in
            parts(*length).filter(|span| span.len() > 1).map(|span| (span, Rc::clone(path)))
        {
            steps.add(move |draft| set(draft, &path, &span, 0));
        }
    }
    for (path, value, width) in numbers {
        for (new, path) in simpler(value, width).map(|new| (new, Rc::clone(&path))) {
            steps.add(move |draft| {
                let (&at, row) = path.split_last()?;
                set(draft, row, &(at..at + 1), new)
            });
        }
    }
    steps.list
}

struct Steps {
    draft: Rc<Draft>,
    list: Vec<Step<Draft>>,
}

impl Steps {
    fn add(&mut self, edit: impl Fn(&mut Draft) -> Option<()> + 'static) {
        let draft = Rc::clone(&self.draft);
        self.list.push(Box::new(move || {
            let mut simpler = Draft::clone(&draft);
            edit(&mut simpler)?;
            (simpler != *draft).then_some(simpler)
        }));
    }
}

fn cut(draft: &mut Draft, path: &[usize], span: &Range<usize>) -> Option<()> {
    let items = draft.items_at(path)?;
    (span.end <= items.len()).then(|| _ = items.drain(span.clone()))
}

fn set(draft: &mut Draft, path: &[usize], span: &Range<usize>, value: u64) -> Option<()> {
    draft.items_at(path)?[span.clone()].iter_mut().for_each(|item| item.map_numbers(&|_, _| value));
    Some(())
}

/// Numbers nearer to zero, in ever smaller strides. A wide one with its top bit set may be negative.
fn simpler(value: u64, width: usize) -> impl Iterator<Item = u64> {
    let is_negative = width > 1 && value > greatest(width) / 2;
    let flipped =
        move |value: u64| if is_negative { value.wrapping_neg() & greatest(width) } else { value };
    let size = flipped(value);
    let strides = (1..64).map(move |shift| size >> shift).take_while(|&stride| stride > 0);
    let small = (0..4).filter(move |&small| small < size);
    small.chain(strides.map(move |stride| flipped(size - stride)))
}
