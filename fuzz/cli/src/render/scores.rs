//! The tables of `banrye score`.

use std::time::Duration;

use banrye_harness::outcome::words::number;
use banrye_harness::run::score::Column;
use banrye_runner::faults::{Catch, Score};

use super::outline::{Block, Table};

pub fn outline(faults: &[&str], columns: &[Column]) -> [Block; 3] {
    [
        summary(columns),
        Block::Heading("Median time to catch each fault".into()),
        details(faults, columns),
    ]
}

fn summary(columns: &[Column]) -> Block {
    let mut table = Table::new([
        "strategy",
        "faults",
        "caught on every seed",
        "on some seed",
        "median cases",
        "median ms",
    ]);
    for Column { name, results } in columns {
        let catches = || results.iter().flatten().flatten();
        table.push([
            name.to_string(),
            results.len().to_string(),
            results.iter().filter(|seeds| seeds.iter().all(Option::is_some)).count().to_string(),
            results.iter().filter(|seeds| seeds.iter().any(Option::is_some)).count().to_string(),
            median(catches().map(|catch| catch.cases)).map_or("-".into(), number),
            median(catches().map(|catch| catch.time)).map_or("-".into(), milliseconds),
        ]);
    }
    Block::Table(table)
}

fn details(faults: &[&str], columns: &[Column]) -> Block {
    let mut table = Table::new(
        ["fault (ms, and seeds if not all)"]
            .into_iter()
            .chain(columns.iter().map(|column| column.name)),
    );
    for (index, fault) in faults.iter().enumerate() {
        let cells = columns.iter().map(|Column { results, .. }| {
            let (seeds, caught) = (results[index].len(), results[index].iter().flatten().count());
            match median(results[index].iter().flatten().map(|catch| catch.time)) {
                None => "-".into(),
                Some(time) if caught == seeds => milliseconds(time),
                Some(time) => format!("{} ({caught}/{seeds})", milliseconds(time)),
            }
        });
        table.push([fault.to_string()].into_iter().chain(cells));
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

/// The tables for the faults in the real core: one row for each set, and one for each fault.
pub fn core_outline(scores: &[Score]) -> [Block; 3] {
    let set = |score: &Score| score.name.split('/').next().unwrap_or_default().to_owned();
    let mut sets = Table::new(["set", "faults", "verify: on every seed", "on some seed", "fuzz"]);
    for scores in scores.chunk_by(|a, b| set(a) == set(b)) {
        let count = |test: fn(&Score) -> bool| {
            scores.iter().filter(|score| test(score)).count().to_string()
        };
        sets.push([
            set(&scores[0]),
            scores.len().to_string(),
            count(|score| score.verify.iter().all(Option::is_some)),
            count(|score| score.verify.iter().any(Option::is_some)),
            if scores[0].fuzz.is_empty() {
                "-".into()
            } else {
                count(|score| score.fuzz.iter().any(Option::is_some))
            },
        ]);
    }
    let mut faults = Table::new(["fault", "verify, by seed", "fuzz"]);
    for score in scores {
        let cells = [&score.verify, &score.fuzz].map(|catches| {
            catches.iter().map(|catch| describe(catch.as_ref())).collect::<Vec<_>>().join(", ")
        });
        faults.push([score.name.clone()].into_iter().chain(cells));
    }
    [Block::Table(sets), Block::Heading("Seconds to a shrunk finding".into()), Block::Table(faults)]
}

fn describe(catch: Option<&Catch>) -> String {
    let Some(catch) = catch else { return "MISSED".into() };
    let flaws =
        [(catch.is_shrunk, " (not fully shrunk)"), (catch.is_wrong_answer, " (no wrong answer)")];
    let flaws: String =
        flaws.into_iter().filter(|(is_fine, _)| !is_fine).map(|(_, flaw)| flaw).collect();
    format!("{:.1}{flaws}", catch.time.as_secs_f64())
}
