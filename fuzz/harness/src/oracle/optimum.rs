//! Whether an answer is the best, at full size and without brute force.
//!
//! Each puzzle has its own way, in its `study.rs`. None shares reasoning with the core's pruning.

use banrye_report::{Compared, Kind, Tally};

use super::watchdog::Watch;
use super::{play, step};
use crate::{Failure, Oracles, Panel, Proof, Role, Rules, RunningEngine, Solved, Study, guard};

/// Which of the core's variants solve a case in full. All make the steps of its best play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variants {
    /// Only the one that users get on this CPU.
    Default,
    /// Each one that this CPU can run.
    All,
}

impl<P: Oracles> Panel<P> {
    /// Checks the core up to its first failure. Returns a study of each case before that.
    pub fn study(
        &self,
        cases: &[P::Case],
        variants: Variants,
        tally: &mut Tally,
    ) -> (Vec<Study<P>>, Option<Failure>) {
        // The last is the default. It is studied, and the others must agree with it.
        let engines = self.engines.iter().rev().filter(|engine| engine.role == Role::Core);
        let mut solvers: Vec<_> = engines.map(|engine| (engine, engine.start())).collect();
        let Some(related) = solvers.first().map(|(engine, _)| engine.start()) else {
            return (Vec::new(), None);
        };
        let watch = Watch::begin::<P>(cases);
        let (mut check, mut studies) = (CaseCheck { related, variants, proven: None }, Vec::new());
        for (index, case) in cases.iter().enumerate() {
            for (engine, solver) in &mut solvers {
                watch.at(engine, index);
                let compared = tally.engines.entry(engine.name.into()).or_default();
                let failure = guard(|| check.check(&mut **solver, case, compared));
                if let Some(failure) =
                    failure.unwrap_or_else(|panic| Some(Failure::of_panic(panic)))
                {
                    return (studies, Some(engine.blame(failure, index)));
                }
            }
            studies.extend(check.proven.take().map(|(_, proof)| proof.study));
        }
        (studies, None)
    }
}

/// One case on its way past each variant.
struct CaseCheck<P: Rules> {
    /// Solves the related cases, so that the others meet the file's cases alone.
    related: Box<dyn RunningEngine<P>>,
    variants: Variants,
    /// The answer, once it has held.
    proven: Option<(i64, Proof<P>)>,
}

impl<P: Oracles> CaseCheck<P> {
    fn check(
        &mut self,
        solver: &mut dyn RunningEngine<P>,
        case: &P::Case,
        compared: &mut Compared,
    ) -> Option<Failure> {
        if self.proven.is_none() || self.variants == Variants::All {
            let Solved { answer, play, .. } = solver.solve(case);
            compared.answers += 1;
            if let Err(summary) = self.prove(case, answer) {
                let failure = Failure::new(Kind::BrokenRelation, summary).at("optimality");
                return Some(failure.showing("answers that fit together\n", format!("{answer}\n")));
            }
            compared.plays += u64::from(play.is_some());
            if let Some(failure) = play.and_then(|play| play::check::<P>(case, answer, &play)) {
                return Some(failure);
            }
        }
        step::check(solver, &self.proven.as_ref()?.1.step_checks, &mut compared.steps)
    }

    fn prove(&mut self, case: &P::Case, answer: i64) -> Result<(), String> {
        match self.proven {
            Some((proven, _)) if proven != answer => {
                return Err(format!("answers {answer}, but another variant {proven}"));
            }
            Some(_) => {}
            None => {
                let proof = P::study(&mut *self.related, case, answer)
                    .map_err(|contradiction| contradiction.summary)?;
                self.proven = Some((answer, proof));
            }
        }
        Ok(())
    }
}
