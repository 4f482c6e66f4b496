//! Finds the draft of a given value, so that the search can vary it. `Arbitrary` has no inverse, so
//! this sets one part after another until the `Debug` text is the same.

use super::draft::{Draft, Row};
use super::layout::Layout;
use super::number::{Form, Kind};
use super::tokens::tokens;
use super::words::Word;
use crate::Dice;

/// The drafts that are decoded for one value.
const MOST_TRIES: usize = 20_000;

/// The nearest draft that was found, and whether it is exact. `show` gives the text of any bytes.
pub fn imitate(
    layout: &Layout,
    text: &str,
    show: &dyn Fn(&[u8]) -> Option<String>,
) -> (Draft, bool) {
    let draft = layout.fitted(Draft::Row(Row::Fields, Vec::new()));
    let mut imitator = Imitator { layout, wanted: tokens(text), show, draft, matched: 0, tries: 0 };
    imitator.attempt(&[], |_| {});
    imitator.settle(&mut Vec::new());
    (imitator.draft, imitator.matched == imitator.wanted.len())
}

struct Imitator<'i> {
    layout: &'i Layout,
    wanted: Vec<&'i str>,
    show: &'i dyn Fn(&[u8]) -> Option<String>,
    draft: Draft,
    /// How many tokens are right, from the first.
    matched: usize,
    tries: usize,
}

impl Imitator<'_> {
    /// Keeps a change to one part unless it makes fewer tokens right. Returns how many more are.
    fn attempt(&mut self, path: &[usize], change: impl FnOnce(&mut Draft)) -> Option<usize> {
        self.tries += 1;
        let mut draft = (self.tries < MOST_TRIES).then(|| self.draft.clone())?;
        change(draft.at(path)?);
        let draft = self.layout.fitted(draft);
        let matched = tokens(&(self.show)(&draft.bytes())?)
            .iter()
            .zip(&self.wanted)
            .take_while(|(a, b)| a == b)
            .count();
        let gain = matched.checked_sub(self.matched)?;
        (self.draft, self.matched) = (draft, matched);
        Some(gain)
    }

    /// The same, but only if it makes more right.
    fn improves(&mut self, path: &[usize], new: Draft) -> bool {
        let old = self.draft.clone();
        let is_better = self.attempt(path, |part| *part = new) > Some(0);
        if !is_better {
            self.draft = old;
        }
        is_better
    }

    fn settle(&mut self, path: &mut Vec<usize>) {
        let Some(part) = self.draft.at(path).filter(|_| path.len() < 64).cloned() else { return };
        let (word, dice) =
            (self.wanted.get(self.matched).and_then(|it| Word::of(it)), &mut Dice::from_bytes(&[]));
        match part {
            Draft::Number(_, kind) => {
                let top = |byte: u64| byte << (8 * (kind.width - 1));
                let all = (0..if kind.form == Form::Choice { 256 } else { 0 }).map(top);
                // A range need not begin at zero.
                let counted = (0..=kind.most).take(if kind.most < 1024 && kind.most != 255 {
                    1024
                } else {
                    0
                });
                let values =
                    word.map(|it| it.value(dice, kind)).into_iter().chain(all).chain(counted);
                _ = values
                    .map(|value| Draft::Number(value, kind))
                    .any(|new| self.improves(path, new));
            }
            Draft::Row(Row::Text, _) => {
                _ = word.is_some_and(|it| {
                    self.improves(path, Draft::Row(Row::Text, it.items(dice, Kind::UTF8)))
                });
            }
            Draft::Row(Row::List | Row::Whole, _) => self.settle_list(path),
            Draft::Row(..) => {
                for index in 0.. {
                    if self.draft.at(path).is_none_or(|it| index >= it.items().len()) {
                        return;
                    }
                    path.push(index);
                    self.settle(path);
                    path.pop();
                }
            }
        }
    }

    fn settle_list(&mut self, path: &mut Vec<usize>) {
        let add_blank = |list: &mut Draft| {
            list.items_at(&[])
                .into_iter()
                .for_each(|it| it.push(Draft::Row(Row::Fields, Vec::new())))
        };
        loop {
            let (old, matched) = (self.draft.clone(), self.matched);
            if self.attempt(path, add_blank).is_none() {
                return;
            }
            let list = self.draft.at(path).cloned().unwrap_or(old.clone());
            // A list of plain numbers is read in one go.
            if let Draft::Row(row, items) = &list
                && let [Draft::Number(_, kind)] = items[..]
            {
                let words = self.wanted[matched..].iter().step_by(2).map_while(|it| Word::of(it));
                let count = self.wanted[matched..]
                    .iter()
                    .skip(1)
                    .step_by(2)
                    .take_while(|&&it| it == ",")
                    .count();
                let numbers = words
                    .take(count + 1)
                    .map(|it| Draft::Number(it.value(&mut Dice::from_bytes(&[]), kind), kind));
                let all = Draft::Row(*row, numbers.collect());
                if self.improves(path, all) {
                    continue;
                }
            }
            path.push(list.items().len().saturating_sub(1));
            self.settle(path);
            path.pop();
            if self.matched == matched {
                return self.draft = old;
            }
        }
    }
}
