//! What the gate is asked to do, and how a step answers.

use std::path::PathBuf;
use std::time::Duration;

use banrye_puzzles::PuzzleName;
use banrye_report::{Result, Status};

/// What `banrye gate` compares, and how strictly.
pub struct GatePlan {
    /// A revision. The comparison is with its merge base with HEAD.
    pub base: String,
    /// The slowdown that fails, such as 0.05.
    pub threshold: f64,
    /// How long libFuzzer runs, over all its targets.
    pub fuzz_time: Duration,
    /// `None` takes it from the change.
    pub seed: Option<u64>,
    /// How long `verify` and the comparison in bulk each get, instead of their usual amounts.
    pub time: Option<Duration>,
    /// Whether to go on without the base's harness if that does not compile against the new core.
    pub accept_api_change: bool,
    /// Where builds are kept between runs.
    pub cache: Option<PathBuf>,
    /// The limits for the steps "worst cases" and "memory".
    pub allowance: Allowance,
}

/// What a change may cost on any one case.
pub struct Allowance {
    /// How many times slower than the base a case must be to fail.
    pub factor: f64,
    /// Whether the author means such a trade, of time or of memory.
    pub is_accepted: bool,
    /// The author's own inputs, which are timed too.
    pub inputs: Vec<(PuzzleName, String)>,
}

impl Allowance {
    /// The `factor`, unless the user gives one.
    pub const USUAL_FACTOR: f64 = 3.0;
}

/// The steps in order, by their names in a report. Those that can prove a change wrong come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, strum::EnumIter, strum::IntoStaticStr)]
pub enum GateStep {
    #[strum(to_string = "regression cases and verify")]
    Verify,
    #[strum(to_string = "the base's harness")]
    BaseHarness,
    #[strum(to_string = "checked build")]
    CheckedBuild,
    #[strum(to_string = "steered search")]
    Steered,
    #[strum(to_string = "base against candidate")]
    Bulk,
    #[strum(to_string = "the core's tests")]
    CoreTests,
    #[strum(to_string = "properties")]
    Properties,
    #[strum(to_string = "snapshots")]
    Snapshots,
    #[strum(to_string = "changed lines")]
    ChangedLines,
    #[strum(to_string = "libFuzzer")]
    LibFuzzer,
    #[strum(to_string = "worst cases")]
    WorstCases,
    #[strum(to_string = "memory")]
    Memory,
    #[strum(to_string = "speed")]
    Speed,
}

impl GateStep {
    /// Whether it goes by the clock, and so needs the machine to itself.
    pub fn is_timed(self) -> bool {
        self >= Self::LibFuzzer
    }
}

/// How a step went, and the words for its row.
pub type StepResult = Result<(Status, String)>;
