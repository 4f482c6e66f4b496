//! A file of cases, as a solution is given it.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use banrye_core::text;
use banrye_harness::Rules;
use banrye_report::files;

/// The size limit on one of the user's own files. A run holds several copies of it.
pub const MOST_GIVEN_BYTES: u64 = 256 << 20;
/// The most cases that one of the user's own files may hold.
pub const MOST_GIVEN_CASES: usize = 100_000;

#[derive(Clone)]
pub struct Input<P: Rules> {
    pub cases: Arc<[P::Case]>,
    /// What the solution reads.
    pub bytes: Arc<[u8]>,
}

/// Which lines of each case end in a space. Some rows do in the judge's samples.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    None,
    AfterRows,
    AfterHeaders,
}

impl<P: Rules> Input<P> {
    pub(super) fn new(cases: Vec<P::Case>, spaces: Spaces) -> Self {
        Self::laid_out(cases, |_, is_row| {
            spaces == if is_row { Spaces::AfterRows } else { Spaces::AfterHeaders }
        })
    }

    pub(super) fn plain(cases: &[P::Case]) -> Self {
        Self::new(cases.to_vec(), Spaces::None)
    }

    /// The cases that were read from a user's file, and its very text if the judge could give that.
    /// Otherwise they are laid out anew, and a row that ends in a space there does here.
    pub fn as_in_file(cases: Vec<P::Case>, file: &[u8]) -> Self {
        if let Ok(file) = str::from_utf8(file) {
            let lines = file.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty());
            if lines.eq(text::write(&cases).lines()) {
                return Self { cases: cases.into(), bytes: file.as_bytes().into() };
            }
        }
        let (file, mut ends) = (files::decoded(file), HashMap::<_, VecDeque<_>>::new());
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
        Self { cases: cases.into(), bytes: text.as_bytes().into() }
    }

    pub fn text(&self) -> Cow<'_, str> {
        files::decoded(&self.bytes)
    }

    /// `None` for blank space that only a user's own file has.
    pub(super) fn spaces(&self) -> Option<Spaces> {
        [Spaces::None, Spaces::AfterRows, Spaces::AfterHeaders]
            .into_iter()
            .find(|&spaces| Self::new(self.cases.to_vec(), spaces).bytes == self.bytes)
    }

    /// Other cases, with the same spaces as far as that can be done.
    pub(super) fn with(&self, cases: &[P::Case]) -> Self {
        let text = self.text();
        let spaces = match text.lines().nth(1) {
            Some(header) if header.ends_with(' ') => Spaces::AfterHeaders,
            _ if text.contains(" \n") => Spaces::AfterRows,
            _ => Spaces::None,
        };
        Self::new(cases.to_vec(), spaces)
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

/// One of the user's own inputs, which the solution gets byte for byte.
pub struct GivenFile<P: Rules> {
    pub(super) name: String,
    /// In the judge's layout, but for blank lines and blank space at the ends of lines.
    pub(super) input: Input<P>,
    /// The file itself, if it has what the judge never gives, such as comments.
    pub(super) foreign: Option<Input<P>>,
}

impl<P: Rules> GivenFile<P> {
    /// `cases` are those that `bytes` hold.
    pub fn new(name: String, cases: Vec<P::Case>, bytes: Vec<u8>) -> Self {
        let input = Input::as_in_file(cases, &bytes);
        let foreign =
            (*input.bytes != bytes).then(|| Input { bytes: bytes.into(), ..input.clone() });
        Self { name, input, foreign }
    }
}

pub const SMALL_AREA: usize = 400;

pub fn area<P: Rules>(case: &P::Case) -> usize {
    P::grid(case).values().len()
}
