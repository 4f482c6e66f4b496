//! A file of cases, as a solution is given it.

use std::collections::{HashMap, VecDeque};

use banrye_core::text;
use banrye_harness::Puzzle;

#[derive(Clone)]
pub struct Input<P: Puzzle> {
    pub cases: Vec<P::Case>,
    /// In the judge's layout. Rows may end in a space, as some do in its samples.
    pub text: String,
}

impl<P: Puzzle> Input<P> {
    pub(super) fn new(cases: Vec<P::Case>, is_spaced: bool) -> Self {
        Self::laid_out(cases, |_, is_row| is_row && is_spaced)
    }

    /// The cases that were read from a user's file. A row that ends in a space there does here.
    pub fn as_in_file(cases: Vec<P::Case>, file: &[u8]) -> Self {
        let (file, mut ends) =
            (encoding_rs::UTF_8.decode(file).0, HashMap::<_, VecDeque<_>>::new());
        for line in file.split(['\n', '\r']) {
            ends.entry(line.trim()).or_default().push_back(line.ends_with(' '));
        }
        Self::laid_out(cases, |line, is_row| {
            ends.get_mut(line).and_then(VecDeque::pop_front) == Some(true) && is_row
        })
    }

    /// `ends_in_space` sees each line of each case, and whether it is a row rather than the header.
    fn laid_out(cases: Vec<P::Case>, mut ends_in_space: impl FnMut(&str, bool) -> bool) -> Self {
        let mut text = format!("{}\n", cases.len());
        for case in &cases {
            for (index, line) in text::write_case(case).lines().enumerate() {
                text.extend([line, if ends_in_space(line, index > 0) { " \n" } else { "\n" }]);
            }
        }
        Self { cases, text }
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.text.contains(" \n")
    }

    /// Other cases, whose rows end in a space if any of these do.
    pub(super) fn with(&self, cases: &[P::Case]) -> Self {
        Self::new(cases.to_vec(), self.is_spaced())
    }

    /// Whether no working program is slow on it: a case or two, with few cells and few plays.
    pub(super) fn is_small(&self) -> bool {
        let is_small = |case: &P::Case| {
            let plays = (P::grid(case).width() as usize).pow(P::moves_allowed(case) as u32);
            area::<P>(case) <= SMALL_AREA && plays <= 625
        };
        self.cases.len() <= 2 && self.cases.iter().all(is_small)
    }
}

pub const SMALL_AREA: usize = 400;

pub fn area<P: Puzzle>(case: &P::Case) -> usize {
    P::grid(case).values().len()
}
