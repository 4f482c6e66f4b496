//! The shapes, offered to `arbitrary` and to quickcheck.

use std::fmt;

use arbitrary::Unstructured;
use banrye_core::text;
use banrye_reference::Grid;
use banrye_search::Dice;

use crate::{MOST_CASES, Rules, Scale, Shapes, Shrinking, Standing, shape, shrink};

/// The most moves, rows or columns that a verbatim case can ask for.
const VERBATIM_LIMITS: [usize; 3] = [4, 128, 128];

/// A short file of valid cases. With `FULL`, the shapes make them at full size.
#[derive(Clone)]
pub struct Sample<P: Rules, const FULL: bool = false>(pub Vec<P::Case>);

impl<P: Shapes, const FULL: bool> Sample<P, FULL> {
    /// The fuzzer bytes that decode to these cases, for seeding a corpus and shrinking a crash.
    pub fn encode(cases: &[P::Case]) -> Vec<u8> {
        let (mut bytes, mut ranks) = (Vec::new(), [0; 256]);
        P::VALUES.iter().zip(0..).for_each(|(&value, rank)| ranks[usize::from(value as u8)] = rank);
        for case in cases {
            let grid = P::grid(case);
            let header = [P::moves_allowed(case), grid.height() as usize, grid.width() as usize];
            bytes.push(1);
            bytes.extend(header.map(|number| number as u8 - 1));
            bytes.extend(grid.values().iter().map(|&value| ranks[usize::from(value as u8)]));
        }
        bytes
    }

    /// Any bytes make a sample.
    pub fn decode(bytes: &[u8]) -> Self {
        let dice = &mut Dice::from_bytes(bytes);
        let mut cases = Vec::new();
        while cases.is_empty() || cases.len() < MOST_CASES && dice.remaining() > 0 {
            let spelled_out = if dice.below(2) == 1 { verbatim::<P>(dice) } else { None };
            cases.push(spelled_out.unwrap_or_else(|| Self::draw(dice)));
        }
        Self(cases)
    }

    fn draw(dice: &mut Dice<'_>) -> P::Case {
        if FULL { shape::mixed::<P>(dice, Scale::Full) } else { shape::cheap::<P>(dice) }
    }
}

/// A case spelled out a byte per cell, which lets a fuzzer change one cell at a time.
fn verbatim<P: Rules>(dice: &mut Dice<'_>) -> Option<P::Case> {
    let [moves, height, width] = VERBATIM_LIMITS.map(|limit| dice.below(limit) + 1);
    let cells = dice.take(height * width)?;
    let values: [i8; 256] = std::array::from_fn(|byte| P::VALUES[byte % P::VALUES.len()]);
    P::assemble(
        moves,
        &Grid::new(width, cells.iter().map(|&byte| values[usize::from(byte)]).collect()),
    )
}

impl<'a, P: Shapes, const FULL: bool> arbitrary::Arbitrary<'a> for Sample<P, FULL> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::decode(bytes.bytes(bytes.len())?))
    }
}

impl<P: Shapes + Shrinking, const FULL: bool> quickcheck::Arbitrary for Sample<P, FULL> {
    fn arbitrary(source: &mut quickcheck::Gen) -> Self {
        // quickcheck's integers favour 0, 1 and the maximum, so the seed is built from fair bits.
        let seed = (0..64).fold(0, |seed, _| seed << 1 | u64::from(bool::arbitrary(source)));
        Self(shape::short_file::<P>(&mut Dice::seeded(seed, 0), Self::draw))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let limit = shrink::standing::<P>(&self.0).max(Standing::Corner);
        Box::new(shrink::simpler::<P>(&self.0, limit).map(Self))
    }
}

/// The judge's format, so that a failed property prints an input that is ready to paste.
impl<P: Rules, const FULL: bool> fmt::Debug for Sample<P, FULL> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", text::write(&self.0))
    }
}
