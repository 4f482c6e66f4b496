//! Joins the shards of one campaign into one report.

use super::journal::{Journal, Listener};
use super::report::{Report, Saved};
use crate::generate::suite::Shard;

/// Why some reports do not belong together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

/// Takes each report with the name of its folder. The listener hears of each finding that is kept.
pub fn merge(mut parts: Vec<(String, Report)>, listener: Listener<'_>) -> Result<Report, Mismatch> {
    let is_whole =
        matches!(&parts[..], [(_, only)] if only.shard.is_none_or(|shard| shard == Shard::WHOLE));
    if !is_whole {
        check_shards(&parts)?;
    }
    parts.sort_by_key(|(_, report)| report.shard.map(|shard| shard.index));
    let mut findings: Vec<Saved> =
        parts.iter_mut().flat_map(|(_, report)| std::mem::take(&mut report.findings)).collect();
    // Of one bug's findings, the first is kept, so the smallest goes first.
    findings.sort_by_key(|saved| saved.finding.input.len());

    let (_, mut merged) = parts.remove(0);
    for (_, report) in parts {
        for (puzzle, tally) in report.puzzles {
            merged.puzzles.entry(puzzle).or_default().add(tally);
        }
        merged.seconds = merged.seconds.max(report.seconds);
        merged.interrupted |= report.interrupted;
        merged.notes.extend(report.notes);
        merged.notes.dedup();
    }
    let mut journal = Journal { report: merged, listener };
    if is_whole {
        findings.into_iter().for_each(|saved| journal.keep(saved));
    } else {
        findings.into_iter().for_each(|saved| journal.found(saved.finding));
        journal.report.shard = Some(Shard::WHOLE);
        journal.report.conclude_answers();
    }
    Ok(journal.report)
}

/// Refuses anything but each shard of one campaign exactly once.
fn check_shards(parts: &[(String, Report)]) -> Result<(), Mismatch> {
    let campaign = |report: &Report| {
        let (seed, count) = (report.seed.unwrap_or(0), report.shard.map_or(1, |shard| shard.count));
        format!("seed {seed}, {} in {count} shards, banrye {}", report.budget, report.version)
    };
    let (first, that) = (&parts[0].0, campaign(&parts[0].1));
    let mut shards = Vec::new();
    for (folder, report) in parts {
        let shard = report.shard.ok_or_else(|| {
            Mismatch(format!("{folder} is from `{}`, which has no shards", report.command))
        })?;
        let this = campaign(report);
        if this != that {
            return Err(Mismatch(format!(
                "mixed campaigns: {folder} has {this}, but {first} has {that}"
            )));
        }
        if shards.contains(&shard) {
            return Err(Mismatch(format!(
                "shard {shard} is given twice, the second time in {folder}"
            )));
        }
        shards.push(shard);
    }
    let count = shards[0].count;
    match (1..=count).map(|index| Shard { index, count }).find(|shard| !shards.contains(shard)) {
        Some(missing) => Err(Mismatch(format!(
            "shard {missing} is missing: only {} of {count} were given",
            shards.len()
        ))),
        None => Ok(()),
    }
}
