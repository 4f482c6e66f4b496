//! The faults in `fuzz/faults/` are kept in step with the core.

use std::process::Command;

use banrye_core::text;
use banrye_harness::{Puzzle, with_puzzle};
use banrye_runner::{Checkout, faults};

#[test]
fn every_patch_still_applies_and_every_witness_has_its_right_answers() {
    let checkout = Checkout::find("test").unwrap();
    let faults = faults::list(&checkout, &[]).unwrap();
    assert!(faults.len() >= 8);
    let examples = checkout.root.join("docs/examples");
    let patches = faults.iter().map(|fault| (fault.patch.clone(), None));
    let examples = [("last-of-equals.patch", None), ("twin-strikes.patch", Some("--reverse"))]
        .map(|(name, option)| (examples.join(name), option));
    for (patch, option) in patches.chain(examples) {
        let mut git = Command::new("git");
        git.current_dir(&checkout.root)
            .env("GIT_DIR", "none")
            .args(["apply", "--check"])
            .args(option)
            .arg(&patch);
        assert!(git.status().unwrap().success(), "bring {} in line with the core", patch.display());
    }
    for fault in faults {
        let witness = std::fs::read(fault.patch.with_extension("txt")).unwrap();
        with_puzzle!(fault.puzzle, P => {
            let mut cases = Vec::new();
            let notes = text::read_each(&witness, |case| cases.push(case)).unwrap();
            assert_eq!((P::core().answers(&cases), notes.warnings), (notes.answers, vec![]), "{}", fault.name);
        });
    }
}
