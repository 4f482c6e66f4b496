//! Follows up a failure in this process, to a small file on which `spec` confirms that the engine
//! is wrong.

use std::sync::atomic::AtomicBool;

use banrye_report::{Finding, Kind, Tally};
use banrye_search::{Budget, Dice};

use crate::shrink::LONG_FILE;
use crate::{
    Batch, FailingFile, Failure, File, Panel, Puzzle, Rules, Scope, Variants, guard, variation,
};

/// Shrinks a failure into a finding. Where the bug can give a wrong answer, the finding shows one.
pub fn investigate<P: Puzzle>(
    panel: &Panel<P>,
    Batch { cases, scope }: Batch<P>,
    failure: Failure,
    stop: &AtomicBool,
) -> Finding {
    let (mut panel, bug) = (panel.clone(), failure.bug());
    panel.engines.retain(|engine| engine.family() == failure.family);
    let mut failing = FailingFile::<P>::new(cases, failure, stop);
    let suspects = Suspects { panel, patience: failing.patience };
    let panic = |file: &[P::Case]| suspects.panel.panic(file);

    if failing.failure.kind == Kind::Panic && failing.adopt_culprit(&panic) {
        failing.shrink(&panic);
    } else if !suspects.shrink_to_wrong_answer(&mut failing) {
        suspects.shrink_as_found(&mut failing, scope);
        suspects.shrink_to_wrong_answer(&mut failing);
    }
    // The oracles run from the most direct to the least, so the first explains the bug best.
    let scope = if failing.file.len() > LONG_FILE { Scope::NoPorts } else { Scope::Everything };
    let failures = suspects.panel.failures(&failing.file, scope).into_iter();
    let plainest = failures
        .filter(|other| other.bug() == bug)
        .min_by_key(|other| other.kind != Kind::WrongAnswer);
    FailingFile { failure: plainest.unwrap_or(failing.failure), ..failing }.into_finding()
}

/// The failing engine and its variants.
struct Suspects<'s, P: Rules> {
    panel: Panel<P>,
    patience: Budget<'s>,
}

impl<P: Puzzle> Suspects<'_, P> {
    fn quick_failure(&self, file: &[P::Case]) -> Option<Failure> {
        self.panel.study(file, Variants::All, &mut Tally::default()).1
    }

    /// What the check of optimality holds against an answer.
    fn contradiction(&self, file: &[P::Case]) -> Option<Failure> {
        self.quick_failure(file).filter(|failure| failure.kind == Kind::BrokenRelation)
    }

    fn shrink_as_found(&self, failing: &mut FailingFile<'_, P>, scope: Scope) {
        let (first, panel) = (failing.failure.clone(), self.panel.only(&failing.failure.engine));
        let quickly =
            |file: &[P::Case]| self.quick_failure(file).filter(|it| it.bug() == first.bug());
        if quickly(&failing.file).is_some() {
            failing.shrink(&quickly);
        } else {
            failing.shrink(&|file: &[P::Case]| {
                panel.failures(file, scope).into_iter().find(|other| other.is_same(&first))
            });
        }
    }

    /// False if no wrong answer turns up.
    fn shrink_to_wrong_answer(&self, failing: &mut FailingFile<'_, P>) -> bool {
        let wrong = |file: &[P::Case]| self.panel.wrong_answer(file);
        let near = |file: &[P::Case]| self.wrongly_answered(file).or_else(|| self.nearby(file));
        if !failing.failure.is_wrong_result() || !failing.adopt(&wrong, near(&failing.file)) {
            return false;
        }
        // Brute force would take minutes on a large board. The quick check may drift to a board on
        // which only a later position is wrong; that one is smaller still, and is taken up next.
        while self.contradiction(&failing.file).is_some() {
            let before = failing.file.clone();
            failing.shrink(&|file: &[P::Case]| self.contradiction(file));
            let shots = |file: &[P::Case]| file.last().map(P::moves_allowed);
            match self.wrongly_answered(&failing.file) {
                Some(file) if file == failing.file => return true,
                Some(file) if failing.is_minimal && shots(&file) < shots(&before) => {
                    failing.file = file
                }
                _ => {
                    failing.file = before;
                    break;
                }
            }
        }
        failing.shrink(&wrong)
    }

    /// This file if its last answer is wrong. If that only clashes with the answer to a related
    /// case, then that case.
    fn wrongly_answered(&self, file: &[P::Case]) -> Option<File<P>> {
        if self.panel.wrong_answer(file).is_some() {
            return Some(file.to_vec());
        }
        let case = file.last()?;
        let contradicted = self.panel.engines.iter().filter_map(|engine| {
            let solver = &mut *engine.start();
            guard(|| {
                let answer = solver.solve(case).answer;
                P::study(solver, case, answer).err()
            })
            .ok()?
        });
        let changed = P::RELATIONS.iter().filter_map(|relation| (relation.change)(case));
        let related: File<P> =
            contradicted.flat_map(|contradiction| contradiction.related).chain(changed).collect();
        // One solver met them in this order, so state that it kept may be the cause.
        let alone = related.chunks(1).chain((2..=related.len()).map(|length| &related[..length]));
        alone
            .take_while(|_| !self.patience.is_over())
            .find(|file| self.panel.wrong_answer(file).is_some())
            .map(<[_]>::to_vec)
    }

    /// A wrong step or play seldom changes the answer, but a few edits away one often does.
    fn nearby(&self, file: &[P::Case]) -> Option<File<P>> {
        const ATTEMPTS: usize = 3000;
        let (dice, mut case) = (&mut Dice::seeded(0, 0), file.last()?.clone());
        let engine = self.panel.engines.last()?;
        for _ in (0..ATTEMPTS).take_while(|_| !self.patience.is_over()) {
            let play = guard(|| engine.start().solve(&case).play).ok()??;
            let Some(varied) = variation::<P>(dice, &case, &play).map(|case| vec![case]) else {
                continue;
            };
            match self.quick_failure(&varied).or(self.panel.failures(&varied, Scope::Steps).pop()) {
                Some(it) if it.kind == Kind::BrokenRelation => {
                    return self.wrongly_answered(&varied);
                }
                Some(_) => case = varied[0].clone(),
                None => {}
            }
        }
        None
    }
}
