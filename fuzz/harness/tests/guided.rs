//! The check of optimality fails when it should, and guided search is repeatable and gets far.

use std::sync::atomic::AtomicBool;

use banrye_core::bricks::Board;
use banrye_core::pinball::Table;
use banrye_core::text::{self, Case};
use banrye_harness::{
    Batch, Breeding, Engine, Engines, Guided, MOST_BYTES, Panel, Pool, Puzzle, Role, Rules, Sample,
    Scale, Scope, Variants, VerifyPlan, investigate, mutator, shape, variation,
};
use banrye_puzzles::{Bricks, Pinball};
use banrye_reference::orbits::orbits;
use banrye_reference::spec;
use banrye_report::{Coverage, Finding, Kind, Shard, Tally};
use banrye_search::Dice;
use rayon::prelude::*;

static NEVER: AtomicBool = AtomicBool::new(false);

fn workload<P: Puzzle>(index: usize) -> P::Case {
    (P::WORKLOADS[index].generate)(&mut Dice::seeded(1, 0), Scale::Full)
}

/// The real core, with an error added to its answers.
fn skewed<P: Puzzle>(
    error: impl Fn(&P::Case, i64) -> i64 + Copy + Send + Sync + 'static,
) -> Engine<P> {
    Engine::new("skewed", Role::Core, move || {
        let mut core = P::core().start();
        move |case: &P::Case| {
            let answer = core.solve(case).answer;
            answer + error(case, answer)
        }
    })
}

/// The finding, checked to be a shrunk wrong answer.
fn confirmed<P: Puzzle>(engine: &Engine<P>, finding: &Finding) -> P::Case {
    let mut cases: Vec<P::Case> = text::read(finding.input.as_bytes()).unwrap();
    assert!(finding.kind() == Some(Kind::WrongAnswer) && finding.minimal, "{finding:?}");
    assert_ne!(engine.answers(&cases), P::spec().answers(&cases));
    cases.pop().unwrap()
}

fn finding<P: Puzzle>(engines: Vec<Engine<P>>, case: P::Case) -> Option<Finding> {
    let (panel, cases) = (Panel::of(engines), vec![case]);
    let failure = panel.study(&cases, Variants::All, &mut Tally::default()).1?;
    Some(investigate(&panel, Batch { cases, scope: Scope::NoPorts }, failure, &NEVER))
}

#[test]
fn an_answer_that_is_wrong_at_any_depth_is_found_and_blamed_on_its_own_board() {
    assert_eq!(finding(vec![Bricks::core()], workload::<Bricks>(2)), None);
    for (shots, error) in [(4, 1), (4, -1), (3, -1), (2, 1), (1, 1)] {
        let engine =
            skewed::<Bricks>(move |board, _| if board.shots() == shots { error } else { 0 });
        let finding = finding(vec![engine.clone()], workload::<Bricks>(2)).unwrap();
        let board = confirmed(&engine, &finding);
        assert_eq!((board.shots(), board.width(), board.height()), (shots, 2, 2));
    }
}

#[test]
fn an_error_that_is_the_same_at_every_depth_shows_at_the_last_shot() {
    let engine = skewed::<Bricks>(|_, _| 1);
    confirmed(&engine, &finding(vec![engine.clone()], workload::<Bricks>(2)).unwrap());
}

#[test]
fn a_slower_variant_that_is_wrong_is_the_one_blamed() {
    let engine = skewed::<Bricks>(|board, _| i64::from(board.width() > 3));
    let finding = finding(vec![engine.clone(), Bricks::core()], workload::<Bricks>(1)).unwrap();
    assert_eq!(confirmed(&engine, &finding).width(), 4);
    assert!(finding.summary.starts_with("skewed: "));
}

#[test]
fn a_wrong_score_on_a_full_table_is_found() {
    assert_eq!(finding(vec![Pinball::core()], workload::<Pinball>(0)), None);
    let engine = skewed::<Pinball>(|_, answer| -i64::from(answer >= 5));
    let finding = finding(vec![engine.clone()], workload::<Pinball>(0)).unwrap();
    assert_eq!(confirmed(&engine, &finding).size(), 5);
}

#[test]
fn a_broken_relation_saves_the_board_that_is_answered_wrongly() {
    let engine = skewed::<Bricks>(|board, _| i64::from(board.cells().last() == Some(&9)));
    let (panel, cases) =
        (Panel::of(vec![engine.clone()]), vec![Board::new(1, 2, 2, vec![0, 0, 9, 1]).unwrap()]);
    let failure = panel.failures(&cases, Scope::SelfChecks).remove(0);
    assert_eq!(failure.site, "mirroring");
    let finding = investigate(&panel, Batch { cases, scope: Scope::SelfChecks }, failure, &NEVER);
    assert_eq!(confirmed(&engine, &finding).cells(), [0, 0, 0, 9]);
}

#[test]
fn a_panic_after_the_first_shot_saves_the_board_that_panics() {
    let engine = skewed::<Bricks>(|board, _| if board.shots() == 2 { panic!("two") } else { 0 });
    let finding = finding(vec![engine], workload::<Bricks>(2)).unwrap();
    assert_eq!((finding.kind(), finding.minimal), (Some(Kind::Panic), true));
    assert_eq!(finding.input, "1\n2 2 2\n0 0\n0 0\n");
}

