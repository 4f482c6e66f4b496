//! Every puzzle's campaign, on another thread, so that this one can notice a death or a hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use banrye_core::text;

use super::campaign::{Campaign, Round, VerifyPlan};
use super::guided::Guided;
use crate::generate::budget::DEFAULT_CASES;
use crate::oracle::{Panel, watchdog};
use crate::outcome::finding::Finding;
use crate::outcome::journal::Journal;

use crate::outcome::search::Point;

use crate::outcome::words::counted;
use crate::puzzles::PuzzleName;
use crate::{Puzzle, with_puzzle};

/// How long a request to stop waits for the cases under way.
const GRACE: Duration = Duration::from_secs(5);

/// Writes the hardest cases of a guided search as an input. That is large, and seldom wanted.
pub type Hardest = Box<dyn FnOnce() -> String + Send>;

/// A round of one puzzle, and where its guided search stands if the round was one of those.
struct News {
    puzzle: &'static str,
    round: Round,
    point: Option<Point>,
    /// Once that search has ended.
    hardest: Option<Hardest>,
}

/// A campaign or a guided search.
struct Feed {
    news: Box<dyn Iterator<Item = News> + Send>,
    /// The part of a default run that it has done, and the part that one case is.
    done: f64,
    pace: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("the harness itself panicked")]
pub struct HarnessPanic;

/// Runs the plan until it is done or `stop` is set, and gives the report its verdict.
///
/// An engine's death or hang costs a thread, and so ends the run. `shrink` must use another process.
/// Returns each puzzle's name, and its hardest cases.
pub fn run(
    puzzles: &[PuzzleName],
    plan: VerifyPlan,
    stop: &'static AtomicBool,
    journal: &mut Journal<'_>,
    shrink: impl FnOnce(Finding) -> Finding,
) -> Result<Vec<(&'static str, Hardest)>, HarnessPanic> {
    let (started, mut stopped_at) = (Instant::now(), None);
    let (receiver, expected) = start(puzzles, plan, stop);
    let (mut latest, mut kept) = (String::new(), Vec::new());
    loop {
        match receiver.recv_timeout(Duration::from_millis(200)) {
            Ok(Some(News { puzzle, round, point, hardest })) => {
                kept.extend(hardest.map(|input| (puzzle, input)));
                journal.report.puzzles.entry(puzzle.into()).or_default().add(round.tally);
                round.findings.into_iter().for_each(|finding| journal.found(finding));
                if let Some(point) = point {
                    let now = Point { seconds: started.elapsed().as_secs_f64(), ..point };
                    latest =
                        format!("; {}", journal.report.observe(&format!("guided {puzzle}"), now));
                }
            }
            Ok(None) => break,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(HarnessPanic),
        }
        if let Some(finding) = watchdog::lost() {
            journal.found(shrink(finding));
            journal.report.note("The run ended there, since it had lost a thread.");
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
            format!("{}, {}{latest}", counted(cases, "case"), counted(findings, "finding")),
        );
    }
    journal.report.conclude_answers();
    Ok(kept)
}

/// Runs all feeds side by side. `None` marks the end. Also returns how many cases to expect.
fn start(
    puzzles: &[PuzzleName],
    plan: VerifyPlan,
    stop: &'static AtomicBool,
) -> (Receiver<Option<News>>, u64) {
    let (mut feeds, mut expected) = (Vec::new(), 0_u64);
    for &name in puzzles {
        let (its_feeds, cases) = with_puzzle!(name, P => Feed::both::<P>(plan, stop));
        feeds.extend(its_feeds);
        expected = expected.saturating_add(cases);
    }
    let (sender, receiver) = mpsc::channel();
    watchdog::spawn(move || {
        // The turns go by cases and not by the clock, so that a seed gives the same findings.
        while let Some(next) =
            (0..feeds.len()).min_by(|&a, &b| feeds[a].done.total_cmp(&feeds[b].done))
        {
            let feed = &mut feeds[next];
            match feed.news.next() {
                Some(news) => {
                    feed.done += feed.pace * news.round.tally.drawn() as f64;
                    if sender.send(Some(news)).is_err() {
                        return;
                    }
                }
                None => _ = feeds.remove(next),
            }
        }
        _ = sender.send(None);
    });
    (receiver, expected)
}

impl Feed {
    fn both<P: Puzzle>(plan: VerifyPlan, stop: &'static AtomicBool) -> ([Self; 2], u64) {
        let campaign = Campaign::new(Panel::<P>::standard(), plan, stop);
        let mut guided = Guided::new(Panel::<P>::standard(), plan, stop);
        guided.bugs = campaign.bugs.clone();
        let expected = campaign.expected_cases().saturating_add(guided.expected_cases());
        let news = |round: Round| News { puzzle: P::NAME, round, point: None, hardest: None };
        let mut guided = Some(guided);
        let next = move || match guided.as_mut()?.next() {
            Some(round) => Some(News { point: Some(guided.as_ref()?.point()), ..news(round) }),
            None => {
                let ended = guided.take()?;
                let hardest: Hardest = Box::new(move || text::write(&ended.hardest()));
                Some(News { hardest: Some(hardest), ..news(Round::default()) })
            }
        };
        let guided = Self::new(std::iter::from_fn(next), P::GUIDED.cases);
        ([Self::new(campaign.map(news), DEFAULT_CASES), guided], expected)
    }

    fn new(news: impl Iterator<Item = News> + Send + 'static, default_cases: u64) -> Self {
        Self { news: Box::new(news), done: 0.0, pace: 1.0 / default_cases.max(1) as f64 }
    }
}
