//! Follows up a failure in this process, to a small file on which `spec` confirms that the engine
//! is wrong.

use std::sync::atomic::AtomicBool;

use banrye_search::{Budget, Dice};

use super::retrial::Lead;
use crate::generate::pool::variation;
use crate::oracle::Panel;
use crate::oracle::optimum::Variants;
use crate::outcome::finding::{Failure, Finding, Oracle};
use crate::outcome::tally::Tally;
use crate::puzzle::guard::guard;
use crate::puzzle::suite::Batch;
use crate::puzzle::{File, Puzzle, Scope};
use crate::shrink::LONG_FILE;

/// Shrinks a failure into a finding. Where the bug can give a wrong answer, the finding shows one.
pub fn investigate<P: Puzzle>(
    panel: &Panel<P>,
    Batch { cases, scope }: Batch<P>,
    failure: Failure,
    stop: &AtomicBool,
) -> Finding {
    let (mut panel, bug) = (panel.clone(), failure.bug());
    panel.engines.retain(|engine| engine.family() == failure.family);
    let mut lead = Lead::<P>::new(cases, failure, stop);
    let suspects = Suspects { panel, patience: lead.patience };
    let panic = |file: &[P::Case]| suspects.panel.panic(file);

    if lead.failure.oracle == Oracle::Panic && lead.adopt_culprit(&panic) {
        lead.shrink(&panic);
    } else if !suspects.shrink_to_wrong_answer(&mut lead) {
        suspects.shrink_as_found(&mut lead, scope);
        suspects.shrink_to_wrong_answer(&mut lead);
    }
    // The oracles run from the most direct to the least, so the first explains the bug best.
    let scope = if lead.file.len() > LONG_FILE { Scope::NoPorts } else { Scope::Everything };
    let failures = suspects.panel.failures(&lead.file, scope).into_iter();
    let plainest = failures
        .filter(|other| other.bug() == bug)
        .min_by_key(|other| other.oracle != Oracle::Answer);
    Lead { failure: plainest.unwrap_or(lead.failure), ..lead }.into_finding()
}

/// The failing engine and its variants.
struct Suspects<'s, P: Puzzle> {
    panel: Panel<P>,
    patience: Budget<'s>,
}

impl<P: Puzzle> Suspects<'_, P> {
    fn quick_failure(&self, file: &[P::Case]) -> Option<Failure> {
        self.panel.study(file, Variants::All, &mut Tally::default()).1
    }

    /// What the check of optimality holds against an answer.
    fn doubt(&self, file: &[P::Case]) -> Option<Failure> {
        self.quick_failure(file).filter(|failure| failure.oracle == Oracle::Relation)
    }

    fn shrink_as_found(&self, lead: &mut Lead<'_, P>, scope: Scope) {
        let (first, panel) = (lead.failure.clone(), self.panel.only(&lead.failure.engine));
        let quickly =
            |file: &[P::Case]| self.quick_failure(file).filter(|it| it.bug() == first.bug());
        if quickly(&lead.file).is_some() {
            lead.shrink(&quickly);
        } else {
            lead.shrink(&|file: &[P::Case]| {
                panel.failures(file, scope).into_iter().find(|other| other.is_same(&first))
            });
        }
    }

    /// False if no wrong answer turns up.
    fn shrink_to_wrong_answer(&self, lead: &mut Lead<'_, P>) -> bool {
        let wrong = |file: &[P::Case]| self.panel.wrong_answer(file);
        let near = |file: &[P::Case]| self.wrongly_answered(file).or_else(|| self.nearby(file));
        if !lead.failure.is_wrong_result() || !lead.adopt(&wrong, near(&lead.file)) {
            return false;
        }
        // Brute force would take minutes on a large board. The quick check may drift to a board on
        // which only a later position is wrong; that one is smaller still, and is taken up next.
        while self.doubt(&lead.file).is_some() {
            let before = lead.file.clone();
            lead.shrink(&|file: &[P::Case]| self.doubt(file));
            let shots = |file: &[P::Case]| file.last().map(P::moves_allowed);
            match self.wrongly_answered(&lead.file) {
                Some(file) if file == lead.file => return true,
                Some(file) if lead.is_minimal && shots(&file) < shots(&before) => lead.file = file,
                _ => {
                    lead.file = before;
                    break;
                }
            }
        }
        lead.shrink(&wrong)
    }

    /// This file if its last answer is wrong. If that only clashes with the answer to a related
    /// case, then that case.
    fn wrongly_answered(&self, file: &[P::Case]) -> Option<File<P>> {
        if self.panel.wrong_answer(file).is_some() {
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
                Some(it) if it.oracle == Oracle::Relation => return self.wrongly_answered(&varied),
                Some(_) => case = varied[0].clone(),
                None => {}
            }
        }
        None
    }
}
