//! Named generators, and the mix of them that a run draws from.

use banrye_search::Dice;

use crate::{File, Rules, Standing, Suite};

/// Of the cheap cases, those in 100 that are at the limit in some dimension.
const LARGE_PERCENT: usize = 30;

/// A puzzle's ways to make a case from nothing.
pub trait Shapes: Rules {
    /// The first is `uniform`, the baseline that the others are scored against.
    const SHAPES: &'static [Shape<Self>];
    /// The kinds of full-size case that are timed.
    const WORKLOADS: &'static [Shape<Self>];

    /// A case of the typical workload.
    fn typical(dice: &mut Dice<'_>) -> Self::Case;
    /// A case such as the judge gives, with every dimension at this share of its
    /// range, from 0 to 1.
    fn ordinary(dice: &mut Dice<'_>, share: f64) -> Self::Case;
    /// The case with one more row below and one more column to the right, both disruptive.
    fn enlarged(dice: &mut Dice<'_>, case: &Self::Case) -> Option<Self::Case>;
    /// The families of small cases that every run tries in full.
    fn enumerations() -> Vec<Suite<Self>>;
    /// The larger family that `--exhaustive` adds.
    fn exhaustive() -> Suite<Self>;
    /// Full-size cases of a fixed design, each with the most of some quantity but
    /// the play's length.
    fn records() -> Vec<Self::Case> {
        Vec::new()
    }
}

/// How costly a case may be for a brute-force solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Small in every dimension: microseconds.
    Small,
    /// Up to the limit in some dimension, but still under a millisecond or so.
    Large,
    /// Large in every dimension: tens of milliseconds.
    Heavy,
    /// At the limit in every dimension.
    Full,
}

impl Scale {
    /// Small or large, so that sizes go up and down within a file.
    pub fn cheap(dice: &mut Dice<'_>) -> Self {
        if dice.chance(LARGE_PERCENT) { Self::Large } else { Self::Small }
    }
}

/// Makes a valid case of about this scale from any choices, even all zeros.
pub type Generator<P> = fn(&mut Dice<'_>, Scale) -> <P as Rules>::Case;

/// A generator of valid cases of one character.
pub struct Shape<P: Rules> {
    /// As it is typed after `banrye gen --shape`.
    pub name: &'static str,
    /// Its share of the mix.
    pub weight: usize,
    /// Makes one case. Those in `SHAPES` must not change, as a stored corpus decodes through them.
    pub generate: Generator<P>,
}

/// A case of any shape.
pub fn mixed<P: Shapes>(dice: &mut Dice<'_>, scale: Scale) -> P::Case {
    let shape = &P::SHAPES[dice.weighted(P::SHAPES.iter().map(|shape| shape.weight))];
    (shape.generate)(dice, scale)
}

pub(crate) fn cheap<P: Shapes>(dice: &mut Dice<'_>) -> P::Case {
    let scale = Scale::cheap(dice);
    mixed::<P>(dice, scale)
}

/// The most cases in a sample: enough for state to leak from one to another.
pub const MOST_CASES: usize = 3;

pub(crate) fn short_file<P: Rules>(
    dice: &mut Dice<'_>,
    draw: fn(&mut Dice<'_>) -> P::Case,
) -> File<P> {
    (0..=dice.below(MOST_CASES)).map(|_| draw(dice)).collect()
}

/// The shapes, then the benchmark workloads.
pub fn all<P: Shapes>() -> impl Iterator<Item = &'static Shape<P>> {
    P::SHAPES.iter().chain(P::WORKLOADS)
}

/// A case no further from the judge than `limit`. `None` if the generator makes none such.
pub fn legal<P: Rules>(
    dice: &mut Dice<'_>,
    generate: Generator<P>,
    scale: Scale,
    limit: Standing,
) -> Option<P::Case> {
    (0..1000).map(|_| generate(dice, scale)).find(|case| P::standing(case) <= limit)
}

/// A case of any shape at full scale, within the judge's limits.
pub fn full<P: Shapes>(dice: &mut Dice<'_>) -> P::Case {
    legal::<P>(dice, mixed::<P>, Scale::Full, Standing::Corner)
        .expect("most shapes keep to the limits")
}

/// The number at this share of a range, from 0 to 1. Each has an equal part.
pub fn at_share(range: std::ops::RangeInclusive<i32>, share: f64) -> i32 {
    let (least, most) = range.into_inner();
    most.min(least + (f64::from(most - least + 1) * share) as i32)
}

/// Replaces some cases with a copy of the next one, exact or enlarged. What a solver keeps of it
/// then matches the next case or lies just past its edge, where a missing reset shows.
pub fn precede_with_copies<P: Shapes>(dice: &mut Dice<'_>, file: &mut [P::Case], limit: Standing) {
    for next in (1..file.len()).step_by(4) {
        let copy = match dice.below(8) {
            0 => Some(file[next].clone()),
            1..=3 => P::enlarged(dice, &file[next]),
            _ => None,
        };
        if let Some(copy) = copy.filter(|case| P::standing(case) <= limit) {
            file[next - 1] = copy;
        }
    }
}
