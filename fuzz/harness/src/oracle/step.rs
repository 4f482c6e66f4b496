//! Single shots and launches against `spec`'s.

use banrye_report::Kind;

use crate::{Failure, Oracles, Rules, RunningEngine, StepCheck};

pub fn step_checks<P: Oracles>(
    spec: &mut dyn RunningEngine<P>,
    case: &P::Case,
    play: &[P::Move],
) -> Vec<StepCheck<P>> {
    let step_check = |(position, moves): (P::Case, Vec<P::Move>)| {
        let effects = spec.steps(&position, &moves).expect("spec has single steps");
        StepCheck { position, moves, effects }
    };
    P::step_checks(case, play).into_iter().map(step_check).collect()
}

/// Adds the steps that it compares to `count`.
pub(super) fn check<P: Rules>(
    solver: &mut dyn RunningEngine<P>,
    step_checks: &[StepCheck<P>],
    count: &mut u64,
) -> Option<Failure> {
    for step_check in step_checks {
        let effects = solver.steps(&step_check.position, &step_check.moves)?;
        *count += step_check.moves.len() as u64;
        let differs = |&index: &usize| effects.get(index) != Some(&step_check.effects[index]);
        if let Some(index) = (0..step_check.moves.len()).find(differs) {
            let step = P::describe_move(step_check.moves[index]);
            let [expected, actual] =
                [step_check.effects.get(index), effects.get(index)].map(|effect| {
                    format!(
                        "{step} gives\n{}",
                        effect.map_or("nothing\n".into(), P::describe_effect)
                    )
                });
            let summary = format!("differs from spec after {step}");
            return Some(Failure::new(Kind::WrongStep, summary).showing(expected, actual));
        }
    }
    None
}
