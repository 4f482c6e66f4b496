//! Builds someone's solution, tries it, and says what is wrong.
//!
//! `build` makes a runnable `program`. `search` feeds it files until a run shows a `symptom`,
//! `inquiry` shrinks that into a finding, `hint` names the likely mistake, and `summary` says what
//! was and was not tried.

mod build;
mod hint;
mod inquiry;
mod judge;
mod output;
mod program;
mod search;
mod summary;
mod symptom;

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use banrye_harness::generate::trials::Trials;
use banrye_harness::outcome::journal::Journal;
use banrye_harness::{Puzzle, Standing, shrink};
use inquiry::Inquiry;
use search::Search;
use symptom::Symptom;

use crate::error::Result;
use crate::process::unix::StrayReaper;

pub enum Solution<'s> {
    Source(&'s Path),
    /// Any command that reads standard input.
    Command(&'s [OsString]),
}

/// What to try a solution on.
pub struct Plan<P: Puzzle> {
    pub seed: u64,
    /// `None` leaves it to the language.
    pub time: Option<Duration>,
    pub corners: bool,
    /// The user's own input, which takes the place of all others.
    pub given: Option<Vec<P::Case>>,
}

/// Tries the solution, and gives the journal's report its verdict.
pub fn check<P: Puzzle>(
    solution: &Solution<'_>,
    plan: Plan<P>,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let (started, scratch) = (Instant::now(), crate::files::scratch()?);
    let _reaper = StrayReaper::start();
    journal.report.seed = Some(plan.seed);
    let program = match solution {
        Solution::Source(path) => build::from_source(path, scratch.path(), journal)?,
        Solution::Command(words) => build::from_command(words, scratch.path()),
    };
    journal.report.notes.extend(program.caveat.clone());

    let asked = if plan.corners { Standing::Corner } else { Standing::Judge };
    let standing =
        plan.given.as_deref().map_or(asked, |cases| shrink::standing::<P>(cases).max(asked));
    let deadline = plan.time.map_or(started + program.default_time, |time| Instant::now() + time);
    let trials = Trials { seed: plan.seed, standing, given: plan.given };
    let mut search = Search::<P>::new(&program, trials, deadline, journal.listener);
    while let Some(suspect) = search.next_suspect()? {
        let inquiry = Inquiry { program: &program, standing };
        let Some(mut finding) = inquiry.pursue::<P>(&suspect)? else {
            search.note_slowness(&suspect);
            continue;
        };
        // The answers can still be checked behind these two.
        match suspect.symptom {
            Symptom::Misformatted => search.overlook_format(&suspect),
            Symptom::Undefined { .. } => search.drop_sanitizer(),
            _ => {
                finding.notes.extend(hint::likely_mistake(&finding, &suspect.symptom, &search)?);
                // Undefined behaviour is the likeliest cause of anything else, and has a line number.
                let cause = search.sanitize(&suspect)?.map(|cause| inquiry.pursue::<P>(&cause));
                let findings = [Some(finding), cause.transpose()?.flatten()];
                findings.into_iter().flatten().for_each(|finding| journal.found(finding));
                break;
            }
        }
        journal.found(finding);
    }
    search.into_summary().conclude::<P>(&mut journal.report);
    Ok(())
}
