//! A corpus holds bytes, so they must spell the same cases in every release.

use banrye_harness::{Puzzle, Sample};
use banrye_puzzles::{Bricks, Pinball};
use banrye_report::Tally;
use banrye_search::Dice;

/// The digests are those that format 1 gives for the same bytes.
#[test]
fn a_stored_corpus_decodes_as_it_did() {
    fn digest<P: Puzzle>() -> u32 {
        let (dice, mut tally) = (&mut Dice::seeded(1, 0), Tally::default());
        for length in 0..600 {
            let mut bytes: Vec<u8> = (0..length).map(|_| dice.below(256) as u8).collect();
            // Every other input opens with a spelled-out case.
            if length > 4 && length % 2 == 0 {
                let side = dice.below(12) as u8;
                bytes[..4].copy_from_slice(&[1, length as u8, side, side]);
            }
            tally.count_cases("any", &Sample::<P>::decode(&bytes).0);
            tally.count_cases("full", &Sample::<P, true>::decode(&bytes).0);
        }
        tally.digest
    }
    assert_eq!([digest::<Bricks>(), digest::<Pinball>()], [289728636, 792570358]);
}
