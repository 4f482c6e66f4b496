//! Turns a failure into a finding: a small file on which `spec` confirms that the engine is wrong.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::guard::guard;
use crate::Puzzle;
use crate::generate::dice::Dice;
use crate::generate::pool::variation;
use crate::generate::suite::Batch;
use crate::oracle::optimum::Variants;
use crate::oracle::relation::relatives;
use crate::oracle::{Panel, Scope};
use crate::outcome::finding::{Failure, Finding, Oracle};
use crate::outcome::tally::Tally;
use crate::puzzles::engine::Engine;
use crate::shrink::Shrinker;

/// Only a fault that needs a huge board comes near this.
const PATIENCE: Duration = Duration::from_secs(120);

/// Shrinks a failure into a finding. Where the bug can give a wrong answer, the finding shows one.
pub fn investigate<P: Puzzle>(
    panel: &Panel<P>,
    batch: Batch<P>,
    failure: Failure,
    stop: &AtomicBool,
) -> Finding {
    let started = Instant::now();
    let should_stop = || stop.load(Ordering::Relaxed) || started.elapsed() > PATIENCE;
    let mut panel = panel.clone();
    panel.engines.retain(|engine| engine.family() == failure.family);
    let inquiry = Inquiry { panel, bug: failure.bug(), should_stop: &should_stop };

    let Batch { mut cases, scope } = batch;
    cases.truncate(failure.case + 1);
    let mut minimal = None;
    if failure.is_wrong_result() {
        let wrong = inquiry.wrong_answer_near(&cases).or_else(|| {
            minimal = Some(inquiry.shrink_as_found(&mut cases, &failure, scope));
            inquiry.wrong_answer_near(&cases)
        });
        if let Some(wrong) = wrong {
            (cases, minimal) = inquiry.shrink_wrong_answer(wrong);
        }
    } else if failure.oracle == Oracle::Panic {
        minimal = Some(inquiry.shrink_panic(&mut cases, &failure, scope));
    }
    let minimal = minimal.unwrap_or_else(|| inquiry.shrink_as_found(&mut cases, &failure, scope));
    // The oracles run from the most direct to the least, so the first explains the bug best.
    let failures = inquiry.panel.failures(&cases, Scope::Everything).into_iter();
    let plainest = failures
        .filter(|other| other.bug() == inquiry.bug)
        .min_by_key(|other| other.oracle != Oracle::Answer);
    plainest.unwrap_or(failure).into_finding::<P>(&cases, minimal)
}

type File<P> = Vec<<P as Puzzle>::Case>;

struct Inquiry<'i, P: Puzzle> {
    /// The failing engine and its variants.
    panel: Panel<P>,
    bug: String,
    should_stop: &'i (dyn Fn() -> bool + Sync),
}

