//! Makes a failing file as small as it can be while it stays valid and fails the same way.

pub mod edit;

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;

use banrye_search::{Dice, Domain, Step, spans};

use self::edit::rank;
use crate::{File, Rules, Shapes, Shrinking, Standing, shape};

/// Trying each case of a longer file on its own would take hours.
pub(crate) const LONG_FILE: usize = 300;
/// These bound the memory that shrinking takes: the [`size`] of the cases whose edits are listed at
/// once, and that of the candidates that are held at once.
const WINDOW_SIZE: usize = 30_000;
const CANDIDATES_SIZE: usize = 4 << 20;

/// Limits on a shrink.
pub struct Shrinker<'s> {
    /// No case may end up further from the judge than this.
    pub standing: Standing,
    /// How many candidates the test takes at once, where starting it costs more than running it.
    pub group: usize,
    /// Ends the shrink early by returning true.
    pub should_stop: &'s dyn Fn() -> bool,
}

impl Shrinker<'_> {
    /// Shrinks `file` in place. `first_failing` says which of some candidates still fails.
    ///
    /// Returns true once no single step fails, and false if it was stopped before that.
    pub fn shrink<P: Shapes + Shrinking>(
        &self,
        file: &mut File<P>,
        mut first_failing: impl FnMut(&[File<P>]) -> Option<usize>,
    ) -> bool {
        let mut lap = |file: &mut File<P>, edited: Option<Range<usize>>| {
            let group = self.group.min(1 + CANDIDATES_SIZE / size::<P>(file));
            let files = Files::<P> { limit: self.standing, edited, puzzle: PhantomData };
            banrye_search::shrink(&files, file, group, self.should_stop, &mut first_failing)
        };
        // Each cell has several steps, so those of a large file are listed for a few
        // cases at a time.
        while let windows @ [_, _, ..] = &windows::<P>(file)[..] {
            let before: Vec<_> = file.iter().map(complexity::<P>).collect();
            for window in std::iter::once(&(0..0)).chain(windows) {
                let length = file.len();
                if !lap(file, Some(window.clone())) {
                    return false;
                } else if file.len() < length {
                    break;
                }
            }
            if file.iter().map(complexity::<P>).eq(before) {
                return true;
            }
        }
        lap(file, None)
    }
}

/// About how much memory a file takes, in cells.
fn size<P: Rules>(file: &[P::Case]) -> usize {
    file.iter().map(|case| 100 + P::grid(case).values().len()).sum()
}

/// The file's cases in runs of at most `WINDOW_SIZE`, the last first.
/// Copies of a case do not count.
fn windows<P: Rules>(file: &[P::Case]) -> Vec<Range<usize>> {
    let (mut windows, mut seen) = (Vec::new(), HashSet::new());
    let (mut end, mut filled) = (file.len(), 0);
    for (index, case) in file.iter().enumerate().rev() {
        if file.len() <= LONG_FILE || seen.insert(case) {
            filled += size::<P>(&file[index..=index]);
        }
        if filled > WINDOW_SIZE || index == 0 {
            windows.push(index..end);
            (end, filled) = (index, 0);
        }
    }
    windows
}

/// The files whose cases are no further from the judge than `limit`.
struct Files<P> {
    limit: Standing,
    /// The cases that are edited, if not all. Any may be dropped.
    edited: Option<Range<usize>>,
    puzzle: PhantomData<P>,
}

impl<P: Shapes + Shrinking> Domain for Files<P> {
    type Case = File<P>;
    type Notes = ();

    fn fresh(&self, dice: &mut Dice<'_>) -> File<P> {
        shape::short_file::<P>(dice, shape::cheap::<P>)
    }

    fn simplify(&self, file: &File<P>) -> Vec<Step<File<P>>> {
        steps::<P>(file, self.limit, self.edited.clone().unwrap_or(0..file.len()))
    }

    fn size(&self, file: &File<P>) -> usize {
        file.iter().map(|case| P::grid(case).values().len()).sum()
    }
}

/// Every file that is one step simpler, the boldest steps first.
pub fn simpler<P: Shrinking>(
    file: &[P::Case],
    limit: Standing,
) -> impl Iterator<Item = File<P>> + use<P> {
    steps::<P>(file, limit, 0..file.len()).into_iter().filter_map(|step| step())
}

/// The standing of the file's case that is furthest from the judge.
pub fn standing<P: Rules>(file: &[P::Case]) -> Standing {
    file.iter().map(P::standing).max().unwrap_or(Standing::Judge)
}

fn steps<P: Shrinking>(
    file: &[P::Case],
    limit: Standing,
    edited: Range<usize>,
) -> Vec<Step<File<P>>> {
    let shared: Rc<[P::Case]> = file.into();
    let mut steps: Vec<Step<File<P>>> = Vec::new();
    let last = file.len() - 1;
    let drops = std::iter::once(0..last).chain(spans(file.len()).take(2 * LONG_FILE));
    for dropped in drops.filter(|span| (1..file.len()).contains(&span.len())) {
        let file = Rc::clone(&shared);
        steps.push(Box::new(move || Some([&file[..dropped.start], &file[dropped.end..]].concat())));
    }
    // Cases that must line up with each other can only lose a row or column together.
    for (rows, columns) in [(1, 1), (1, 0), (0, 1)].into_iter().filter(|_| last > 0) {
        let (file, cut) = (Rc::clone(&shared), edit::cut::<P>(0..rows, 0..columns));
        let legal = move |case: &P::Case| cut(case).filter(|case| P::standing(case) <= limit);
        steps.push(Box::new(move || file.iter().map(&legal).collect()));
    }
    // In a long file, all copies of a case change together.
    let (is_long, mut seen) = (file.len() > LONG_FILE, HashSet::new());
    for (index, case) in file
        .iter()
        .enumerate()
        .rev()
        .filter(|&(index, case)| (!is_long || seen.insert(case)) && edited.contains(&index))
    {
        let before = complexity::<P>(case);
        steps.extend(P::edits(case).into_iter().map(|edit| -> Step<File<P>> {
            let file = Rc::clone(&shared);
            Box::new(move || {
                let case = edit(&file[index]).filter(|case| *case != file[index])?;
                let new = |(at, old): (usize, &P::Case)| {
                    if at == index || is_long && *old == file[index] { &case } else { old }.clone()
                };
                (P::standing(&case) <= limit && complexity::<P>(&case) < before)
                    .then(|| file.iter().enumerate().map(new).collect())
            })
        }));
    }
    steps
}

/// Every step must lower this, which is why shrinking ends.
fn complexity<P: Rules>(case: &P::Case) -> [usize; 5] {
    let grid = P::grid(case);
    let mut complexity = [grid.values().len(), P::moves_allowed(case), 0, 0, 0];
    for (index, &value) in grid.values().iter().enumerate().filter(|&(_, &value)| value != 0) {
        complexity[2] += 1;
        complexity[3] += rank::<P>(value);
        complexity[4] += index * rank::<P>(value);
    }
    complexity
}
