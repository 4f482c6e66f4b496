//! Every puzzle's campaign, on another thread, so that this one can notice a death or a hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_report::{Finding, Journal, Point, Result, counted};

use super::campaign::Round;
use crate::{Campaign, DEFAULT_CASES, Guided, LostEngine, Panel, Puzzle, VerifyPlan, watchdog};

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

/// One puzzle's campaign, or its guided search.
pub struct Feed {
    /// About how many cases it will run.
    expected: u64,
    news: Box<dyn Iterator<Item = News> + Send>,
    /// The part of a default run that it has done, and the part that one case is.
    done: f64,
    pace: f64,
}

/// Runs the feeds side by side until it is done or `stop` is set, and gives the report its verdict.
///
/// An engine's death or hang costs a thread, and so ends the run.
/// `shrink` must use another process. Returns each puzzle's name, and its hardest cases.
pub fn run(
    mut feeds: Vec<Feed>,
    plan: VerifyPlan,
    stop: &AtomicBool,
    journal: &mut Journal<'_>,
    shrink: impl FnOnce(LostEngine) -> Finding,
) -> Result<Vec<(&'static str, Hardest)>> {
    let expected: f64 = feeds.iter().map(|feed| feed.expected as f64).sum();
    let work = move |sender: Sender<News>| {
        // The turns go by cases and not by the clock, so that a seed gives the same findings.
        while let Some(next) =
            (0..feeds.len()).min_by(|&a, &b| feeds[a].done.total_cmp(&feeds[b].done))
        {
            let Some(news) = feeds[next].news.next() else {
                feeds.remove(next);
                continue;
            };
            feeds[next].done += feeds[next].pace * news.round.tally.drawn() as f64;
            if sender.send(news).is_err() {
                return;
            }
        }
    };
    let (started, mut stopped_at) = (Instant::now(), None);
    let (mut latest, mut kept) = (String::new(), Vec::new());
    let lost = watchdog::follow(work, |news| {
        if let Some(News { puzzle, round, point, hardest }) = news {
            kept.extend(hardest.map(|input| (puzzle, input)));
            journal.report.puzzles.entry(puzzle.into()).or_default().add(round.tally);
            round.findings.into_iter().for_each(|finding| journal.found(finding));
            if let Some(point) = point {
                let now = Point { seconds: started.elapsed().as_secs_f64(), ..point };
                latest = format!("; {}", journal.report.observe(&format!("guided {puzzle}"), now));
            }
        }
        let (cases, findings) = (journal.report.cases(), journal.report.findings.len());
        let fraction = plan.deadline.map_or(cases as f64 / expected, |deadline| {
            started.elapsed().div_duration_f64(deadline - started)
        });
        journal.progress(
            fraction,
            format!("{}, {}{latest}", counted(cases, "case"), counted(findings, "finding")),
        );
        !stop.load(Ordering::Relaxed)
            || stopped_at.get_or_insert_with(Instant::now).elapsed() < GRACE
    })?;
    if let Some(lost) = lost {
        journal.found(shrink(lost));
        journal.report.note("The run ended there, since it had lost a thread.");
    }
    journal.report.conclude_answers();
    Ok(kept)
}

impl Feed {
    /// A puzzle's two feeds.
    pub fn both<P: Puzzle>(plan: VerifyPlan, stop: &'static AtomicBool) -> [Self; 2] {
        let campaign = Campaign::new(Panel::<P>::standard(), plan, stop);
        let mut guided = Guided::new(Panel::<P>::standard(), plan, stop);
        guided.bugs = campaign.bugs.clone();
        let expected = [campaign.expected_cases(), guided.expected_cases()];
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
        let guided = Self::new(std::iter::from_fn(next), P::GUIDED.cases, expected[1]);
        [Self::new(campaign.map(news), DEFAULT_CASES, expected[0]), guided]
    }

    fn new(
        news: impl Iterator<Item = News> + Send + 'static,
        default_cases: u64,
        expected: u64,
    ) -> Self {
        Self { news: Box::new(news), expected, done: 0.0, pace: 1.0 / default_cases.max(1) as f64 }
    }
}
