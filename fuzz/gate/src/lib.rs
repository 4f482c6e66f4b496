//! Everything in banrye that starts another program. It returns outcomes, reports progress through
//! a [`Journal`](banrye_harness::outcome::journal::Journal), and never prints.
//!
//! | Module | Job |
//! |---|---|
//! | [`solution`] | Builds someone's solution, tries it, and says what is wrong |
//! | [`gate`] | Builds two versions of the source, and says whether the newer may merge |
//! | [`coverage`] | Counts how often each line of the core runs |
//! | [`faults`] | Plants faults in a copy of the core, and counts those that are caught |
//! | [`libfuzzer`] | Builds and drives the fuzz targets, and shrinks their crashes |
//! | [`probe`] | Runs engines in another process, and shrinks their deaths |
//! | [`store`] | Writes the `--out` folder, which several processes may share |
//! | [`process`] | Runs one child under limits, for all of those |
//!
//! ```
//! use std::process::Command;
//!
//! let run = banrye_runner::process::run(Command::new(env!("CARGO")).arg("--version"))?;
//! assert!(run.succeeded() && run.stdout_text().starts_with("cargo"));
//! # Ok::<(), banrye_runner::Error>(())
//! ```

pub mod coverage;

pub mod faults;

pub mod libfuzzer;
pub mod probe;

mod source;
mod steps;

pub use self::libfuzzer::{FuzzPlan, Merged, Planted};
pub use self::source::checkout::Checkout;
pub use self::steps::{Allowance, GatePlan, gate, replay_checked, replay_costs};
