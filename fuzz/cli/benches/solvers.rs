//! Solving and parsing in one process, against the ports with recording compiled out.

use std::hint::black_box;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Puzzle, Role, Scale};
use banrye_puzzles::{Bricks, Pinball};
use banrye_reference::Grid;
use banrye_reference::blog::BricksProgram;
use banrye_reference::blog::pinball::Process;
use banrye_search::Dice;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Too many for the branch predictor to learn.
const CASES: u64 = 500;

fn workloads<P: Puzzle>(
    criterion: &mut Criterion,
    port_name: &str,
    port: fn(&Grid, usize) -> usize,
) {
    for workload in P::WORKLOADS {
        let cases: Vec<P::Case> = (0..CASES)
            .map(|number| (workload.generate)(&mut Dice::seeded(1, number), Scale::Full))
            .collect();
        let inputs: Vec<String> = cases.chunks(1).map(text::write).collect();
        let mut group = criterion.benchmark_group(workload.name);
        group
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        let mut time = |name: &str, work: &mut dyn FnMut(usize)| {
            let mut indices = (0..cases.len()).cycle();
            group.bench_function(name, |bencher| bencher.iter(|| indices.next().map(&mut *work)));
        };

        time(port_name, &mut |index| {
            _ = black_box(port(&P::grid(&cases[index]), P::moves_allowed(&cases[index])))
        });
        for engine in P::engines().into_iter().filter(|engine| engine.role == Role::Core) {
            let mut solver = engine.start();
            time(engine.name, &mut |index| _ = black_box(solver.solve(&cases[index])));
        }
        time("parse", &mut |index| _ = black_box(text::read::<P::Case>(inputs[index].as_bytes())));
    }
}

fn both_puzzles(criterion: &mut Criterion) {
    workloads::<Bricks>(criterion, "blog-recursive", |grid, shots| {
        BricksProgram::Recursive.solve(grid, shots, &mut ())
    });
    workloads::<Pinball>(criterion, "blog-loop", |grid, _| Process::start(grid, &mut ()).solve());
}

criterion_group!(benches, both_puzzles);
criterion_main!(benches);