impl<P: Puzzle> Inquiry<'_, P> {
    /// Whether an engine's answer to the file's last case differs from `spec`'s.
    fn is_wrong(&self, file: &[P::Case]) -> bool {
        let right = Engine::<P>::spec().answers(&file[file.len() - 1..]).pop();
        let differs =
            |engine: &Engine<P>| guard(|| engine.answers(file).pop() != right).unwrap_or(false);
        self.panel.engines.iter().any(differs)
    }

    fn quick_failure(&self, file: &[P::Case]) -> Option<Failure> {
        self.panel.study(file, Variants::All, &mut Tally::default()).1
    }

    /// Whether the check of optimality doubts an answer.
    fn is_doubted(&self, file: &[P::Case]) -> bool {
        self.quick_failure(file).is_some_and(|failure| failure.oracle == Oracle::Relation)
    }

    fn wrong_answer_near(&self, file: &[P::Case]) -> Option<File<P>> {
        self.wrongly_answered(file).or_else(|| self.wrongly_answered_nearby(file))
    }

    /// This file if its last answer is wrong. If that only clashes with the answer to a related
    /// case, then that case.
    fn wrongly_answered(&self, file: &[P::Case]) -> Option<File<P>> {
        if self.is_wrong(file) {
            return Some(file.to_vec());
        }
        let case = file.last()?;
        let doubted = self.panel.engines.iter().filter_map(|engine| {
            let solver = &mut *engine.start();
            guard(|| {
                let answer = solver.solve(case).answer;
                P::study(solver, case, answer).err()
            })
            .ok()?
        });
        let changed = P::RELATIONS.iter().filter_map(|relation| (relation.change)(case));
        let related: File<P> = doubted.flat_map(|doubt| doubt.related).chain(changed).collect();
        // One solver met them in this order, so state that it kept may be the cause.
        let alone = related.chunks(1).chain((2..=related.len()).map(|length| &related[..length]));
        alone
            .take_while(|_| !(self.should_stop)())
            .find(|file| self.is_wrong(file))
            .map(<[_]>::to_vec)
    }

    /// A wrong step or play seldom changes the answer, but a few edits away one often does.
    fn wrongly_answered_nearby(&self, file: &[P::Case]) -> Option<File<P>> {
        const ATTEMPTS: usize = 3000;
        let (dice, mut case) = (&mut Dice::seeded(0, 0), file.last()?.clone());
        let engine = self.panel.engines.last()?;
        for _ in (0..ATTEMPTS).take_while(|_| !(self.should_stop)()) {
            let play = guard(|| engine.start().solve(&case).play).ok()??;
            let Some(varied) = variation::<P>(dice, &case, &play).map(|case| vec![case]) else {
                continue;
            };
            if self.is_doubted(&varied) {
                return self.wrongly_answered(&varied);
            }
            if self
                .quick_failure(&varied)
                .or(self.panel.failures(&varied, Scope::Steps).pop())
                .is_some()
            {
                case = varied[0].clone();
            }
        }
        None
    }

    /// Also returns whether it got to the end.
    fn shrink_wrong_answer(&self, mut file: File<P>) -> (File<P>, Option<bool>) {
        // Brute force would take minutes on a large board. The quick check may drift to a board on
        // which only a later position is wrong; that one is smaller still, and is taken up next.
        while self.is_doubted(&file) {
            let mut smaller = file.clone();
            let minimal = self.shrink(&mut smaller, |file| self.is_doubted(file));
            match self.wrongly_answered(&smaller) {
                Some(wrong) if wrong == smaller => return (wrong, Some(minimal)),
                Some(wrong)
                    if minimal
                        && wrong.last().map(P::moves_allowed)
                            < file.last().map(P::moves_allowed) =>
                {
                    file = wrong
                }
                _ => break,
            }
        }
        let minimal = self.shrink(&mut file, |file| self.is_wrong(file));
        (file, Some(minimal))
    }

    /// The case that is kept is the one that panics, which may be a relative of the one that was checked.
    fn shrink_panic(&self, file: &mut File<P>, failure: &Failure, scope: Scope) -> bool {
        let panics = |file: &[P::Case]| {
            self.panel.engines.iter().any(|engine| guard(|| engine.answers(file)).is_err())
        };
        let minimal = !panics(file) && self.shrink_as_found(file, failure, scope);
        if !panics(file) {
            let mut relatives =
                file.last().map(relatives::<P>).into_iter().flatten().map(|case| vec![case]);
            let Some(culprit) = relatives.find(|file| panics(file)) else { return minimal };
            *file = culprit;
        }
        self.shrink(file, panics)
    }

    fn shrink_as_found(&self, file: &mut File<P>, failure: &Failure, scope: Scope) -> bool {
        let is_quick = |file: &[P::Case]| {
            self.quick_failure(file).is_some_and(|other| other.bug() == self.bug)
        };
        if is_quick(file) {
            return self.shrink(file, is_quick);
        }
        let panel = self.panel.only(&failure.engine);
        self.shrink(file, |file| {
            panel.failures(file, scope).iter().any(|other| other.is_same(failure))
        })
    }

    /// Candidates are tried on all cores, but the first in order that fails is the one taken.
    fn shrink(&self, file: &mut File<P>, fails: impl Fn(&[P::Case]) -> bool + Sync) -> bool {
        Shrinker { group: 8, ..Shrinker::for_engines::<P>(file, self.should_stop) }
            .shrink::<P>(file, |files| files.par_iter().position_first(|file| fails(file)))
    }
}
