//! The probe around the core alone.

use std::hint::black_box;
use std::process::ExitCode;

use banrye_core::{bricks, pinball};
use banrye_probe::{Request, Solver, serve};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> std::io::Result<ExitCode> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let Some(request) = Request::parse(&words) else { return Ok(2.into()) };
    let code = match (request.puzzle.as_str(), request.engine.as_str()) {
        ("bricks", "core") => serve(request, || boards(bricks::Solver::new()), heap),
        ("bricks", "core-portable") => serve(request, || boards(bricks::Solver::portable()), heap),
        ("bricks", "core-avx2") => {
            serve(request, || boards(bricks::Solver::avx2().expect("this CPU has AVX2")), heap)
        }
        ("pinball", "core" | "core-portable") => serve(request, tables, heap),
        _ => Ok(2),
    };
    code.map(ExitCode::from)
}

fn heap() -> [i64; 2] {
    let bytes = [HEAP.peak_usage(), HEAP.current_usage()];
    HEAP.reset_peak_usage();
    bytes.map(|bytes| bytes as i64)
}

fn boards(mut solver: bricks::Solver) -> Solver<bricks::Board> {
    Box::new(move |board, with_steps| {
        let solution = solver.solve(board);
        for column in (0..board.width()).filter(|_| with_steps) {
            black_box((solver.shoot(board, column), solution.columns()));
        }
        solution.remaining().into()
    })
}

fn tables() -> Solver<pinball::Table> {
    let mut solver = pinball::Solver::new();
    Box::new(move |table, with_steps| {
        let solution = solver.solve(table);
        black_box(solution.launch().filter(|_| with_steps).map(|launch| table.score(launch)));
        solution.score().into()
    })
}
