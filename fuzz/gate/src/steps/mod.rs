//! Says whether the working tree may merge.
//!
//! `sequence` runs each `step` on the `change`.
//!
//! | File | Job |
//! |---|---|
//! | `builds` | The probes of both sides: traced, plain and checked |
//! | `searches`, `examination` | The steps that search those, for all subjects and for one |
//! | `costs` | Two of them: worst cases and memory |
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
mod replay;
mod review;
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
mod verdict;

use banrye_puzzles::PuzzleName;
use banrye_report::{Journal, Result, files};

use strum::VariantArray;

use self::builds::{Build, Builds};
use self::change::Change;
use self::examination::Setting;
use self::sequence::Gate;
use crate::Checkout;
use crate::source::stage::Stage;

pub use replay::{replay_against, replay_checked};
pub use step::{Allowance, GatePlan};

/// Runs every step, and gives the journal's report its verdict.
pub fn gate(checkout: &Checkout, plan: &GatePlan, journal: &mut Journal<'_>) -> Result<()> {
    let change @ Change { commit, base, candidate } = &Change::since(checkout, &plan.base)?;
    journal.report.budget = format!("--base {commit:.12}");
    let seed = plan.seed.unwrap_or_else(|| change::seed(base, candidate));
    (journal.report.seed, journal.report.changes) = (Some(seed), change::lines(base, candidate));
    journal.report.note(format!("The base is commit {commit:.12}."));
    let stage = &Stage::open(checkout, plan.cache.as_deref(), "stage", journal.listener)?;

    let kept = files::scratch()?;
    let puzzles = change::puzzles(base, candidate);
    for puzzle in PuzzleName::ALL.into_iter().filter(|puzzle| !puzzles.contains(puzzle)) {
        journal
            .report
            .note(format!("The change cannot reach {}, so only the tests run it.", puzzle.name()));
    }
    let remarks =
        Builds::beside(checkout, plan.cache.as_deref(), change, Build::VARIANTS, |builds| {
            let (allowance, touches_unsafe) =
                (&plan.allowance, unsafety::is_touched(base, candidate));
            let setting =
                Setting { builds, commit, seed, time: plan.time, allowance, touches_unsafe };
            Gate {
                plan,
                change,
                puzzles,
                kept: kept.path(),
                stage,
                journal,
                setting,
                searches: None,
                is_wrong: false,
            }
            .run()
        });
    review::list(base, candidate, &mut journal.report);
    verdict::conclude(&unsafety::places(base, candidate), &remarks, &mut journal.report);
    Ok(())
}
