//! Makes cases for any [`Puzzle`], compares its solvers on them, and shrinks what fails.
//!
//! A solver under test is an [`Engine`], and `spec` is the one that plays by the plain rules. The
//! puzzles themselves are in `banrye-puzzles`. To solve them from Rust, use `banrye-core`.
//!
//! | File | Job |
//! |---|---|
//! | `puzzle/` | The traits that a puzzle implements |
//! | [`shrink`] | Makes a failing file of cases small |
//! | `generate/` | Makes cases |
//! | `oracle/` | Decides whether an engine got a case right |
//! | `run/` | Puts those together: campaigns, and the bodies of the fuzz targets |
//!
//! Each uses only those above it. Nothing here prints for the user, or starts a program.
//!
//! ```
//! use banrye_harness::{Panel, Scale, Scope, shape};
//! use banrye_puzzles::Bricks;
//! use banrye_search::Dice;
//!
//! let board = shape::mixed::<Bricks>(&mut Dice::seeded(1, 0), Scale::Small);
//! assert_eq!(Panel::<Bricks>::standard().failures(&[board], Scope::Everything), []);
//! ```

mod generate;
mod oracle;

mod puzzle;

mod run;
pub mod shrink;

pub use self::generate::budget::{
    CHEAP_WORK, DEFAULT_CASES, DEFAULT_FUZZ_TIME, TRIAL_CASES, trial_scale,
};
pub use self::generate::bulk::Source;
pub use self::generate::extremes::{every_size, extremes, spectrum, typical};
pub use self::generate::mutator::{MOST_BYTES, mutate};
pub use self::generate::pool::{Pool, variation};
pub use self::generate::sample::Sample;
pub use self::generate::trials::{Trials, like_the_judges};
pub use self::generate::{bold, extremes, marathon, mutator};

pub use self::oracle::optimum::Variants;
pub use self::oracle::relation::mirrored;
pub use self::oracle::watchdog::LostEngine;
pub use self::oracle::{Panel, ledger, misreading, play, regressions, watchdog};
pub use self::puzzle::breeding::{Breeding, GuidedBudget};
pub use self::puzzle::engine::{Engine, Engines, Role, RunningEngine, Solved};
pub use self::puzzle::features::{FEATURES, Profile};
pub use self::puzzle::hint::{Evidence, Hint, Hints, Trouble};
pub use self::puzzle::oracles::{
    Contradiction, Defect, Oracles, Proof, Relation, StepCheck, Studied, Study,
};
pub use self::puzzle::rules::{File, Rules, Standing};
pub use self::puzzle::scope::Scope;
pub use self::puzzle::shape::{MOST_CASES, Scale, Shape, Shapes};
pub use self::puzzle::shrinking::{Edit, Shrinking};
pub use self::puzzle::suite::{Batch, Digits, Suite};
pub use self::puzzle::{Puzzle, shape};
pub use self::run::campaign::{Campaign, VerifyPlan};
pub use self::run::guided::Guided;
pub use self::run::investigate::investigate;
pub use self::run::retrial::FailingFile;
pub use self::run::score::{PlantedFault, Strategy};
pub use self::run::targets::{
    CORE_ALONE, FAILURE_PREFIX, FINDING_PREFIX, INVESTIGATE, NO_POOL, PLANTED,
};
pub use self::run::verify::Feed;
pub use self::run::{replay, score, targets, verify};
pub use self::shrink::{Shrinker, edit};
pub use banrye_report::{Failure, Retrial};
pub use banrye_runtime::{STACK, guard};
