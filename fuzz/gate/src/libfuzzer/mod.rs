//! Builds and drives the fuzz targets.
//!
//! `build` makes them, a `worker` is one libFuzzer process, and a `campaign` runs a worker on each
//! core. `triage` turns a crash into a shrunk finding, and `corpus` keeps the inputs.

mod build;
mod campaign;
mod corpus;
mod planted;
mod triage;
mod worker;

pub(crate) use build::{Fuzzers, version};
pub use campaign::{FuzzPlan, run};
pub use corpus::{Merged, merge};
pub use planted::Planted;
