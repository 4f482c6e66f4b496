//! Changes a fuzzer's input as the cases that it spells, with guided search's own variations.

use banrye_search::Dice;

use super::budget::{BYTE_MUTATION_PERCENT, POOL_PERCENT, SMALL_SAMPLE_PERCENT};
use crate::{Breeding, Engines, Pool, Sample, Shapes, Standing, guard, shape, variation};

/// The longest input that a sample needs: three full-size tables.
pub const MOST_BYTES: usize = 1 << 15;

/// Most of the time, writes a case bred from the pool and returns its length. libFuzzer's own
/// choice of an input favours the quick ones, and knows nothing of how rare a best play is.
pub fn from_pool<P: Breeding>(pool: &Pool<P>, out: &mut [u8], seed: u32) -> Option<usize> {
    let dice = &mut Dice::seeded(seed.into(), 1);
    dice.chance(POOL_PERCENT).then(|| write::<P>(&[pool.breed(dice)], out))?
}

/// Changes the first `size` bytes of `data` into at most `most`, and returns how many.
/// `None` leaves this turn to the fuzzer's own changes of bytes.
pub fn mutate<P: Engines + Breeding>(
    data: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
) -> Option<usize> {
    let dice = &mut Dice::seeded(seed.into(), 0);
    let cases = if dice.chance(BYTE_MUTATION_PERCENT) {
        return None;
    } else if dice.chance(SMALL_SAMPLE_PERCENT) {
        small_sample::<P>(dice)
    } else if dice.chance(P::GUIDED.fresh_percent) {
        vec![P::composed(dice)]
    } else {
        let parent = Sample::<P>::decode(&data[..size]).0.pop()?;
        let play = guard(|| P::core().start().solve(&parent).play).ok()??;
        let child = variation::<P>(dice, &parent, &play)?;
        // What a solver keeps of a near copy is likely to matter.
        if dice.chance(5) { vec![parent, child] } else { vec![child] }
    };
    write::<P>(&cases, &mut data[..most])
}

/// Writes a case with parts of both inputs' last cases, and returns its length.
pub fn cross<P: Breeding>(one: &[u8], other: &[u8], out: &mut [u8], seed: u32) -> Option<usize> {
    let [one, other] = [one, other].map(|bytes| Sample::<P>::decode(bytes).0.pop());
    write::<P>(&[P::crossed(&mut Dice::seeded(seed.into(), 0), &one?, &other?)?], out)
}

/// Cheap cases, as `verify` draws them.
fn small_sample<P: Shapes>(dice: &mut Dice<'_>) -> Vec<P::Case> {
    let mut cases = shape::short_file::<P>(dice, shape::cheap::<P>);
    shape::precede_with_copies::<P>(dice, &mut cases, Standing::Unofficial);
    cases
}

fn write<P: Shapes>(cases: &[P::Case], out: &mut [u8]) -> Option<usize> {
    let bytes = Sample::<P>::encode(cases);
    out.get_mut(..bytes.len())?.copy_from_slice(&bytes);
    Some(bytes.len())
}
