//! Says whether the working tree may merge.
//!
//! `sequence` runs each `step` on the `change`.
//!
//! | File | Job |
//! |---|---|
//! | `roster` | Announces each step, and enters its result |
//! | `reach` | What a change to the core can affect |
//! | `builds`, `probes` | Both sides, traced, plain and checked: of any program, and of the core |
//! | `searches`, `examination` | The steps that search those, for all subjects and for one |
//! | `sanitizers`, `costs` | Three of them: the checked build, worst cases and memory |
//! | `lines` | What the search did with each changed line |
//! | `suites`, `snapshots` | The tests that the gate runs |
//! | `speed`, `statistics` | Whole workloads against the clock |
//! | `review`, `unsafety` | What a person should read |
//! | `verdict` | Sums up |
//! | `replay` | Shows a finding again in the build that it needs |

pub mod builds;
pub mod change;
mod costs;
pub mod examination;
mod lines;
pub mod probes;
mod reach;
pub mod replay;
mod review;
pub mod roster;
mod sanitizers;
pub mod searches;
mod sequence;
mod snapshots;
mod speed;
mod statistics;
pub mod step;
mod suites;
#[cfg(all(test, unix))]
mod tests;
pub mod unsafety;
pub mod verdict;

use banrye_puzzles::PuzzleName;
use banrye_report::{Journal, Result, files};

use self::builds::Build;
use self::change::Change;
use self::examination::Setting;
use self::sequence::Gate;
use crate::Checkout;
use crate::source::stage::Stage;

pub use replay::{ReplayPlan, replay_elsewhere};
pub use step::{Allowance, GatePlan};

/// Runs every step, and gives the journal's report its verdict.
pub fn gate(checkout: &Checkout, plan: &GatePlan, journal: &mut Journal<'_>) -> Result<()> {
    let change @ Change { base, candidate, .. } = &Change::since(checkout, &plan.base)?;
    let seed = introduce(change, plan, journal);
    let stage = &Stage::open(checkout, plan.cache.as_deref(), "stage", journal.listener)?;

    let scratch = files::scratch()?;
    let puzzles = reach::puzzles(base, candidate);
    for puzzle in PuzzleName::ALL.into_iter().filter(|puzzle| !puzzles.contains(puzzle)) {
        journal
            .report
            .note(format!("The change cannot reach {}, so only the tests run it.", puzzle.name()));
    }
    let remarks =
        probes::beside(checkout, plan.cache.as_deref(), change, &Build::OF_CORE, |builds| {
            let setting = Setting::new(change, builds, &plan.allowance, seed, plan.time);
            Gate { plan, change, puzzles, scratch: scratch.path(), stage, setting }.run(journal)
        });
    review::list(base, candidate, &mut journal.report);
    verdict::conclude(&unsafety::places(change), &remarks, &mut journal.report);
    Ok(())
}

/// Enters the change in the report, and returns the seed.
pub fn introduce(change: &Change, plan: &GatePlan, journal: &mut Journal<'_>) -> u64 {
    let (report, seed) = (&mut journal.report, plan.seed.unwrap_or_else(|| change.seed()));
    (report.budget, report.seed, report.changes) =
        (format!("--base {:.12}", change.commit), Some(seed), change.lines(false));
    report.note(format!("The base is commit {:.12}.", change.commit));
    seed
}
