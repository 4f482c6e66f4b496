//! Builds someone's solution, tries it, and says what is wrong.
//!
//! `build` makes a runnable `program`. `search` feeds it one `input` after another until a run shows
//! a `symptom`. `inquiry` turns that `suspect` into a finding by `shrinking` it, and `follow_up` adds
//! its cause and a `hint`. `timing` sets one file against the judge's limits, and `record` says what
//! was and was not tried.

mod build;
mod follow_up;
mod hint;
mod input;
mod inquiry;
mod judge;
mod messages;
mod output;
mod program;
mod record;
mod search;
mod shrinking;
mod suspect;
mod symptom;
mod timing;

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use banrye_harness::generate::trials::Trials;
use banrye_harness::outcome::journal::Journal;
use banrye_harness::outcome::report::{Report, Status};
use banrye_harness::{Puzzle, Standing, shrink};
pub use input::Input;
use inquiry::Inquiry;
use program::{Mode, PATIENCE, Program};
use search::{Search, TIMED};
use symptom::Symptom;
use timing::TimedFile;

use crate::error::Result;
use crate::process::interrupt;

pub enum Solution<'s> {
    /// A file, and the interpreter that the user wants for it if it is Python.
    Source(&'s Path, Option<&'s Path>),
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
    pub given: Option<Input<P>>,
}

/// Tries the solution, and gives the journal's report its verdict.
pub fn check<P: Puzzle>(
    solution: &Solution<'_>,
    plan: Plan<P>,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let (started, scratch) = (Instant::now(), crate::files::scratch()?);
    journal.report.seed = Some(plan.seed);
    let program = match *solution {
        Solution::Source(path, python) => {
            build::from_source(path, python, scratch.path(), journal)?
        }
        Solution::Command(words) => build::from_command(words, scratch.path()),
    };
    journal.report.notes.extend(program.build.notes.iter().cloned());

    let (asked, is_given) =
        (if plan.corners { Standing::Corner } else { Standing::Judge }, plan.given.is_some());
    let standing =
        plan.given.as_ref().map_or(asked, |given| shrink::standing::<P>(&given.cases).max(asked));
    let (trials, timed) = (Trials::new(plan.seed, standing), TimedFile::new(plan.given, &program));
    let deadline =
        plan.time.map_or(started + program.build.default_time, |time| Instant::now() + time);
    let mut search =
        Search::new(&program, (!is_given).then_some(&trials), &timed, deadline, journal.listener);
    let tried = find(&mut search, &trials, &timed, journal)?;

    let ((record, timed_run), report) = (search.finish(), &mut journal.report);
    let is_pass = report.findings.is_empty() && !interrupt::requested();
    if is_pass {
        record.describe_pass(&program, is_given, report);
    }
    // A run that crashed or hung says nothing of the time that all its cases take.
    let is_timed = |run: &program::Run| {
        run.is_right() || run.symptom == Some(Symptom::Stuck) && !timed.input.is_small()
    };
    if let Some(run) = timed_run.filter(is_timed) {
        timed.describe(&program, &run, report);
    }
    if is_pass && !is_given && standing == Standing::Judge {
        try_corners(&program, &trials, report)?;
    }
    record.conclude::<P>(standing, tried, report);
    Ok(())
}

/// Pursues each suspect until one ends the search. Returns the cases in the last that gave a finding.
fn find<P: Puzzle>(
    search: &mut Search<'_, P>,
    trials: &Trials<P>,
    timed: &TimedFile<P>,
    journal: &mut Journal<'_>,
) -> Result<usize> {
    let (program, mut tried) = (search.program, 0);
    while let Some((number, suspect)) = search.next_suspect()? {
        let is_overdue = number == TIMED && suspect.symptom == Symptom::Stuck;
        if is_overdue {
            journal.status("It is out of time; looking for the slowest case");
            if let Some(finding) = timed.finding(program, &suspect.run)? {
                journal.found(finding);
                return Ok(suspect.input.cases.len());
            } else if timed.is_ordinary {
                continue;
            }
        }
        let inquiry = Inquiry { program, standing: trials.standing };
        let Some((finding, shown)) = inquiry.pursue(&suspect)? else {
            if number != TIMED {
                search.note_slowness(number);
            }
            continue;
        };
        tried = suspect.input.cases.len();
        journal.found(finding);
        // The answers can still be checked behind these two.
        match suspect.symptom {
            Symptom::Misformatted => search.overlook_format(number),
            Symptom::Undefined { .. } => search.drop_sanitizer(),
            _ => {
                let saved = journal.report.findings.last_mut().expect("one was just found");
                follow_up::explain(&mut saved.finding, &shown, search, trials)?;
                // Undefined behaviour is the likeliest cause of anything else, and has a line number.
                if let Some(cause) = follow_up::undefined_behaviour(&suspect, search)? {
                    inquiry.pursue(&cause)?.into_iter().for_each(|(cause, _)| journal.found(cause));
                }
                break;
            }
        }
    }
    Ok(tried)
}

/// The judge may never give these, so a failure here is only a note.
fn try_corners<P: Puzzle>(
    program: &Program,
    trials: &Trials<P>,
    report: &mut Report,
) -> Result<()> {
    let input = Input::<P>::new(trials.corners(), false);
    let run = program.run(Mode::Plain, &input, PATIENCE)?;
    let (status, detail) = match &run.symptom {
        _ if run.is_right() => {
            (Status::Passed, format!("{} cases with {}", input.cases.len(), P::CORNER))
        }
        None => (Status::CouldNotRun, "interrupted".into()),
        Some(Symptom::Stuck) => {
            (Status::Review, format!("it does not finish a file of cases with {}", P::CORNER))
        }
        Some(_) => (Status::Review, format!("it fails on a case with {}", P::CORNER)),
    };
    if status == Status::Review {
        report.note(format!("The statement leaves open a case with {}, and the judge may never give one. --corners shows the failure.", P::CORNER));
    }
    report.step("open corner", status, detail);
    Ok(())
}
