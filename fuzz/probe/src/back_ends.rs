//! The core's back ends. No other file of the harness makes a solver, so a row here puts a back end
//! into every campaign and every step of the gate.
//!
//! Each table begins with the code that runs on any CPU. It ends with `Solver::new()`, which is what
//! users run. That has a row even where it picks one of the others, since nothing shows that it does.
//!
//! Keep a row on one line: around an older core, the lines with a constructor that it lacks are left out.

use banrye_core::{bricks, pinball};

/// Stands for the last row of any table.
pub const DEFAULT: &str = "core";

/// A name, and a way to make a solver. That gives `None` where this CPU cannot run it.
pub type BackEnd<S> = (&'static str, fn() -> Option<S>);

/// The back ends for brick breaking.
pub const BRICKS: &[BackEnd<bricks::Solver>] = &[
    ("core-portable", || Some(bricks::Solver::portable())),
    ("core-avx2", bricks::Solver::avx2),
    (DEFAULT, || Some(bricks::Solver::new())),
];

/// The back ends for pinball.
pub const PINBALL: &[BackEnd<pinball::Solver>] =
    &[("core-portable", || Some(pinball::Solver::new()))];

/// The rows that this CPU can run.
pub fn available<S>(
    table: &[BackEnd<S>],
) -> impl Iterator<Item = (&'static str, impl Fn() -> S + Copy + use<S>)> {
    let rows = table.iter().filter(|(_, start)| start().is_some());
    rows.map(|&(name, start)| (name, move || start().expect("this CPU has just run it")))
}
