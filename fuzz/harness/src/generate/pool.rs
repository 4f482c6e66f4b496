//! A puzzle as a domain of `banrye-search`: its cases are told apart by their best plays.

use banrye_search::{Dice, Domain};

use crate::puzzle::features::SINGLES;
use crate::{Breeding, FEATURES, Oracles, Rules, RunningEngine, Standing, Study};

/// Keeps the cases whose best plays show rare features, and varies them.
pub type Pool<P> = banrye_search::Pool<Boards<P>>;

pub struct Boards<P: Rules> {
    /// Makes the cases that have no parent.
    pub(crate) fresh: fn(&mut Dice<'_>) -> P::Case,
}

impl<P: Breeding> Default for Boards<P> {
    fn default() -> Self {
        Self { fresh: P::composed }
    }
}

impl<P: Breeding> Domain for Boards<P> {
    type Case = P::Case;
    type Notes = Study<P>;

    const FEATURES: usize = FEATURES;
    const MAIN_FEATURES: usize = SINGLES;
    const FRESH_PERCENT: usize = P::GUIDED.fresh_percent;

    fn fresh(&self, dice: &mut Dice<'_>) -> P::Case {
        (self.fresh)(dice)
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &P::Case, study: &Study<P>) -> Option<P::Case> {
        variation::<P>(dice, parent, &study.play)
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &P::Case, other: &P::Case) -> Option<P::Case> {
        P::crossed(dice, one, other)
    }

    fn features(&self, study: &Study<P>, visit: impl FnMut(usize)) {
        study.profile.for_each_feature(visit);
    }

    fn cost(&self, study: &Study<P>) -> u32 {
        study.effort
    }
}

/// `None` if the solver's answers do not fit together.
pub(crate) fn study<P: Oracles>(
    solver: &mut dyn RunningEngine<P>,
    case: &P::Case,
) -> Option<Study<P>> {
    let answer = solver.solve(case).answer;
    P::study(solver, case, answer).ok().map(|proof| proof.study)
}

/// A case that one of its puzzle's edits makes of this one, within the judge's limits.
pub fn variation<P: Breeding>(
    dice: &mut Dice<'_>,
    case: &P::Case,
    play: &[P::Move],
) -> Option<P::Case> {
    /// Many edits do not apply to a given case.
    const ATTEMPTS: usize = 8;
    let mut varied = (0..ATTEMPTS).filter_map(|_| P::varied(dice, case, play));
    varied.find(|varied| varied != case && P::standing(varied) <= Standing::Corner)
}
