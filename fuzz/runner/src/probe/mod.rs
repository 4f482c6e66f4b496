//! Runs engines in another process, which may die: see `banrye-probe`.

mod checks;
mod death;
mod launch;
pub(crate) mod memory;
pub(crate) mod race;
mod slowest;

pub(crate) use checks::Checks;
pub use checks::{outlive_engines, shrink_death};
pub(crate) use launch::Probe;
pub use slowest::{Slowest, slowest};
