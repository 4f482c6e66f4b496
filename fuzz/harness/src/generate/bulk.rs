//! Cases in bulk, for `banrye gen`.

use banrye_search::Dice;

use super::budget::GEN_SCALES;
use super::pool::study;
use crate::puzzle::shape::Generator;
use crate::{Breeding, Oracles, Pool, Rules, Standing, shape};

/// A kind of case that `banrye gen` can be asked for by name.
pub enum Source<P: Rules> {
    /// One shape or workload, at a mix of scales.
    Shape(Generator<P>),
    /// Full-size cases from guided search, or only those that it starts from.
    Guided {
        /// Whether it breeds from the cases so far. If not, each is made from nothing.
        learns: bool,
    },
}

impl<P: Oracles + Breeding> Source<P> {
    /// Each with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let shapes = shape::all::<P>().map(|shape| (shape.name, Self::Shape(shape.generate)));
        shapes.chain([
            ("composed", Self::Guided { learns: false }),
            ("guided", Self::Guided { learns: true }),
        ])
    }

    /// It never ends. `None` stands for a case that a shape could not make within `limit`.
    pub fn cases(self, seed: u64, limit: Standing) -> Box<dyn Iterator<Item = Option<P::Case>>> {
        match self {
            Self::Guided { learns } => Box::new(guided::<P>(seed, learns, limit).map(Some)),
            Self::Shape(generate) => Box::new((0..).map(move |number| {
                let dice = &mut Dice::seeded(seed, number);
                let scale = dice.pick(&GEN_SCALES);
                shape::legal::<P>(dice, generate, scale, limit)
            })),
        }
    }
}

/// A case is passed on even if the core fails on it.
fn guided<P: Oracles + Breeding>(
    seed: u64,
    learns: bool,
    limit: Standing,
) -> impl Iterator<Item = P::Case> {
    let (mut pool, mut dice, mut core) =
        (Pool::<P>::default(), Dice::seeded(seed, 0), P::core().start());
    let mut trial = move |case: &P::Case| {
        (learns && P::has_full_grid(case)).then(|| study(&mut *core, case))?
    };
    std::iter::repeat_with(move || pool.step(&mut dice, &mut trial))
        .filter(move |case| P::is_full_size(case) && P::standing(case) <= limit)
}
