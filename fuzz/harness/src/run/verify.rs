//! Every puzzle's campaign, on another thread, so that this one can notice a hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::campaign::{Campaign, Plan, Round};
use super::watchdog;
use crate::oracle::Panel;
use crate::outcome::journal::Journal;
use crate::outcome::words::counted;
use crate::puzzles::PuzzleName;
use crate::{Puzzle, with_puzzle};

/// The slowest honest case, a full-size snake on `spec`, takes a few seconds.
const HANG: Duration = Duration::from_secs(45);
/// How long a request to stop waits for the cases under way.
const GRACE: Duration = Duration::from_secs(5);

type Rounds = Box<dyn Iterator<Item = (&'static str, Round)> + Send>;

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
    journal.report.conclude_comparisons();
    Ok(())
}

/// Runs the campaigns in turns. `None` marks the end. Also returns how many cases to expect.
fn start(plan: Plan, stop: &'static AtomicBool) -> (Receiver<Option<(&'static str, Round)>>, u64) {
    let mut expected: u64 = 0;
    let mut campaigns: Vec<Rounds> = Vec::new();
    for name in PuzzleName::ALL {
        with_puzzle!(name, P => {
            let campaign = Campaign::new(Panel::<P>::standard(), plan, stop);
            expected = expected.saturating_add(campaign.expected_cases());
            campaigns.push(Box::new(campaign.map(|round| (P::NAME, round))));
        });
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while !campaigns.is_empty() {
            campaigns.retain_mut(|campaign| {
                campaign.next().is_some_and(|round| sender.send(Some(round)).is_ok())
            });
        }
        _ = sender.send(None);
    });
    (receiver, expected)
}
