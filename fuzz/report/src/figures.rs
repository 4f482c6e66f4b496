//! The numbers by which one report is set beside another.

use crate::search::SearchRecord;
use crate::{Report, lines};

/// Merged runs of one search count as the sum of their runs, and the best of the rest.
pub fn figures(report: &Report) -> Vec<(String, u64)> {
    let mut figures = vec![("findings".to_owned(), report.findings.len() as u64)];
    figures.extend(
        report
            .puzzles
            .iter()
            .map(|(puzzle, tally)| (format!("{puzzle}: answers checked"), tally.answers())),
    );
    for SearchRecord { name, end, .. } in &report.searches {
        let search = name.split(" in ").next().unwrap_or(name);
        let counts =
            [("runs", Some(end.runs)), ("edges", end.edges), ("features", Some(end.features))];
        for (what, count) in counts.into_iter().filter_map(|(what, count)| Some((what, count?))) {
            let name = format!("{search}: {what}");
            match figures.iter_mut().find(|(other, _)| *other == name) {
                Some((_, total)) => {
                    *total = if what == "runs" { *total + count } else { count.max(*total) }
                }
                None => figures.push((name, count)),
            }
        }
    }
    figures.extend(
        (!report.lines.is_empty())
            .then(|| ("lines of the core that ran".into(), lines::total(&report.lines).0)),
    );
    figures
}
