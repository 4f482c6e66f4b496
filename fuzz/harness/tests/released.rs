//! Every public path of release 0.1.0 still compiles, and means what it did.

#[allow(unused_imports, reason = "that they resolve is the test")]
#[rustfmt::skip]
use banrye_harness::{
    Bricks, Pinball, Puzzle, Standing,
    campaign::{Campaign, DEFAULT_CASES, Plan, Round, investigate},
    dice::Dice,
    engine::{Engine, Role, Solved, Solver},
    finding::{Failure, Finding, Oracle, judge_output},
    guard::{Panic, guard},
    ledger::{Defect, check_witnesses, describe, excuse},
    oracle::{Panel, Scope, misreading},
    regressions::{FILES, load},
    relation::Relation,
    sample::{MOST_CASES, Sample},
    score::{Catch, Strategy, trial},
    shape::{Generator, Scale, Shape, add_forerunners, all, legal, mixed},
    shrink::{Shrinker, simpler, standing},
    suite::{Batch, Shard, Suite},
    tally::{Compared, Coverage, Fired, Tally},
    targets::{
        CASES_PREFIX, FAILURE_PREFIX, PLANTED, SHOW_CASES, TARGETS, Target, differential, planted,
        ports_without_ledger, reader,
    },
    watchdog::stalled,
};

#[test]
fn renamed_items_keep_their_old_names() {
    assert_eq!((Bricks::kernels().len(), Pinball::kernels().len()), (3, 2));
    let (files, mut tally) = (load::<Bricks>().0, Tally::default());
    assert_eq!(Panel::<Bricks>::standard().judge(&files[0], Scope::Everything, &mut tally), []);
    assert!(tally.comparisons() > 0);
    let _: &[(&str, &str, &[u8])] = FILES;
    let kind: String = Finding::default().kind;
    assert_eq!((kind.as_str(), Oracle::Answer.kind()), ("", "wrong-answer"));
}

/// The digests are those that release 0.1.0 gives for the same bytes.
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
