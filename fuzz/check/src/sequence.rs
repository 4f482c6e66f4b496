//! The stages of a check, in order: build, search, follow up, and conclude.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_harness::{Puzzle, Rules, Standing, Trials, shrink};
use banrye_process::{clock, interrupt};
use banrye_report::{Journal, Result, files};

use crate::inquiry::{Conclusion, Inquiry};
use crate::program::PATIENCE;
use crate::search::SuspectSearch;
use crate::suspect::Suspect;
use crate::symptom::Symptom;
use crate::timing::{Overdue, TimedFile};
use crate::{GivenFile, build, follow_up, probes, refusal, timing};

/// What is checked.
pub enum Solution<'s> {
    /// A file, and the interpreter that the user wants for it if it is Python.
    Source(&'s Path, Option<&'s Path>),
    /// Any command that reads standard input.
    Command(&'s [OsString]),
}

/// What to try a solution on.
pub struct CheckPlan<P: Rules> {
    /// The same seed gives the same files in the same order.
    pub seed: u64,
    /// `None` leaves it to the language.
    pub time: Option<Duration>,
    /// Whether to try the cases whose answer the statement leaves open, too.
    pub corners: bool,
    /// The user's own inputs, which take the place of all others.
    pub given: Vec<GivenFile<P>>,
    /// For the compiler, after banrye's own.
    pub flags: Vec<String>,
    /// For 50 cases, in place of the judge's.
    pub time_limit: Option<Duration>,
    /// Where to save the timed file, if the solution is slow on it.
    pub out: PathBuf,
}

/// Tries the solution, and gives the journal's report its verdict.
pub fn check<P: Puzzle>(
    solution: &Solution<'_>,
    plan: CheckPlan<P>,
    journal: &mut Journal<'_>,
) -> Result<()> {
    let scratch = files::scratch()?;
    journal.report.seed = Some(plan.seed);
    let mut program = match *solution {
        Solution::Source(path, python) => {
            build::from_source(path, python, &plan.flags, scratch.path(), journal)?
        }
        Solution::Command(words) => build::from_command(words, scratch.path()),
    };
    journal.report.notes.extend(program.build.notes.iter().cloned());

    let given = plan.given;
    let asked = if plan.corners { Standing::Corner } else { Standing::Judge };
    let standings = given.iter().map(|file| shrink::standing::<P>(&file.input.cases));
    let (standing, is_given) = (standings.fold(asked, Standing::max), !given.is_empty());
    let trials = Trials::new(plan.seed, standing);
    let timed = TimedFile::all(given, plan.time_limit.unwrap_or(program.build.time_limit));

    let time = plan.time.unwrap_or(program.build.default_time);
    // Unless the user has set a bound, each timed file can run to its cut-off twice.
    let timing: Duration = timed.iter().map(|file| 2 * file.cut_off).sum();
    let overtime = time.max(PATIENCE);
    program.end = clock::now() + time + plan.time.map_or(overtime + timing, |_| overtime);
    let (program, searched) = (&program, (!is_given).then_some(&trials));
    let mut search =
        SuspectSearch::new(program, searched, &timed, (time, overtime), journal.listener);
    let tried = find(&mut search, &trials, journal)?;

    let ((record, timed_runs), report) = (search.finish(), &mut journal.report);
    let is_pass = report.findings.is_empty() && !interrupt::requested();
    if is_pass {
        record.describe_pass(program, is_given, report);
    }
    timing::describe(&timed, &timed_runs, program, &plan.out, report);
    if is_pass && !is_given && record.tally.cases() > 0 {
        probes::spaced_headers(program, &trials, report);
        if standing == Standing::Judge {
            probes::corners(program, &trials, report);
        }
    }
    match program.check_surroundings() {
        Err(error) if report.findings.is_empty() => return Err(error),
        Err(error) => report.could_not_run("the rest of the check", &error),
        Ok(()) => {}
    }
    record.conclude::<P>(standing, tried, report);
    if timing::is_close(&timed, &timed_runs) {
        report.headline += "; close to the time limit";
    }
    refusal::announce(&program.build.refusals, report);
    Ok(())
}

/// Pursues each suspect until one ends the search.
/// Returns the cases in the last that gave a finding.
fn find<P: Puzzle>(
    search: &mut SuspectSearch<'_, P>,
    trials: &Trials<P>,
    journal: &mut Journal<'_>,
) -> Result<usize> {
    let (program, standing, mut tried) = (search.program, trials.standing, 0);
    while let Some((number, mut suspect)) = search.next_suspect() {
        let timed = search.timed_file(number);
        if let Some(file) = timed.filter(|file| file.is_ordinary)
            && suspect.symptom == Symptom::Stuck
        {
            journal.status("It is out of time; running it again, and looking for the slowest case");
            match file.look_into(program, &suspect.run) {
                Overdue::Blamed(finding) => {
                    journal.found(finding);
                    return Ok(suspect.input.cases.len());
                }
                Overdue::Finished(run) => {
                    search.count(number, &file.given.input, &run);
                    let Some(other) = Suspect::of(suspect.input, suspect.mode, run) else {
                        continue;
                    };
                    suspect = other;
                }
                Overdue::Unproven => continue,
            }
        }
        let has_crashed_before = search.has_unconfirmed();
        let pursue = |journal: &Journal<'_>, suspect: &Suspect<P>| {
            Inquiry { program, standing, journal, has_crashed_before }.pursue(suspect)
        };
        let (mut finding, shown) = match pursue(journal, &suspect)? {
            Conclusion::Found(found) => *found,
            Conclusion::Slow => {
                search.note_slowness(number);
                continue;
            }
            Conclusion::Unconfirmed(failure) => {
                search.note_unconfirmed(number, failure);
                continue;
            }
        };
        tried = match suspect.symptom {
            Symptom::Wrong(case) if !suspect.run.is_complete => case + 1,
            _ => suspect.input.cases.len(),
        };
        if let Some(file) = timed.filter(|_| search.timed.len() > 1) {
            finding.notes.push(format!("It was found in {}.", file.given.name));
        }
        journal.found(finding);
        // After a wrong format or undefined behaviour, the search can go on to check the answers.
        match suspect.symptom {
            Symptom::Misformatted => search.overlook_format(number),
            Symptom::Undefined { .. } => search.drop_sanitizer(),
            _ => {
                let saved = journal.report.findings.last_mut().expect("one was just found");
                follow_up::explain(&mut saved.finding, &shown, search, trials);
                // Undefined behaviour is the likeliest cause of anything else, and
                // has a line number.
                if let Some(cause) = follow_up::undefined_behaviour(&suspect, search)
                    && let Conclusion::Found(found) = pursue(journal, &cause)?
                {
                    journal.found(found.0);
                }
                break;
            }
        }
    }
    Ok(tried)
}
