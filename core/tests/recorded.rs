//! The core against answers that `spec` gave beforehand. Nothing but the core is built for it,
//! which makes it quick enough for mutation testing: see `docs/mutants.md`.

use banrye_core::text::{self, Case};
use banrye_core::{bricks, pinball};

fn recorded<C: Case>(name: &str) -> Vec<(C, u32)> {
    let folder = std::env::var("BANRYE_RECORDED")
        .expect("set BANRYE_RECORDED to the folder of recorded answers");
    let mut cases = Vec::new();
    let notes = text::read_each(&std::fs::read(format!("{folder}/{name}")).unwrap(), |case| {
        cases.push(case)
    })
    .unwrap();
    assert_eq!(cases.len(), notes.answers.len());
    cases.into_iter().zip(notes.answers.into_iter().map(|answer| answer as u32)).collect()
}

#[test]
#[ignore = "needs BANRYE_RECORDED"]
fn bricks_answers_and_plays_match() {
    let boards = recorded::<bricks::Board>("bricks.txt");
    for mut solver in
        [Some(bricks::Solver::portable()), bricks::Solver::avx2(), Some(bricks::Solver::new())]
            .into_iter()
            .flatten()
    {
        for (board, answer) in &boards {
            let solution = solver.solve(board);
            let end = solution
                .columns()
                .iter()
                .fold(board.clone(), |board, &column| solver.shoot(&board, column).unwrap());
            let left = end.cells().iter().filter(|&&power| power != 0).count() as u32;
            assert_eq!(
                (solution.remaining(), left, solution.columns().len()),
                (*answer, *answer, board.shots()),
                "{board:?}"
            );
            assert!(end.is_settled() && solver.shoot(board, board.width()).is_none());
        }
    }
}

#[test]
#[ignore = "needs BANRYE_RECORDED"]
fn pinball_answers_and_launches_match() {
    let mut solver = pinball::Solver::new();
    for (table, answer) in recorded::<pinball::Table>("pinball.txt") {
        let solution = solver.solve(&table);
        let achieved = solution.launch().map(|launch| table.score(launch).unwrap());
        assert_eq!(
            (solution.score(), achieved),
            (answer, table.cells().contains(&0).then_some(answer)),
            "{table:?}"
        );
    }
}
