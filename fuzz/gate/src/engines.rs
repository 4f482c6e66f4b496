//! This program as a probe of its own engines. It must be `banrye`.

use banrye_harness::{Failure, LostEngine, Retrial, STACK, watchdog};
use banrye_probe::back_ends::DEFAULT;
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Finding, Kind, Result};
use banrye_steer::launch::Program;
use banrye_steer::pair::Pair;
use banrye_steer::subject::Case;
use banrye_subjects::{Reader, cases_in, solver};

/// From now on, an engine that dies in this process is left to the [`watchdog`]. Taking more than
/// `memory` bytes is a death too.
pub fn outlive_engines(memory: u64) {
    // It fails only if the threads are running already, and by default they have this much too.
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
    banrye_runtime::deaths::outlive(watchdog::note_death, memory);
}

pub(crate) fn this_program() -> Result<Program> {
    Program::open([std::env::current_exe().or_inconclusive("find this program")?, "probe".into()])
}

/// Shrinks one of the [`watchdog`]'s findings. If the engine does not fail in another process too,
/// the finding stays as it is.
pub fn shrink_death(LostEngine { engine, mut finding }: LostEngine) -> Finding {
    fn shrunk(puzzle: PuzzleName, engine: &str, input: &str) -> Option<Finding> {
        let (program, reader, solver) =
            (&this_program().ok()?, &Reader::default(), &*solver(puzzle, Vec::new(), Vec::new()));
        // The reader may be what dies, so it first runs elsewhere.
        if let Some(death) =
            Pair::new(reader, program, DEFAULT, None).failure(&[Case::new(input.as_bytes())])
        {
            return Some(death.on_text(input.into()));
        }
        let cases = cases_in(puzzle, input.as_bytes()).ok()?;
        let failure = Failure::new(Kind::Crash, "").of_core(engine, cases.len() - 1);
        solver.finding(cases, failure, &Pair::new(solver, program, engine, None))
    }
    let Some(puzzle) = PuzzleName::parse(&finding.puzzle) else { return finding };
    shrunk(puzzle, engine, &finding.input).unwrap_or_else(|| {
        finding.notes.push("It did not fail again when run alone.".into());
        finding
    })
}
