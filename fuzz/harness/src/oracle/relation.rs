//! Metamorphic relations: checks that need no second solver.

use banrye_core::text;
use banrye_reference::Grid;
use banrye_report::Kind;

use crate::{Failure, Oracles, RunningEngine};

/// Adds the relations that it tries to `count`.
pub(super) fn check<P: Oracles>(
    solver: &mut dyn RunningEngine<P>,
    case: &P::Case,
    answer: i64,
    count: &mut u64,
) -> Option<Failure> {
    P::RELATIONS.iter().find_map(|relation| {
        let changed = (relation.change)(case)?;
        *count += 1;
        let after = solver.solve(&changed).answer;
        (!(relation.allows)(after.cmp(&answer))).then(|| {
            let summary = format!("answers {answer}, but {after} after {}", relation.name);
            Failure::new(Kind::BrokenRelation, summary).at(relation.name).showing(
                format!("an answer in line with {answer}\n"),
                format!("{after}, on\n{}", text::write(&[changed])),
            )
        })
    })
}

/// The grid flipped left to right, with each value mapped.
pub fn mirrored(grid: &Grid, map: impl Fn(i8) -> i8) -> Grid {
    Grid::from_fn(grid.height(), grid.width(), |(row, column)| {
        map(grid[(row, grid.width() - 1 - column)])
    })
}

/// Every other case that the checks put to the core on this one's account. A crash may be theirs.
pub fn relatives<P: Oracles>(case: &P::Case) -> Vec<P::Case> {
    let (mut spec, mut asked) = (P::spec().start(), Vec::new());
    let answer = spec.solve(case).answer;
    let mut recorder = |other: &P::Case| {
        asked.push(other.clone());
        spec.solve(other).answer
    };
    _ = P::study(&mut recorder, case, answer);
    asked.extend(P::RELATIONS.iter().filter_map(|relation| (relation.change)(case)));
    asked
}
