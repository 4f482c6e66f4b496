//! Both puzzles' solvers, on cases as bytes: the moves allowed, the height, the width and the cells.
//!
//! An answer's detail is what the core's own single steps make of its play, and then that play.

use std::hint::black_box;

use banrye_core::bricks::{self, Board};
use banrye_core::pinball::{self, Direction, Launch, Table};
use banrye_core::text;
use banrye_runtime::protocol::Answer;
use banrye_runtime::{Offer, Solver};

use crate::back_ends::{BRICKS, BackEnd, PINBALL, available};

/// In the order of the reference's `HEADINGS`.
pub const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Two for each back end that this CPU can run: for single cases, and for [`whole_inputs`].
pub fn offers() -> impl Iterator<Item = Offer<'static>> {
    fn of<S: 'static>(
        puzzle: &'static str,
        table: &[BackEnd<S>],
        adapters: [fn(S) -> Solver<'static>; 2],
    ) -> impl Iterator<Item = Offer<'static>> {
        available(table).flat_map(move |(back_end, start)| {
            [puzzle, whole_inputs(puzzle)].into_iter().zip(adapters).map(move |(subject, adapt)| {
                Offer { subject, back_end, start: Box::new(move || adapt(start())) }
            })
        })
    }
    let bricks =
        of("bricks", BRICKS, [boards, |mut it| inputs(move |case: Board| it.solve(&case))]);
    bricks.chain(of(
        "pinball",
        PINBALL,
        [tables, |mut it| inputs(move |case: Table| it.solve(&case))],
    ))
}

/// The subject whose cases are inputs in the judge's format. It is only there to be timed.
pub fn whole_inputs(puzzle: &str) -> &'static str {
    if puzzle == "bricks" { "bricks inputs" } else { "pinball inputs" }
}

fn inputs<C: text::Case, S>(mut solve: impl FnMut(C) -> S + 'static) -> Solver<'static> {
    Box::new(move |input, meter| {
        let read = meter.measure(|| text::read_from(input, |case| _ = black_box(solve(case))));
        read.expect("a slice never fails").expect("the input is valid");
        Answer::default()
    })
}

/// The three numbers of a case, and its cells. Those have no spare capacity, which would hide a
/// read past their end.
pub fn parts(case: &[u8]) -> ([usize; 3], Vec<i8>) {
    ([0, 1, 2].map(|index| case[index].into()), case[3..].iter().map(|&cell| cell as i8).collect())
}

fn boards(mut solver: bricks::Solver) -> Solver<'static> {
    Box::new(move |case, meter| {
        let ([shots, height, width], cells) = parts(case);
        let (solution, board) = meter.measure(|| {
            let board = Board::new(shots, width, height, cells).expect("the board is valid");
            (solver.solve(&board), board)
        });
        let steps = |board: Board| {
            // A best play seldom misses, and never leaves the board.
            black_box((
                solver.shoot(&board, solution.remaining() as usize % (width + 1)),
                board.is_settled(),
            ));
            let played = solution
                .columns()
                .iter()
                .try_fold(board, |board, &column| solver.shoot(&board, column));
            played
                .map_or(-1, |board| board.cells().iter().filter(|&&cell| cell != 0).count() as i64)
        };
        // Steps take as long as a search does, so only one board in four gets them.
        let has_steps =
            case.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)).is_multiple_of(4);
        let left = if has_steps { steps(board) } else { solution.remaining().into() };
        let play = solution.columns().iter().map(|&column| column as i64);
        Answer {
            result: solution.remaining().to_string(),
            detail: [left].into_iter().chain(play).collect(),
        }
    })
}

fn tables(mut solver: pinball::Solver) -> Solver<'static> {
    Box::new(move |case, meter| {
        let ([_, size, _], cells) = parts(case);
        let (solution, table) = meter.measure(|| {
            let table = Table::new(size, cells).expect("the table is valid");
            (solver.solve(&table), table)
        });
        // A best launch never starts on a block, or off the table.
        let (row, column) = (solution.score() as usize % (size + 1), size / 2);
        black_box(table.score(Launch { row, column, direction: Direction::Up }));
        let detail = solution.launch().map_or(vec![0], |launch| {
            let direction =
                DIRECTIONS.iter().position(|&it| it == launch.direction).expect("one of the four");
            vec![
                table.score(launch).map_or(-1, i64::from),
                launch.row as i64,
                launch.column as i64,
                direction as i64,
            ]
        });
        Answer { result: solution.score().to_string(), detail }
    })
}
