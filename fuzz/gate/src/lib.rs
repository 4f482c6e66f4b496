//! Builds banrye's own source, fuzzes it, and compares two revisions of the core. [`gate`] says
//! whether the working tree may merge.
//!
//! Progress goes to a [`Journal`](banrye_report::Journal) or its listener, and nothing here prints.
//!
//! | File | Job |
//! |---|---|
//! | `steps/` | The gate's steps, and its verdict |
//! | `examples/` | The same gate for anyone's crate |
//! | `source/` | Finds the [`Checkout`], and builds any revision of it |
//! | [`engines`] | Runs this program's own engines in another process, where they may die |
//! | [`slowest`] | Searches for each back end's worst case |
//! | [`libfuzzer`] | Builds and drives the fuzz targets, and shrinks their crashes |
//! | [`coverage`] | Counts how often each line of the core runs |
//! | [`faults`] | Plants faults in a copy of the core, and counts those that are caught |

pub mod coverage;

mod examples;
pub mod faults;

pub mod engines;
pub mod libfuzzer;

pub mod slowest;
mod source;
mod steps;

pub use self::examples::{Repository, Selection, gate_examples, replay_example};
pub use self::libfuzzer::{FuzzPlan, Merged, Planted};
pub use self::source::checkout::Checkout;

pub use self::steps::{Allowance, GatePlan, ReplayPlan, gate, replay_elsewhere};
