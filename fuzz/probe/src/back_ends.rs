//! The core's back ends. No other file of the harness makes a solver, so a row here puts a back end
//! into every campaign and every step of the gate.
//!
//! Each table begins with the code that runs on any CPU. It ends with `Solver::new()`, which
//! is what users run. That has a row even where it picks one of the others, since nothing
//! shows that it does.
//!
//! Keep a row on one line: around an older core, the lines with a constructor that it
//! lacks are left out.

use banrye_core::{bricks, pinball};

pub use banrye_runtime::protocol::DEFAULT;

/// One way for the core to solve a puzzle.
pub struct BackEnd<S> {
    /// Its name as an engine.
    pub name: &'static str,
    /// Makes a solver. `None` where this CPU cannot run it.
    pub start: fn() -> Option<S>,
}

/// The back ends for brick breaking.
pub const BRICKS: &[BackEnd<bricks::Solver>] = &[
    BackEnd { name: "core-portable", start: || Some(bricks::Solver::portable()) },
    BackEnd { name: "core-avx2", start: bricks::Solver::avx2 },
    BackEnd { name: DEFAULT, start: || Some(bricks::Solver::new()) },
];

/// The back ends for pinball.
pub const PINBALL: &[BackEnd<pinball::Solver>] =
    &[BackEnd { name: "core-portable", start: || Some(pinball::Solver::new()) }];

/// The rows that this CPU can run.
pub fn available<S>(
    table: &[BackEnd<S>],
) -> impl Iterator<Item = (&'static str, impl Fn() -> S + Copy + use<S>)> {
    let rows = table.iter().filter(|row| (row.start)().is_some());
    rows.map(|&BackEnd { name, start }| (name, move || start().expect("this CPU has just run it")))
}
