//! How far a search has come, and whether it is still getting anywhere.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{counted, number};

/// One fuzz target's run, or one puzzle's guided search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchRecord {
    pub name: String,
    /// Where it ended.
    #[serde(flatten)]
    pub end: Point,
    /// The seconds from its last new edge or feature to its end.
    pub quiet_seconds: f64,
    /// Earlier points, further apart as time goes on.
    pub growth: Vec<Point>,
}

/// Where a search stands at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Since the search began.
    pub seconds: f64,
    /// The inputs tried so far.
    pub runs: u64,
    /// Branches of the code that were taken. Only libFuzzer sees them.
    pub edges: Option<u64>,
    /// The different features met, as libFuzzer or guided search counts them.
    pub features: u64,
    /// The inputs kept.
    pub corpus: u64,
}

impl SearchRecord {
    pub fn observe(&mut self, mut now: Point) {
        now.seconds = (now.seconds * 1000.0).round() / 1000.0;
        let is_new = now.features > self.end.features || now.edges > self.end.edges;
        self.quiet_seconds =
            if is_new { 0.0 } else { self.quiet_seconds + now.seconds - self.end.seconds };
        if now.features > 0
            && self.growth.last().is_none_or(|last| now.seconds > last.seconds * 1.04 + 0.2)
        {
            self.growth.push(now);
        }
        self.end = now;
    }

    /// Whether more time would help, in a sentence.
    pub fn outlook(&self) -> String {
        let Point { seconds, features, .. } = self.end;
        let earlier = self.growth.iter().rfind(|point| point.seconds <= seconds * 0.75);
        let Some(earlier) = earlier.filter(|_| seconds >= 2.0) else {
            return format!("{} ran too briefly to say whether more time would help.", self.name);
        };
        let gain = features.saturating_sub(earlier.features);
        let lately = format!(
            "its last quarter added {} ({:.1}%)",
            counted(gain, "feature"),
            100.0 * gain as f64 / features as f64
        );
        if self.quiet_seconds >= seconds / 4.0 {
            format!(
                "{} had stopped finding new things: nothing in its last {}. More time is unlikely to help.",
                self.name,
                span(self.quiet_seconds)
            )
        } else if gain * 100 < features {
            format!("{} was levelling off: {lately}. More time would add little.", self.name)
        } else {
            format!("{} was still finding new things: {lately}. More time would help.", self.name)
        }
    }
}

/// The line of progress that is shown while it runs.
impl fmt::Display for SearchRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { runs, edges, features, corpus, .. } = self.end;
        let edges = edges.map_or(String::new(), |edges| counted(edges, "edge") + ", ");
        let (runs, features) = (counted(runs, "run"), counted(features, "feature"));
        write!(
            f,
            "{}: {runs}, {edges}{features}, corpus {}, last new {} ago",
            self.name,
            number(corpus),
            span(self.quiet_seconds)
        )
    }
}

/// Whole seconds, such as `2m 5s`.
pub fn span(seconds: f64) -> String {
    humantime::format_duration(Duration::from_secs(seconds as u64)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_100_seconds(features: fn(u64) -> u64) -> SearchRecord {
        let mut search = SearchRecord { name: "it".into(), ..SearchRecord::default() };
        for second in 1..=100 {
            search.observe(Point {
                seconds: second as f64,
                runs: second,
                features: features(second),
                ..Point::default()
            });
        }
        search
    }

    #[test]
    fn the_outlook_follows_the_last_quarter() {
        let stopped = after_100_seconds(|second| second.min(30));
        assert_eq!(stopped.quiet_seconds, 70.0);
        assert!(
            stopped
                .outlook()
                .contains("had stopped finding new things: nothing in its last 1m 10s")
        );
        assert!(after_100_seconds(|second| 10_000 + second).outlook().contains("levelling off"));
        assert!(after_100_seconds(|second| second).outlook().contains("still finding new things"));
        assert!(
            SearchRecord { name: "it".into(), ..SearchRecord::default() }
                .outlook()
                .contains("too briefly")
        );
    }
}
