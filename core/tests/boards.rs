//! What the constructors and single steps accept.

use banrye_core::bricks::{self, Board};
use banrye_core::pinball::{self, Direction, Launch, Table};

#[test]
fn invalid_boards_are_refused_with_the_cause() {
    let bricks = |shots, width, height, cells: &[i8]| {
        Board::new(shots, width, height, cells.into()).unwrap_err().to_string()
    };
    assert_eq!(bricks(0, 1, 1, &[0]), "the number of shots N is 0, but must be 1 to 4");
    assert_eq!(bricks(1, 13, 1, &[0; 13]), "the width W is 13, but must be 1 to 12");
    assert_eq!(bricks(1, 1, 16, &[0; 16]), "the height H is 16, but must be 1 to 15");
    assert_eq!(bricks(1, 2, 3, &[0; 5]), "the board needs 6 cells, but 5 were given");
    assert_eq!(bricks(1, 2, 1, &[10, 0]), "a cell is 10, but must be 0 to 9");
    assert_eq!(bricks(1, 2, 1, &[9, -1]), "a cell is -1, but must be 0 to 9");

    let pinball = |size, cells: &[i8]| Table::new(size, cells.into()).unwrap_err().to_string();
    assert_eq!(pinball(0, &[]), "the size N is 0, but must be 1 to 100");
    assert!(pinball(usize::MAX, &[]).ends_with("must be 1 to 100"));
    assert_eq!(pinball(2, &[-1, 5, -2, 0]), "a cell is -2, but must be -1 to 10");
    assert_eq!(pinball(2, &[-1, 5, 11, 0]), "a cell is 11, but must be -1 to 10");
}

#[test]
fn a_board_is_settled_unless_a_brick_has_a_gap_below() {
    assert_eq!(Board::new(1, 2, 3, vec![0; 6]).unwrap().height(), 3);
    let settled = |cells: [i8; 4]| Board::new(1, 2, 2, cells.into()).unwrap().is_settled();
    assert_eq!([[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 1, 0]].map(settled), [true, true, false]);
}

#[test]
fn a_step_from_outside_the_board_is_none() {
    assert_eq!(bricks::Solver::new().shoot(&Board::new(1, 2, 1, vec![1, 1]).unwrap(), 2), None);
    let table = Table::new(2, vec![0, 5, 0, 0]).unwrap();
    let score = |(row, column)| table.score(Launch { row, column, direction: Direction::Up });
    assert_eq!([(0, 0), (0, 1), (0, 2), (2, 0)].map(score), [Some(1), None, None, None]);
}

#[test]
fn a_loop_whose_only_start_is_its_crossing_scores_its_longer_lobe() {
    let cells =
        [[5, 5, 2, 3, 5], [5, 2, 4, 6, 5], [5, 1, 3, 6, 5], [5, 5, 1, 0, 3], [5, 5, 5, 1, 4]];
    assert_eq!(pinball::Solver::new().solve(&Table::new(5, cells.concat()).unwrap()).score(), 7);
}

#[test]
fn a_start_that_scores_nothing_does_not_end_the_search() {
    let cells = [[5, -1, 5], [-1, 0, -1], [5, -1, 0]];
    assert_eq!(pinball::Solver::new().solve(&Table::new(3, cells.concat()).unwrap()).score(), 1);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_avx2_back_end_is_there_if_the_cpu_has_it() {
    assert_eq!(
        bricks::Solver::avx2().is_some(),
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")
    );
}
