//! What the gate is asked to do, and how a step answers.

use std::path::PathBuf;
use std::time::Duration;

use banrye_harness::outcome::report::Status;

use crate::error::Result;

pub struct Plan {
    /// A revision. The comparison is with its merge base with HEAD.
    pub base: String,
    /// The slowdown that fails, such as 0.05.
    pub threshold: f64,
    pub fuzz_time: Duration,
    /// `None` takes it from the change.
    pub seed: Option<u64>,
    /// How long `verify` and the comparison in bulk each get, instead of their usual amounts.
    pub time: Option<Duration>,
    pub accept_api_change: bool,
    /// Where builds are kept between runs.
    pub cache: Option<PathBuf>,
}

/// How a step went, and the words for its row.
pub type Outcome = Result<(Status, String)>;
