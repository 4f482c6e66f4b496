//! Says whether the working tree may merge.
//!
//! `sequence` builds both versions of the source and runs the steps.
//! `review` lists what a person should read, and `verdict` sums up.

mod back_ends;
mod bulk;
mod cases;
mod change;
mod checked;
mod costs;
mod lines;
mod replay;
mod review;
mod sequence;
mod snapshots;
mod speed;
mod statistics;
mod step;
mod suites;
mod unsafety;
mod verdict;

use banrye_puzzles::PuzzleName;
use banrye_report::{Journal, Result, files};

use self::sequence::Gate;
use crate::Checkout;
use crate::source::stage::Stage;
use crate::source::tree::{self, Tree};

pub use replay::{replay_checked, replay_costs};
pub use step::{Allowance, GatePlan};

/// Runs every step, and gives the journal's report its verdict.
pub fn gate(checkout: &Checkout, plan: &GatePlan, journal: &mut Journal<'_>) -> Result<()> {
    let commit = tree::merge_base(checkout, &plan.base)?;
    let (base, candidate) = (Tree::at(checkout, &commit)?, Tree::working(checkout)?);
    journal.report.budget = format!("--base {commit:.12}");
    let seed = plan.seed.unwrap_or_else(|| change::seed(&base, &candidate));
    (journal.report.seed, journal.report.changes) = (Some(seed), change::lines(&base, &candidate));
    journal.report.note(format!("The base is commit {commit:.12}."));
    let stage = Stage::open(
        checkout,
        &plan.cache.clone().unwrap_or(checkout.target.join("gate")),
        journal.listener,
    )?;

    let kept = files::scratch()?;
    let puzzles = change::puzzles(&base, &candidate);
    for puzzle in PuzzleName::ALL.into_iter().filter(|puzzle| !puzzles.contains(puzzle)) {
        journal
            .report
            .note(format!("The change cannot reach {}, so only the tests run it.", puzzle.name()));
    }
    let cases = cases::Cases { puzzles, seed, kept: kept.path().into() };
    let (base, candidate, cases, stage) = (&base, &candidate, &cases, &stage);
    let (commit, taken, accepted) = (&*commit, Vec::new(), Vec::new());
    let mut gate = Gate { plan, commit, base, candidate, cases, stage, journal, taken, accepted };
    gate.run();
    review::list(base, candidate, &mut gate.journal.report);
    verdict::conclude(&unsafety::places(base, candidate), &gate.accepted, &mut gate.journal.report);
    Ok(())
}