/// Every orbit's launch scores what it says, and none scores more than the best.
fn hold_orbits_to_spec(table: &Table) {
    let grid = Pinball::grid(table);
    let orbits = orbits(&grid);
    for orbit in &orbits {
        assert_eq!(spec::pinball::launch(&grid, orbit.start, orbit.heading, |_| {}), orbit.score);
    }
    let best = orbits.iter().map(|orbit| orbit.score).max().unwrap_or(0);
    assert_eq!(best, spec::pinball::solve(&grid).0, "{}", text::write_case(table));
}

#[test]
fn the_exact_pinball_solver_is_held_to_spec() {
    (0..4000).into_par_iter().for_each(|number| {
        let dice = &mut Dice::seeded(1, number);
        let scale = Scale::cheap(dice);
        hold_orbits_to_spec(&shape::mixed::<Pinball>(dice, scale));
    });
    let composed = (0..60).map(|number| Pinball::composed(&mut Dice::seeded(2, number)));
    let tables: Vec<Table> = composed
        .filter(|table| Pinball::work(table) < 4_000_000)
        .chain((0..3).map(workload::<Pinball>))
        .collect();
    assert!(tables.len() > 15);
    tables.par_iter().for_each(hold_orbits_to_spec);
}

fn search<P: Puzzle>(panel: Panel<P>, plan: VerifyPlan) -> (Tally, Vec<Finding>) {
    let (mut tally, mut findings) = (Tally::default(), Vec::new());
    for round in Guided::new(panel, plan, &NEVER) {
        tally.add(round.tally);
        findings.extend(round.findings);
    }
    (tally, findings)
}

#[test]
fn threads_and_shards_change_neither_cases_nor_findings() {
    fn check<P: Puzzle>(cases: u64, engine: Engine<P>) {
        let on = |threads, index, count| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let plan = VerifyPlan { cases, shard: Shard { index, count }, ..VerifyPlan::new(3) };
            pool.install(|| search(Panel::of(vec![engine.clone()]), plan))
        };
        let (whole, mut sum) = (on(1, 1, 1), Tally::default());
        assert_eq!(whole, on(3, 1, 1));
        assert!(whole.0.full_size() > 100 && whole.1.len() == 1, "{whole:?}");
        (1..=3).for_each(|index| sum.add(on(2, index, 3).0));
        assert_eq!(sum, whole.0);
    }
    check(120, skewed::<Bricks>(|_, answer| i64::from(answer == 0)));
    check(200, skewed::<Pinball>(|_, answer| i64::from(answer == 5)));
}

/// The features and extremes of so many cases, with or without learning from them.
fn explore<P: Puzzle>(cases: usize, learns: bool) -> (usize, Coverage) {
    let (mut pool, dice, mut core) =
        (Pool::<P>::default(), &mut Dice::seeded(1, 0), P::core().start());
    let mut coverage = Coverage::default();
    for _ in 0..cases {
        let case = if learns { pool.breed(dice) } else { P::composed(dice) };
        let answer = core.solve(&case).answer;
        let study = P::study(&mut *core, &case, answer).ok().unwrap().study;
        assert_eq!(P::replay(&case, &study.play), Some(answer));
        assert!(case.is_official());
        P::observe(&case, &study.play, &mut coverage);
        pool.offer(case, study);
    }
    (pool.features().len(), coverage)
}

#[test]
fn learning_finds_more_features_than_drawing_anew() {
    let ((guided, _), (blind, _)) =
        rayon::join(|| explore::<Bricks>(12_000, true), || explore::<Bricks>(12_000, false));
    assert!(guided > blind * 11 / 10, "{guided} against {blind}");
    let ((guided, seen), (blind, _)) =
        rayon::join(|| explore::<Pinball>(7000, true), || explore::<Pinball>(7000, false));
    assert!(guided > blind * 11 / 10, "{guided} against {blind}");
    assert!(seen.rules["closed loop"] > 10 && seen.rules["crossing the start"] > 10, "{seen:?}");
}

#[test]
fn variations_work_on_cases_of_any_size() {
    fn changed<P: Puzzle>() -> usize {
        let vary = |&number: &u64| {
            let dice = &mut Dice::seeded(1, number);
            let [case, other] =
                [Scale::Small, Scale::Large].map(|scale| shape::mixed::<P>(dice, scale));
            assert!(
                P::crossed(dice, &case, &other).is_some()
                    && P::crossed(dice, &other, &case).is_some()
            );
            variation::<P>(dice, &case, &P::core().start().solve(&case).play.unwrap()).is_some()
        };
        (0..5000).filter(vary).count()
    }
    assert!(changed::<Bricks>() > 4500 && changed::<Pinball>() > 4500);
}

#[test]
fn the_mutator_reaches_full_size_from_nothing_and_keeps_to_its_room() {
    fn full_size<P: Puzzle>(room: usize) -> usize {
        let (mut data, mut size) = (vec![0; room], 0);
        let step = |&seed: &u32| {
            size = mutator::mutate::<P>(&mut data, size, room, seed).unwrap_or(size);
            Sample::<P>::decode(&data[..size]).0.iter().any(P::is_full_size)
        };
        (0..300).filter(step).count()
    }
    assert!(full_size::<Bricks>(MOST_BYTES) > 50 && full_size::<Pinball>(MOST_BYTES) > 50);
    assert_eq!((full_size::<Bricks>(100), full_size::<Pinball>(4096)), (0, 0));
}
