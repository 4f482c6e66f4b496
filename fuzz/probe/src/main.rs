//! The probe around the core alone. Given only a puzzle, it lists the back ends that it can run.

#[cfg(feature = "traced")]
mod trace;

use std::hint::black_box;
use std::process::ExitCode;

use banrye_core::text::Case;
use banrye_core::{bricks, pinball};
use banrye_probe::back_ends::{self, BackEnd, available};
use banrye_probe::{AnswerFn, Gauges, Request, serve};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> std::io::Result<ExitCode> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let code = match words.first().map(String::as_str) {
        Some("bricks") => run(&words, back_ends::BRICKS, boards),
        Some("pinball") => run(&words, back_ends::PINBALL, tables),
        #[cfg(feature = "traced")]
        Some("blocks") => {
            trace::list_blocks();
            Ok(0)
        }
        _ => Ok(2),
    };
    code.map(ExitCode::from)
}

fn run<S: 'static, C: Case + Clone + 'static>(
    words: &[String],
    table: &[BackEnd<S>],
    adapt: fn(S) -> AnswerFn<C>,
) -> std::io::Result<u8> {
    let Some(request) = Request::parse(words) else {
        available(table).for_each(|(name, _)| println!("{name}"));
        return Ok(0);
    };
    let is_default = [back_ends::DEFAULT, table[table.len() - 1].name].contains(&&*request.engine);
    let gauges = Gauges { heap, ..Gauges::NONE };
    #[cfg(feature = "traced")]
    let gauges = {
        trace::watch();
        Gauges { trace: trace::drain, ..gauges }
    };
    match available(table).filter(|&(name, _)| is_default || name == request.engine).last() {
        Some((_, start)) => serve(request, is_default, move || adapt(start()), gauges),
        None => Ok(2),
    }
}

fn heap() -> [i64; 2] {
    let bytes = [HEAP.peak_usage(), HEAP.current_usage()];
    HEAP.reset_peak_usage();
    bytes.map(|bytes| bytes as i64)
}

fn boards(mut solver: bricks::Solver) -> AnswerFn<bricks::Board> {
    Box::new(move |board, with_steps| {
        let solution = solver.solve(board);
        for column in (0..board.width()).filter(|_| with_steps) {
            black_box((solver.shoot(board, column), solution.columns()));
        }
        solution.remaining().into()
    })
}

fn tables(mut solver: pinball::Solver) -> AnswerFn<pinball::Table> {
    Box::new(move |table, with_steps| {
        let solution = solver.solve(table);
        black_box(solution.launch().filter(|_| with_steps).map(|launch| table.score(launch)));
        solution.score().into()
    })
}
