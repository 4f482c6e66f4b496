//! Campaigns are repeatable, catch every planted fault, and shrink what they catch.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{
    Campaign, Engines, Hints, Panel, Puzzle, Sample, Scale, Scope, Shapes, Shrinker, Standing,
    Strategy, VerifyPlan, regressions, score, shrink,
};
use banrye_puzzles::{Bricks, Pinball};
use banrye_report::{Finding, Shard, Tally};
use banrye_search::Dice;
use quickcheck::{Gen, QuickCheck};
use rayon::prelude::*;

static NEVER: AtomicBool = AtomicBool::new(false);

fn run<P: Puzzle>(panel: Panel<P>, plan: VerifyPlan) -> (Tally, Vec<Finding>) {
    let (mut tally, mut findings) = (Tally::default(), Vec::new());
    for round in Campaign::new(panel, plan, &NEVER) {
        tally.add(round.tally);
        findings.extend(round.findings);
    }
    (tally, findings)
}

fn planted<P: Puzzle>(name: &str) -> Panel<P> {
    Panel::of(P::planted()).only(name)
}

#[test]
fn a_regression_case_passes_every_oracle() {
    fn check<P: Puzzle>() -> usize {
        let (files, findings) = regressions::load::<P>();
        assert_eq!(findings, []);
        files.iter().for_each(|file| {
            assert_eq!(Panel::<P>::standard().failures(file, Scope::Everything), [])
        });
        files.len()
    }
    assert_eq!(
        check::<Bricks>() + check::<Pinball>(),
        regressions::FILES.len(),
        "a file is in no puzzle's folder"
    );
}

#[test]
fn every_planted_fault_is_caught_within_the_default_budget() {
    fn missed<P: Puzzle>() -> Vec<&'static str> {
        let faults = P::planted().into_par_iter();
        faults
            .filter(|fault| score::trial(fault, Strategy::Shapes, 1, Duration::MAX).is_none())
            .map(|fault| fault.name)
            .collect()
    }
    assert_eq!([missed::<Bricks>(), missed::<Pinball>()].concat(), [""; 0]);
    let names: HashSet<_> = Bricks::planted()
        .iter()
        .map(|f| f.name)
        .chain(Pinball::planted().iter().map(|f| f.name))
        .collect();
    assert_eq!(
        names.len(),
        Bricks::planted().len() + Pinball::planted().len(),
        "names must be unique"
    );
    assert!(names.len() >= 40);
}

#[test]
fn the_thread_count_changes_neither_cases_nor_findings() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            run(
                planted::<Pinball>("crossing-ignored"),
                VerifyPlan { cases: 600, ..VerifyPlan::new(5) },
            )
        })
    };
    let (one, three) = (on(1), on(3));
    assert_eq!(one.1.len(), 1, "one bug is one finding");
    assert_eq!(one, three);
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let tally = |seed, index, count| {
        run(
            Panel::<Pinball>::standard(),
            VerifyPlan { cases: 301, shard: Shard { index, count }, ..VerifyPlan::new(seed) },
        )
        .0
    };
    let mut sum = Tally::default();
    (1..=3).for_each(|index| sum.add(tally(1, index, 3)));
    assert_eq!(sum, tally(1, 1, 1));
    assert_eq!(sum.suites["shapes"], 301);
    assert_ne!(sum.digest, tally(2, 1, 1).digest);
}

/// The finding for a planted fault, checked to fail still and to have no failing step left.
fn shrunk<P: Puzzle>(fault: &str) -> Vec<P::Case> {
    let panel = planted::<P>(fault);
    let finding = Campaign::new(panel.clone(), VerifyPlan::new(1), &NEVER)
        .flat_map(|round| round.findings)
        .next()
        .unwrap();
    let cases = text::read(finding.input.as_bytes()).unwrap();
    let fails = |file: &[P::Case]| {
        panel.failures(file, Scope::Everything).iter().any(|failure| failure.bug() == finding.bug)
    };
    assert!(finding.minimal && fails(&cases));
    assert!(!shrink::simpler::<P>(&cases, Standing::Corner).any(|file| fails(&file)));
    cases
}

#[test]
fn findings_shrink_until_no_step_fails() {
    assert_eq!(text::write(&shrunk::<Bricks>("no-bricks")), "1\n1 2 2\n0 0\n0 0\n");
    let tall = shrunk::<Bricks>("lane-overflow");
    assert_eq!((tall.len(), tall[0].width(), tall[0].height()), (1, 2, 15));
    assert_eq!(shrunk::<Pinball>("wormholes-in-line")[0].size(), 5);
    let leak: Vec<usize> =
        shrunk::<Pinball>("stale-black-hole").iter().map(|table| table.size()).collect();
    assert_eq!(leak, [6, 5]);
}

#[test]
fn a_full_table_shrinks_in_big_steps() {
    let workload = &Pinball::WORKLOADS[0];
    let mut file = vec![(workload.generate)(&mut Dice::seeded(1, 0), Scale::Full)];
    let (mut core, mut tries) = (Pinball::core().start(), 0);
    let minimal = Shrinker { standing: Standing::Judge, group: 1, should_stop: &|| false }
        .shrink::<Pinball>(&mut file, |files| {
            tries += 1;
            (core.solve(&files[0][0]).answer >= 5).then_some(0)
        });
    assert!(minimal && tries < 300, "{tries} tries");
    assert_eq!((file[0].size(), file[0].cells().iter().filter(|&&cell| cell != 0).count()), (5, 2));
}

#[test]
fn quickcheck_shrinks_boards_too() {
    fn has_no_nine(sample: Sample<Bricks>) -> bool {
        sample.0.iter().all(|board| !board.cells().contains(&9))
    }
    let failure = QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .quicktest(has_no_nine as fn(_) -> _)
        .unwrap_err();
    assert!(format!("{failure:?}").contains(r"\n1\n1 2 2\n9 0\n0 0\n"), "{failure:?}");
}
