//! Builds and drives the fuzz targets.
//!
//! | File | Job |
//! |---|---|
//! | `build` | Builds them with cargo-fuzz |
//! | `worker` | One libFuzzer process |
//! | `campaign` | Runs a worker on each core, target by target |
//! | `triage` | Turns a crash into a shrunk finding |
//! | `corpus` | Seeds and merges the kept inputs |
//! | `planted` | Runs libFuzzer against one planted fault, for `banrye score` |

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
