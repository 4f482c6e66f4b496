//! The tables of `banrye score`, for faults in plain solvers and in the real core alike.

use std::time::Duration;

use crate::{Block, TextTable, number};

/// How each strategy did on one fault.
pub struct ScoreRow {
    /// Its set comes first, if it has one, as in `known/bricks-sixteen-waves`.
    pub fault: String,

    /// In the order of the table's strategies. `None` is a miss.
    pub results: Catches,
}

/// For each strategy, the result on each seed.
pub type Catches = Vec<Vec<Option<Catch>>>;

/// What it took to catch a fault.
pub struct Catch {
    /// From the start of the trial.
    pub time: Duration,
    /// How many were tried, where the strategy counts them.
    pub cases: Option<u64>,
    /// What its finding leaves to be desired.
    pub flaw: Option<&'static str>,
}

/// A table that sums up each strategy, and one with a row for each fault.
pub fn outline(strategies: &[&str], rows: &[ScoreRow]) -> [Block; 3] {
    let heading = Block::Heading("Median time to catch each fault".into());
    [summary(strategies, rows), heading, details(strategies, rows)]
}

fn summary(strategies: &[&str], rows: &[ScoreRow]) -> Block {
    let head =
        ["strategy", "faults", "caught on every seed", "on some seed", "median cases", "median ms"];
    let mut table = TextTable::new(head);
    let set = |row: &ScoreRow| row.fault.split_once('/').map(|(set, _)| format!(" on {set}"));
    for rows in rows.chunk_by(|a, b| set(a) == set(b)) {
        for (column, strategy) in strategies.iter().enumerate() {
            let results = || rows.iter().map(|row| &row.results[column]);
            let catches = || results().flatten().flatten();
            table.push([
                format!("{strategy}{}", set(&rows[0]).unwrap_or_default()),
                rows.len().to_string(),
                results().filter(|seeds| seeds.iter().all(Option::is_some)).count().to_string(),
                results().filter(|seeds| seeds.iter().any(Option::is_some)).count().to_string(),
                median(catches().filter_map(|catch| catch.cases)).map_or("-".into(), number),
                median(catches().map(|catch| catch.time)).map_or("-".into(), milliseconds),
            ]);
        }
    }
    Block::Table(table)
}

fn details(strategies: &[&str], rows: &[ScoreRow]) -> Block {
    let mut table =
        TextTable::new(["fault (ms, and seeds if not all)"].iter().chain(strategies).copied());
    let cell = |seeds: &Vec<Option<Catch>>| {
        let catches = || seeds.iter().flatten();
        let mut cell = median(catches().map(|catch| catch.time)).map_or("-".into(), milliseconds);
        if (1..seeds.len()).contains(&catches().count()) {
            cell += &format!(" ({}/{})", catches().count(), seeds.len());
        }
        cell.extend(catches().find_map(|catch| Some(format!(" ({})", catch.flaw?))));
        cell
    };
    for row in rows {
        table.push([row.fault.clone()].into_iter().chain(row.results.iter().map(cell)));
    }
    Block::Table(table)
}

fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.get(values.len() / 2).copied()
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1e3)
}
