//! Each oracle, and each rule of the ledger, fails when it should.

use std::time::Duration;

use banrye_core::bricks::Board;
use banrye_core::pinball::Table;
use banrye_core::text;
use banrye_harness::{
    Engine, Engines, Oracles, Panel, Puzzle, Role, RunningEngine, Scope, Solved, ledger,
    misreading, regressions, targets, watchdog,
};
use banrye_puzzles::{Bricks, Pinball};
use banrye_reference::c_array::{self, Stray};
use banrye_report::{Kind, Tally};

const BOARD: &str = "1\n1 3 2\n2 0 0\n1 1 1\n";
const TABLE: &str = "1\n2\n0 3\n0 0\n";

/// The real core, with its results tampered with.
struct Tampered<P: Puzzle> {
    core: Box<dyn RunningEngine<P>>,
    solved: fn(&P::Case, &mut Solved<P>),
    effects: fn(&mut Vec<P::Effect>),
}

impl<P: Puzzle> RunningEngine<P> for Tampered<P> {
    fn solve(&mut self, case: &P::Case) -> Solved<P> {
        let mut solved = self.core.solve(case);
        (self.solved)(case, &mut solved);
        solved
    }

    fn steps(&mut self, case: &P::Case, moves: &[P::Move]) -> Option<Vec<P::Effect>> {
        let mut effects = self.core.steps(case, moves)?;
        (self.effects)(&mut effects);
        Some(effects)
    }
}

fn tripped<P: Puzzle>(
    input: &str,
    name: &'static str,
    solved: fn(&P::Case, &mut Solved<P>),
    effects: fn(&mut Vec<P::Effect>),
) -> Vec<Kind> {
    let engine = Engine::new(name, Role::Core, move || Tampered {
        core: P::core().start(),
        solved,
        effects,
    });
    let failures =
        Panel::of(vec![engine]).failures(&text::read(input.as_bytes()).unwrap(), Scope::Everything);
    failures.iter().map(|failure| failure.kind).collect()
}

fn tripped_by<P: Puzzle>(input: &str, solved: fn(&P::Case, &mut Solved<P>)) -> Vec<Kind> {
    tripped::<P>(input, "tampered", solved, |_| {})
}

#[test]
fn the_untampered_core_trips_nothing() {
    assert_eq!(tripped_by::<Bricks>(BOARD, |_, _| {}), []);
    assert_eq!(tripped_by::<Pinball>(TABLE, |_, _| {}), []);
}

#[test]
fn a_wrong_answer_fails() {
    assert_eq!(
        tripped_by::<Bricks>(BOARD, |_, solved| *solved = Solved::answer(solved.answer + 1)),
        [Kind::WrongAnswer]
    );
    assert_eq!(
        tripped_by::<Pinball>(TABLE, |_, solved| *solved = Solved::answer(0)),
        [Kind::WrongAnswer]
    );
}

#[test]
fn a_right_answer_with_a_poor_or_illegal_play_fails() {
    assert_eq!(
        tripped_by::<Bricks>(BOARD, |_, solved| solved.play = Some(vec![2])),
        [Kind::WrongPlay]
    );
    assert_eq!(
        tripped_by::<Bricks>(BOARD, |_, solved| solved.play = Some(vec![3])),
        [Kind::WrongPlay]
    );
    assert_eq!(
        tripped_by::<Bricks>(BOARD, |_, solved| solved.play = Some(vec![])),
        [Kind::WrongPlay]
    );
    assert_eq!(
        tripped_by::<Pinball>(TABLE, |_, solved| solved.play = Some(vec![((0, 0), (-1, 0))])),
        [Kind::WrongPlay]
    );
    assert_eq!(
        tripped_by::<Pinball>(TABLE, |_, solved| solved.play = Some(vec![((0, 1), (1, 0))])),
        [Kind::WrongPlay]
    );
}

#[test]
fn a_wrong_or_missing_step_fails() {
    assert_eq!(
        tripped::<Bricks>(BOARD, "tampered", |_, _| {}, |grids| grids[2][(0, 0)] = 3),
        [Kind::WrongStep]
    );
    assert_eq!(
        tripped::<Pinball>(TABLE, "tampered", |_, _| {}, |scores| scores[0] += 1),
        [Kind::WrongStep]
    );
    assert_eq!(
        tripped::<Pinball>(TABLE, "tampered", |_, _| {}, |scores| _ = scores.pop()),
        [Kind::WrongStep]
    );
}

#[test]
fn each_relation_fails_on_an_engine_that_is_wrong_only_on_the_changed_case() {
    fn broken<P: Puzzle>(inputs: &[&str]) -> Vec<String> {
        let mut names = Vec::new();
        for relation in P::RELATIONS {
            let mut cases =
                inputs.iter().flat_map(|input| text::read::<P::Case>(input.as_bytes()).unwrap());
            let (case, changed) =
                cases.find_map(|case| Some(case.clone()).zip((relation.change)(&case))).unwrap();
            let engine = Engine::new("biased", Role::Core, move || {
                let changed = changed.clone();
                move |case: &P::Case| {
                    P::core().start().solve(case).answer + 100 * i64::from(*case == changed)
                }
            });
            names.extend(
                Panel::<P>::of(vec![engine])
                    .failures(&[case], Scope::SelfChecks)
                    .into_iter()
                    .map(|failure| failure.site),
            );
        }
        names
    }
    let names = |relations: Vec<&str>| relations.into_iter().map(String::from).collect::<Vec<_>>();
    assert_eq!(
        broken::<Bricks>(&[BOARD, "1\n1 2 2\n1 0\n0 0"]),
        names(Bricks::RELATIONS.iter().map(|r| r.name).collect())
    );
    assert_eq!(
        broken::<Pinball>(&["1\n3\n6 3 0\n0 0 0\n0 6 0"]),
        names(Pinball::RELATIONS.iter().map(|r| r.name).collect())
    );
}

