//! Files that outlast a solver's counters. What a large case leaves behind is still there when a
//! counter comes round, since the tiny cases between touch little.

use banrye_search::Dice;

use super::budget::{MARATHONS, MIXED_MARATHON};
use crate::puzzle::shape::Generator;
use crate::{File, Rules, Scale, Shapes, shape};

const TINY_CASES: usize = 4;
const TINY_CELLS: usize = 25;
const LARGE_CASES: usize = 7;

pub(crate) struct Marathon<P: Rules> {
    /// The few different cases.
    pub cases: File<P>,
    /// The file, as indices of those.
    pub order: Vec<u8>,
}

impl<P: Shapes> Marathon<P> {
    pub fn new(seed: u64, number: u64) -> Self {
        let (last, gap, has_only_corners) = MARATHONS[number as usize];
        let dice = &mut Dice::seeded(seed, u64::MAX / 2 + number);
        let workload: Generator<P> = |dice, scale| {
            (dice.pick(&P::WORKLOADS.iter().collect::<Vec<_>>()).generate)(dice, scale)
        };
        let mut draw = |generate: Generator<P>, scale: Scale, most_cells: usize| {
            let fits = |case: &P::Case| {
                P::grid(case).values().len() <= most_cells
                    && (!has_only_corners || P::is_corner(case))
            };
            let fitting = (0..200).map(|_| generate(dice, scale)).find(fits);
            fitting.unwrap_or_else(|| generate(dice, scale))
        };
        let mut cases: File<P> =
            (0..TINY_CASES).map(|_| draw(shape::mixed::<P>, Scale::Small, TINY_CELLS)).collect();
        let generate = if has_only_corners { shape::mixed::<P> } else { workload };
        let large = if gap < last { LARGE_CASES } else { 1 };
        cases.extend((0..large).map(|_| draw(generate, Scale::Full, usize::MAX)));
        let case = |index: usize| match index % gap {
            0 => TINY_CASES + index / gap % large,
            _ => index % TINY_CASES,
        };
        Self { cases, order: (0..=last).map(|index| case(index) as u8).collect() }
    }

    pub fn file(&self) -> File<P> {
        self.order.iter().map(|&index| self.cases[usize::from(index)].clone()).collect()
    }
}

/// The one such file that slower builds are given.
pub fn mixed<P: Shapes>(seed: u64) -> File<P> {
    Marathon::<P>::new(seed, MIXED_MARATHON).file()
}
