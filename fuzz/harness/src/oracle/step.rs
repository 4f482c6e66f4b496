//! Single shots and launches against `spec`'s.

use super::Complaint;
use crate::Puzzle;
use crate::outcome::finding::Oracle;
use crate::puzzle::engine::Solver;
use crate::puzzle::proof::Probe;

pub(super) fn probes<P: Puzzle>(
    spec: &mut dyn Solver<P>,
    case: &P::Case,
    play: &[P::Move],
) -> Vec<Probe<P>> {
    let probe = |(position, moves): (P::Case, Vec<P::Move>)| {
        let effects = spec.steps(&position, &moves).expect("spec has single steps");
        Probe { position, moves, effects }
    };
    P::probes(case, play).into_iter().map(probe).collect()
}

/// Adds the steps that it compares to `count`.
pub(super) fn check<P: Puzzle>(
    solver: &mut dyn Solver<P>,
    probes: &[Probe<P>],
    count: &mut u64,
) -> Option<Complaint> {
    for probe in probes {
        let effects = solver.steps(&probe.position, &probe.moves)?;
        *count += probe.moves.len() as u64;
        let differs = |&index: &usize| effects.get(index) != Some(&probe.effects[index]);
        if let Some(index) = (0..probe.moves.len()).find(differs) {
            let step = P::describe_move(probe.moves[index]);
            let outputs = [probe.effects.get(index), effects.get(index)].map(|effect| {
                format!("{step} gives\n{}", effect.map_or("nothing\n".into(), P::describe_effect))
            });
            return Some(Complaint::new(
                Oracle::Step,
                format!("differs from spec after {step}"),
                outputs,
            ));
        }
    }
    None
}