#[test]
fn a_panic_is_a_failure() {
    assert_eq!(tripped_by::<Bricks>(BOARD, |_, _| panic!("boom")), [Kind::Panic]);
}

#[test]
fn a_misreading_is_noticed() {
    let tables: Vec<Table> = text::read(TABLE.as_bytes()).unwrap();
    assert_eq!(misreading::<Pinball>(TABLE, &tables), None);
    assert_eq!(misreading::<Pinball>("1\n1\n0\n", &tables).unwrap(), "1\n1\n0\n");
    assert!(misreading::<Pinball>("1\n", &tables).unwrap().contains("the cases end"));
}

const EDGE_READ: Stray = Stray {
    function: "breakWall2",
    line: 74,
    kind: c_array::Kind::Read,
    first_index: (0, -1),
    count: 1,
};

#[test]
fn the_ledger_allows_only_listed_sites_within_their_conditions() {
    let as_bfs = |stray: fn(&Board, &mut Solved<Bricks>)| {
        tripped::<Bricks>(BOARD, "blog-bfs", stray, |_| {})
    };
    assert_eq!(as_bfs(|_, solved| solved.strays.push(EDGE_READ)), []);
    assert_eq!(
        as_bfs(|_, solved| solved.strays.push(Stray { line: 75, ..EDGE_READ })),
        [Kind::StrayAccess]
    );
    assert_eq!(
        as_bfs(|_, solved| solved.strays.push(Stray { kind: c_array::Kind::Write, ..EDGE_READ })),
        [Kind::StrayAccess]
    );
    assert_eq!(
        as_bfs(|_, solved| solved.strays.push(Stray { first_index: (0, -2), ..EDGE_READ })),
        [Kind::StrayAccess]
    );
    assert_eq!(
        tripped::<Bricks>(BOARD, "blog-dfs", |_, solved| solved.strays.push(EDGE_READ), |_| {}),
        [Kind::StrayAccess]
    );
}

#[test]
fn no_defect_is_allowed_on_a_harmless_board() {
    let harmless = Board::new(1, 2, 15, [vec![0; 28], vec![1, 1]].concat()).unwrap();
    for defect in Bricks::DEFECTS {
        assert!(!(defect.condition)(&harmless, (15, 0)), "{}", defect.name());
    }
}

#[test]
fn a_witness_that_stops_firing_fails() {
    let silent = |engines: &[Engine<Bricks>]| {
        ledger::check_witnesses(Bricks::DEFECTS, engines, &mut Tally::default())
    };
    assert_eq!(silent(&Bricks::engines()), []);

    let mut engines = Bricks::engines();
    engines.insert(0, Engine::new("blog-dfs", Role::Port, || |_: &Board| 0));
    let bugs: Vec<String> = silent(&engines).into_iter().map(|finding| finding.bug).collect();
    assert_eq!(
        bugs,
        ["blog-dfs silent-witness breakWall:33", "blog-dfs silent-witness allign_map:104"]
    );
}

#[test]
fn without_the_ledger_the_unchecked_index_is_a_failure() {
    let failures = targets::ports_without_ledger::<Bricks>()
        .failures(&text::read(BOARD.as_bytes()).unwrap(), Scope::Everything);
    assert_eq!(
        failures.iter().map(|failure| failure.site.as_str()).collect::<Vec<_>>(),
        ["breakWall2:74"]
    );
}

#[test]
fn the_watchdog_names_the_case_that_an_engine_is_stuck_on() {
    let stuck = Engine::new("stuck", Role::Core, || {
        |_: &Board| loop {
            std::thread::park()
        }
    });
    std::thread::spawn(|| {
        Panel::<Bricks>::of(vec![stuck])
            .failures(&text::read(BOARD.as_bytes()).unwrap(), Scope::Everything)
    });
    let polls = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    let mut stalled = polls.filter_map(|_| watchdog::stalled(|_| Duration::from_millis(200)));
    let finding = stalled.find(|lost| lost.engine == "stuck").expect("it is noticed").finding;
    assert_eq!((finding.kind.as_str(), finding.input.as_str()), ("hang", BOARD));
}

#[test]
fn a_wrong_recorded_answer_or_a_damaged_file_is_a_finding() {
    assert!(regressions::read::<Bricks>("a", b"1\n1 2 2\n0 0\n1 1\n#1 1\n").is_ok());
    assert_eq!(
        regressions::read::<Bricks>("a", b"1\n1 2 2\n0 0\n1 1\n#1 0\n").unwrap_err().kind,
        "wrong-answer"
    );
    assert_eq!(regressions::read::<Bricks>("a", b"1\n1 2 2\n0 0\n").unwrap_err().kind, "misread");
}
