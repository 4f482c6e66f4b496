//! Says whether the working tree may merge.
//!
//! `sequence` builds both sides of the `change`, and runs each `step` on the `cases`.
//!
//! | File | Job |
//! |---|---|
//! | `checked` | The candidate under ASan and overflow checks |
//! | `steered` | Base against candidate on cases that are bred to reach the change |
//! | `bulk` | Base against candidate on many full-size cases |
//! | `suites`, `snapshots` | The tests that the gate runs |
//! | `lines` | How often each changed line runs |
//! | `costs` | Worst cases and memory, on the `plain` builds |
//! | `speed`, `statistics` | Whole workloads against the clock |
//! | `back_ends` | Which back end is held to which |
//! | `review`, `unsafety` | What a person should read |
//! | `verdict` | Sums up |
//! | `replay` | Shows a finding again in the build that it needs |

mod back_ends;
mod bulk;
pub mod cases;
pub mod change;
mod checked;
mod costs;
mod lines;
mod plain;
mod replay;
mod review;
mod sequence;
mod snapshots;
mod speed;
mod statistics;
pub mod steered;
mod step;
mod suites;
#[cfg(all(test, unix))]
mod tests;
mod unsafety;
mod verdict;

use banrye_puzzles::PuzzleName;
use banrye_report::{Journal, Result, files};

use self::change::Change;
use self::sequence::Gate;
use crate::Checkout;
use crate::source::stage::Stage;

pub use replay::{replay_checked, replay_costs};
pub use step::{Allowance, GatePlan};

/// Runs every step, and gives the journal's report its verdict.
pub fn gate(checkout: &Checkout, plan: &GatePlan, journal: &mut Journal<'_>) -> Result<()> {
    let change @ Change { commit, base, candidate } = &Change::since(checkout, &plan.base)?;
    journal.report.budget = format!("--base {commit:.12}");
    let seed = plan.seed.unwrap_or_else(|| change::seed(base, candidate));
    (journal.report.seed, journal.report.changes) = (Some(seed), change::lines(base, candidate));
    journal.report.note(format!("The base is commit {commit:.12}."));
    let stage = &Stage::open(checkout, plan.cache.as_deref(), journal.listener)?;

    let kept = files::scratch()?;
    let puzzles = change::puzzles(base, candidate);
    for puzzle in PuzzleName::ALL.into_iter().filter(|puzzle| !puzzles.contains(puzzle)) {
        journal
            .report
            .note(format!("The change cannot reach {}, so only the tests run it.", puzzle.name()));
    }
    let cases = &cases::Cases { puzzles, seed, kept: kept.path().into() };

    let mut gate =
        Gate { plan, change, cases, stage, journal, is_wrong: false, accepted: Vec::new() };
    gate.run();
    review::list(base, candidate, &mut gate.journal.report);
    verdict::conclude(&unsafety::places(base, candidate), &gate.accepted, &mut gate.journal.report);
    Ok(())
}
