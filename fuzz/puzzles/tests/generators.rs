//! The shapes reach what they claim to, and the enumerations are complete.

use std::collections::HashSet;

use banrye_harness::{Engines, Puzzle, Scale, Shapes, Suite, shape};
use banrye_puzzles::{Bricks, Pinball};
use banrye_report::Coverage;
use banrye_search::Dice;

fn observe<P: Puzzle>(cases: impl Iterator<Item = P::Case>) -> Coverage {
    let (mut core, mut coverage) = (P::core().start(), Coverage::default());
    cases.for_each(|case| P::observe(&case, &core.solve(&case).play.unwrap(), &mut coverage));
    coverage
}

fn all_of<P: Puzzle>(suite: Suite<P>) -> impl Iterator<Item = P::Case> {
    (0..suite.batches).flat_map(move |number| suite.batch(number).cases)
}

fn drawn<P: Puzzle>(name: &str, scale: Scale, count: u64) -> impl Iterator<Item = P::Case> {
    let shape = shape::all::<P>().find(|shape| shape.name == name).unwrap();
    (0..count).map(move |number| (shape.generate)(&mut Dice::seeded(1, number), scale))
}

/// How many of a shape's best plays in 100 exercise the rule.
fn percent<P: Puzzle>(shape: &str, rule: &str) -> u64 {
    observe::<P>(drawn::<P>(shape, Scale::Large, 1000)).rules[rule] / 10
}

#[test]
fn the_bricks_mix_reaches_both_ends_of_every_quantity() {
    let coverage = observe::<Bricks>(all_of(Suite::<Bricks>::shapes(1, 8000)));
    assert_eq!(
        ["shots", "width", "height"].map(|name| coverage.ranges[name]),
        [(1, 4), (1, 12), (1, 15)]
    );
    assert!(matches!(coverage.ranges["answer"], (0, 170..)), "{coverage:?}");
    assert_eq!(coverage.ranges["chain"], (0, 180));
    assert!(coverage.rules.values().all(|&cases| cases >= 40), "{coverage:?}");
}

#[test]
fn the_pinball_mix_reaches_both_ends_of_every_quantity() {
    let coverage = observe::<Pinball>(all_of(Suite::<Pinball>::shapes(1, 8000)));
    assert_eq!(["size", "wormholes"].map(|name| coverage.ranges[name]), [(1, 100), (0, 5)]);
    assert!(matches!(coverage.ranges["answer"], (0, 10_000..)), "{coverage:?}");
    assert!(matches!(coverage.ranges["path"], (0, 19_000..)), "{coverage:?}");
    assert!(coverage.rules.values().all(|&cases| cases >= 40), "{coverage:?}");
}

#[test]
fn most_mixed_boards_are_not_cleared_though_uniform_ones_are() {
    let cleared = |boards: Vec<_>| {
        boards.iter().filter(|board| Bricks::core().start().solve(board).answer == 0).count()
    };
    assert!(cleared(drawn::<Bricks>("bricks-uniform", Scale::Full, 1000).collect()) > 950);
    assert!(cleared(all_of(Suite::<Bricks>::shapes(1, 1000)).collect()) < 400);
}

#[test]
fn shapes_live_up_to_their_names() {
    let shares = [
        (percent::<Bricks>("order-matters", "order matters"), 20),
        (percent::<Bricks>("greedy-trap", "greedy loses"), 30),
        (percent::<Bricks>("far-blast", "far blast"), 20),
        (percent::<Bricks>("floating", "floating bricks"), 70),
        (percent::<Pinball>("loop", "closed loop"), 40),
        (percent::<Pinball>("crossing", "crossing the start"), 15),
        (percent::<Pinball>("wormholes", "wormhole 10"), 20),
        (percent::<Pinball>("crowded", "no empty cell"), 5),
    ];
    assert!(shares.iter().all(|(share, least)| share >= least), "{shares:?}");
    assert!(
        observe::<Pinball>(drawn::<Pinball>("snake", Scale::Full, 20)).ranges["path"].1 > 19_000
    );
}

#[test]
fn a_pattern_is_placed_in_every_corner_of_a_full_table() {
    let tables: Vec<_> = drawn::<Pinball>("corner", Scale::Full, 300).collect();
    for corner in [0, 99, 9900, 9999] {
        assert!(
            tables.iter().any(|table| (1..=4).contains(&table.cells()[corner])),
            "cell {corner}"
        );
    }
}

#[test]
fn the_workloads_follow_their_recipes() {
    let share = |cells: Vec<i8>, value: i8| {
        let bricks = cells.iter().filter(|&&cell| cell != 0);
        (100.0 * bricks.clone().filter(|&&cell| cell == value).count() as f64
            / bricks.count() as f64)
            .round()
    };
    for (name, ones) in [("bricks-uniform", 11.0), ("bricks-typical", 70.0), ("bricks-hard", 60.0)]
    {
        assert_eq!(
            share(
                drawn::<Bricks>(name, Scale::Small, 500)
                    .flat_map(|board| board.cells().to_vec())
                    .collect(),
                1
            ),
            ones
        );
    }
    for (name, filled) in
        [("pinball-sparse", 170..270), ("pinball-typical", 1850..2200), ("pinball-snake", 198..200)]
    {
        for table in drawn::<Pinball>(name, Scale::Small, 5) {
            assert!(
                filled.contains(&table.cells().iter().filter(|&&cell| cell != 0).count()),
                "{name}"
            );
        }
    }
}

fn distinct<P: Puzzle>(suite: Suite<P>) -> usize {
    all_of(suite).collect::<HashSet<_>>().len()
}

#[test]
fn enumerations_hold_as_many_distinct_cases_as_their_closed_forms() {
    let bricks: Vec<usize> = Bricks::enumerations().into_iter().map(distinct).collect();
    assert_eq!([bricks[0], bricks[2]], [2 * 32_768, 4 * 10_000]);
    assert_eq!(Bricks::enumerations()[1].cases, 2 * 12 * 15 * 9);
    assert!(bricks[1] >= 2 * 12 * 15 * 8, "only the weakest blasts coincide: {bricks:?}");
    assert_eq!(
        Pinball::enumerations().into_iter().map(distinct).collect::<Vec<_>>(),
        [7, 7 * 7 * 7 * 7 + 6 * 7 * 7]
    );
    assert_eq!(distinct(Bricks::exhaustive()), 4 * 4_usize.pow(9));

    let tables = Pinball::exhaustive();
    assert_eq!(tables.cases, 7_u64.pow(9) + 36 * 7_u64.pow(7));
    assert_eq!(tables.cases, 70_001_155);
    assert_eq!(tables.batch(0).cases[0].cells(), [-1; 9]);
    assert_eq!(
        tables.batch(tables.batches - 1).cases.last().unwrap().cells(),
        [5, 5, 5, 5, 5, 5, 5, 6, 6]
    );
}
