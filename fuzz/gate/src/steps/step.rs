//! What the gate is asked to do, and how a step answers.

use std::path::PathBuf;
use std::time::Duration;

use banrye_puzzles::PuzzleName;
use banrye_report::{Result, Status};

/// What `banrye gate` compares, and how strictly.
pub struct GatePlan {
    /// A revision. The comparison is with its merge base with HEAD.
    pub base: String,

    /// How long libFuzzer runs, over all its targets. `None` leaves it out.
    pub fuzz_time: Option<Duration>,
    /// `None` takes it from the change.
    pub seed: Option<u64>,
    /// How long each search gets, instead of its usual amount.
    pub time: Option<Duration>,

    /// Where builds are kept between runs.
    pub cache: Option<PathBuf>,
    /// What the author means the change to do.
    pub allowance: Allowance,
}

/// What a change may cost, and what else its author vouches for.
pub struct Allowance {
    /// The slowdown on a workload that fails, such as 0.05.
    pub threshold: f64,
    /// How many times slower than the base a case must be to fail.
    pub factor: f64,
    /// Whether the author means such a trade, of time or of memory.
    pub is_accepted: bool,
    /// Whether the core's interface may change: the base's harness need not compile against it, and
    /// the reader may take other inputs.
    pub is_api_change: bool,
    /// Whether changed lines may go without running.
    pub is_unreached_accepted: bool,
    /// The author's own inputs, which every search starts from.
    pub inputs: Vec<(PuzzleName, String)>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            threshold: 0.05,
            factor: Self::USUAL_FACTOR,
            is_accepted: false,
            is_api_change: false,
            is_unreached_accepted: false,
            inputs: Vec::new(),
        }
    }
}

impl Allowance {
    /// The `factor`, unless the user gives one.
    pub const USUAL_FACTOR: f64 = 3.0;
}

/// The steps in order, by their names in a report. Those that can prove a change wrong come first.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter, strum::Display)]
pub enum GateStep {
    /// Only examples have this one, and only the core has those that are not in [`Self::OF_EXAMPLES`].
    #[strum(to_string = "both sides of the example")]
    Example,
    #[strum(to_string = "regression cases and verify")]
    Verify,
    #[strum(to_string = "the base's harness")]
    BaseHarness,
    #[strum(to_string = "steered search")]
    Steered,
    #[strum(to_string = "checked build")]
    CheckedBuild,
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
    /// Those that search for a case on which the change fails.
    pub const SEARCHES: [Self; 4] =
        [Self::Steered, Self::CheckedBuild, Self::WorstCases, Self::Memory];

    pub const OF_EXAMPLES: [Self; 7] = [
        Self::Example,
        Self::Steered,
        Self::CheckedBuild,
        Self::ChangedLines,
        Self::WorstCases,
        Self::Memory,
        Self::Speed,
    ];
}

/// How a step went, and the words for its row.
pub type StepResult = Result<(Status, String)>;
