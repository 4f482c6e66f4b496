//! The faults in `fuzz/faults/` have sound witnesses. `score --core` tries their patches.

use banrye_core::text;
use banrye_gate::{Checkout, faults};
use banrye_harness::Engines;
use banrye_puzzles::with_puzzle;

#[test]
fn every_witness_has_its_right_answers() {
    let checkout = Checkout::find("test").unwrap();
    let faults = faults::list(&checkout, &[], true).unwrap();
    assert!(faults.len() >= 8);
    for fault in faults {
        let witness = std::fs::read(fault.patch.with_extension("txt")).unwrap();
        with_puzzle!(fault.puzzle.unwrap(), P => {
            let mut cases = Vec::new();
            let notes = text::read_each(&witness, |case| cases.push(case)).unwrap();
            assert_eq!((P::core().answers(&cases), notes.warnings), (notes.answers, vec![]), "{}", fault.name);
        });
    }
}
