//! Every puzzle's campaign, on another thread, so that this one can notice a hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::campaign::{Campaign, Plan, Round};
use super::guided::Guided;
use super::watchdog;
use crate::generate::budget::DEFAULT_CASES;
use crate::oracle::Panel;
use crate::outcome::journal::Journal;
use crate::outcome::words::counted;
use crate::puzzles::PuzzleName;
use crate::{Puzzle, with_puzzle};

/// The slowest honest case, a full-size snake on `spec`, takes a few seconds.
const HANG: Duration = Duration::from_secs(45);
/// How long a request to stop waits for the cases under way.
const GRACE: Duration = Duration::from_secs(5);

/// A campaign or a guided search.
struct Source {
    puzzle: &'static str,
    rounds: Box<dyn Iterator<Item = Round> + Send>,
    /// The part of a default run that it has done, and the part that one case is.
    done: f64,
    pace: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("the harness itself panicked")]
pub struct HarnessPanic;

/// Runs the plan until it is done or `stop` is set, and gives the report its verdict.
pub fn run(
    plan: Plan,
    stop: &'static AtomicBool,
    journal: &mut Journal<'_>,
) -> Result<(), HarnessPanic> {
    let (started, mut stopped_at) = (Instant::now(), None);
    let (rounds, expected) = start(plan, stop);
    loop {
        match rounds.recv_timeout(Duration::from_millis(200)) {
            Ok(Some((puzzle, round))) => {
                journal.report.puzzles.entry(puzzle.into()).or_default().add(round.tally);
                round.findings.into_iter().for_each(|finding| journal.found(finding));
            }
            Ok(None) => break,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(HarnessPanic),
        }
        if let Some(finding) = watchdog::stalled(HANG) {
            journal.found(finding);
            journal.report.note("The run ended at the hang, since a thread cannot be stopped.");
            break;
        }
        if stop.load(Ordering::Relaxed)
            && stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            break;
        }
        let (cases, findings) = (journal.report.cases(), journal.report.findings.len());
        let fraction = plan.deadline.map_or(cases as f64 / expected as f64, |deadline| {
            started.elapsed().div_duration_f64(deadline - started)
        });
        journal.progress(
            fraction,
            format!("{}, {}", counted(cases, "case"), counted(findings, "finding")),
        );
    }
    journal.report.conclude_answers();
    Ok(())
}

/// Runs all sources side by side. `None` marks the end. Also returns how many cases to expect.
fn start(plan: Plan, stop: &'static AtomicBool) -> (Receiver<Option<(&'static str, Round)>>, u64) {
    let (mut sources, mut expected) = (Vec::new(), 0_u64);
    for name in PuzzleName::ALL {
        with_puzzle!(name, P => {
            let campaign = Campaign::new(Panel::<P>::standard(), plan, stop);
            let mut guided = Guided::new(Panel::<P>::standard(), plan, stop);
            guided.bugs = campaign.bugs.clone();
            expected = expected.saturating_add(campaign.expected_cases()).saturating_add(guided.expected_cases());
            sources.push(Source::new(P::NAME, campaign, DEFAULT_CASES));
            sources.push(Source::new(P::NAME, guided, P::GUIDED.cases));
        });
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        // The turns go by cases and not by the clock, so that a seed gives the same findings.
        while let Some(next) =
            (0..sources.len()).min_by(|&a, &b| sources[a].done.total_cmp(&sources[b].done))
        {
            let source = &mut sources[next];
            match source.rounds.next() {
                Some(round) => {
                    source.done += source.pace * round.tally.drawn() as f64;
                    if sender.send(Some((source.puzzle, round))).is_err() {
                        return;
                    }
                }
                None => _ = sources.remove(next),
            }
        }
        _ = sender.send(None);
    });
    (receiver, expected)
}

impl Source {
    fn new(
        puzzle: &'static str,
        rounds: impl Iterator<Item = Round> + Send + 'static,
        default_cases: u64,
    ) -> Self {
        Self {
            puzzle,
            rounds: Box::new(rounds),
            done: 0.0,
            pace: 1.0 / default_cases.max(1) as f64,
        }
    }
}
