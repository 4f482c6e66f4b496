//! A file on which a run went wrong.

use std::time::Duration;

use banrye_harness::Rules;

use crate::input::Input;
use crate::program::{Mode, PATIENCE, Run};
use crate::symptom::Symptom;

#[derive(Clone)]
pub struct Suspect<P: Rules> {
    pub input: Input<P>,
    pub mode: Mode,
    pub symptom: Symptom,
    pub run: Run,
}

impl<P: Rules> Suspect<P> {
    /// `None` if the run went well.
    pub fn of(input: Input<P>, mode: Mode, run: Run) -> Option<Self> {
        Some(Self { input, mode, symptom: run.symptom.clone()?, run })
    }

    /// The suspect for a run on another input, if that went wrong with the same kind of symptom.
    pub fn again(&self, input: &Input<P>, mode: Mode, run: &Run) -> Option<Self> {
        let again = Self::of(input.clone(), mode, run.clone());
        again.filter(|again| again.symptom.kind() == self.symptom.kind())
    }

    /// Enough for another run on the same input to get as far.
    pub fn ample_time(&self) -> Duration {
        2 * self.run.time + PATIENCE
    }

    pub fn is_steady_in(&self, runs: &[Run]) -> bool {
        // A run that was cut off has fewer answers.
        let agrees = |run: &Run| match (&run.output.answers, &self.run.output.answers) {
            (Some(these), Some(those)) => {
                these.iter().zip(&**those).all(|(this, that)| this == that)
            }
            (these, those) => these == those,
        };
        // How far a flood gets before it is noticed is chance.
        let is_flood = matches!(self.symptom, Symptom::Flooded(_));
        runs.iter().all(|run| self.recurs_in(run) && (is_flood || agrees(run)))
    }

    /// Whether another run went wrong in the same way.
    pub fn recurs_in(&self, run: &Run) -> bool {
        run.symptom.as_ref().is_some_and(|symptom| symptom.is_like(&self.symptom))
    }
}
