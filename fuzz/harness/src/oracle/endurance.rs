//! One solver's answers over a very long file of a few different cases, against a fresh solver's.

use banrye_core::text;
use banrye_report::{Kind, Tally};

use super::watchdog::Watch;
use crate::{Engine, Failure, Panel, Role, Rules, guard};

impl<P: Rules> Panel<P> {
    /// The core's first failure on the cases in this order. These answers count as relations, since
    /// only the core gives them.
    pub(crate) fn endure(
        &self,
        cases: &[P::Case],
        order: &[u8],
        tally: &mut Tally,
    ) -> Option<Failure> {
        let (different, indices) = (cases.to_vec(), order.to_vec());
        let watch = Watch::on::<P>(move |last| {
            let file = indices[..=last].iter().map(|&index| different[usize::from(index)].clone());
            text::write(&file.collect::<Vec<_>>())
        });
        let mut endure = |engine: &Engine<P>| {
            let (mut solver, mut known) = (engine.start(), vec![None; cases.len()]);
            let compared = tally.engines.entry(engine.name.into()).or_default();
            order.iter().enumerate().find_map(|(index, &which)| {
                let (case, known) = (&cases[usize::from(which)], &mut known[usize::from(which)]);
                watch.at(engine, index);
                compared.relations += 1;
                let solve = || {
                    let fresh = known.get_or_insert_with(|| engine.start().solve(case).answer);
                    [*fresh, solver.solve(case).answer]
                };
                let failure = match guard(solve) {
                    Ok([fresh, used]) if fresh == used => return None,
                    Ok([fresh, used]) => Failure::new(
                        Kind::BrokenRelation,
                        format!("answers {fresh} alone, but {used} after {index} cases"),
                    )
                    .showing(format!("{fresh}\n"), format!("{used}\n")),
                    Err(panic) => Failure::of_panic(panic),
                };
                Some(engine.blame(failure, index))
            })
        };
        self.engines.iter().filter(|engine| engine.role == Role::Core).find_map(&mut endure)
    }
}
