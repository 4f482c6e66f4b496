//! Runs engines in another process, where they may die. That process is a *probe*: the
//! `banrye-probe` program, or `banrye probe`.
//!
//! | File | Job |
//! |---|---|
//! | `launch` | Starts a probe on some files, and reads what it prints |
//! | `death` | Says how it died, from its exit status and log |
//! | `checks` | Checks its answers, and shrinks a failure or a death into a finding |
//! | `race` | Times one against another, and searches for where it falls furthest behind |
//! | `tracer` | Runs a build that reports its blocks and comparisons |
//! | `comparison` | Holds such a build to the base, and shrinks a difference |
//! | `slowest` | That search on one engine alone, for `banrye slowest` |
//! | `memory` | Measures its heap, and looks for leaks |

mod checks;
pub(crate) mod comparison;
pub(crate) mod death;
mod launch;
pub(crate) mod memory;
pub(crate) mod race;
mod slowest;
pub(crate) mod tracer;

pub(crate) use checks::{Checks, Expected};
pub use checks::{outlive_engines, shrink_death};
pub(crate) use launch::Probe;
pub use race::Lost;
pub use slowest::{WorstCase, slowest};
