//! Runs engines in another process, which may die: see `banrye-probe`.

mod checks;
pub(crate) mod death;
mod launch;
pub(crate) mod memory;
pub(crate) mod race;
mod slowest;

pub(crate) use checks::{Checks, Expected};
pub use checks::{outlive_engines, shrink_death};
pub(crate) use launch::Probe;
pub use race::Lost;
pub use slowest::{WorstCase, slowest};
