//! Joins the shards of one `verify`, or any number of `fuzz` runs, into one report.

use crate::report::Step;
use crate::{Error, Journal, Listener, Report, ReportingCommand, Result, Shard, Verdict, counted};

/// Takes each report with the name of its folder. The listener hears of each finding that is kept.
pub fn merge(mut parts: Vec<(String, Report)>, listener: Listener<'_>) -> Result<Report> {
    let is_alone =
        matches!(&parts[..], [(_, only)] if only.shard.is_none_or(|shard| shard == Shard::WHOLE));
    if is_alone {
        let mut journal = Journal { report: parts.remove(0).1, listener };
        std::mem::take(&mut journal.report.findings)
            .into_iter()
            .for_each(|saved| journal.keep(saved));
        return Ok(journal.report);
    }
    let is_fuzz = parts.iter().all(|(_, report)| report.command == ReportingCommand::Fuzz);
    if is_fuzz {
        check_distinct(&parts)?
    } else {
        check_shards(&parts)?
    }
    check_commits(&parts)?;
    parts.sort_by_key(|(_, report)| report.shard.map(|shard| shard.index));

    let first = &parts[0].1;
    let mut merged = Report::new(first.command);
    (merged.seed, merged.budget, merged.version) =
        (first.seed, first.budget.clone(), first.version.clone());
    let is_short =
        |report: &Report| report.interrupted || is_fuzz && report.verdict == Verdict::Inconclusive;
    let cut_short: Vec<String> = parts
        .iter()
        .filter(|(_, report)| is_short(report))
        .map(|(folder, _)| folder.clone())
        .collect();
    let runs = parts.iter().map(|(_, report)| fuzz_runs(report)).sum();
    parts.into_iter().for_each(|(folder, report)| add(&mut merged, &folder, report));

    let mut findings = std::mem::take(&mut merged.findings);
    // Of one bug's findings, the first is kept, so the smallest goes first.
    findings.sort_by_key(|saved| saved.finding.input.len());
    let mut journal = Journal { report: merged, listener };
    findings.into_iter().for_each(|saved| journal.found(saved.finding));
    let mut merged = journal.report;
    if is_fuzz {
        merged.seed = None;
        merged.conclude(runs, counted(runs, "run"));
    } else {
        merged.shard = Some(Shard::WHOLE);
        merged.conclude_answers();
    }
    if !cut_short.is_empty() {
        merged.headline = format!("cut short in {}; {}", cut_short.join(", "), merged.headline);
        merged.verdict =
            if merged.findings.is_empty() { Verdict::Inconclusive } else { Verdict::Fail };
    }
    Ok(merged)
}

fn add(merged: &mut Report, folder: &str, mut report: Report) {
    for (puzzle, tally) in report.puzzles {
        merged.puzzles.entry(puzzle).or_default().add(tally);
    }
    merged.seconds = merged.seconds.max(report.seconds);
    merged.interrupted |= report.interrupted;
    report.notes.retain(|note| !merged.notes.contains(note));
    report.steps.iter_mut().for_each(|step| step.name += &format!(" in {folder}"));
    report.searches.iter_mut().for_each(|search| search.name += &format!(" in {folder}"));
    merged.notes.extend(report.notes);
    merged.steps.extend(report.steps);
    merged.searches.extend(report.searches);
    merged.findings.extend(report.findings);
    merged.exhibits.extend(report.exhibits);
    merged.runs.extend(report.runs);
    // A line never ran only if it ran in none of those that measured it.
    for theirs in report.lines {
        match merged.lines.iter_mut().find(|ours| ours.path == theirs.path) {
            Some(ours) => ours.never_ran.retain(|line| theirs.never_ran.contains(line)),
            None => merged.lines.push(theirs),
        }
    }
}

/// A stored report may have no `searches`. Its count is then only in words, in each step's detail.
fn fuzz_runs(report: &Report) -> u64 {
    let has_search = |step: &&Step| report.searches.iter().any(|search| search.name == step.name);
    let in_words = report.steps.iter().filter(|step| !has_search(step)).filter_map(runs_in);
    in_words.chain(report.searches.iter().map(|search| search.end.runs)).sum()
}

fn runs_in(step: &Step) -> Option<u64> {
    step.detail.split_once(" run")?.0.replace(',', "").parse().ok()
}

/// Whether one run went into both. Either may be a merge itself.
fn overlap(this: &Report, that: &Report) -> bool {
    let is_merge = |report: &Report| {
        report.runs.len() > 1 || report.steps.iter().any(|step| step.name.contains(" in "))
    };
    if !is_merge(this) && !is_merge(that) {
        return (this.seconds, &this.runs) == (that.seconds, &that.runs);
    }
    // Two machines can start one command in the same second, and a stored report may name no start.
    let share_start = this.runs.iter().any(|run| that.runs.contains(run))
        || this.runs.is_empty()
        || that.runs.is_empty();
    let is_shared = |step: &Step| that.steps.iter().any(|other| other.detail == step.detail);
    share_start && this.steps.iter().any(|step| runs_in(step).is_some() && is_shared(step))
}

fn check_distinct(parts: &[(String, Report)]) -> Result<()> {
    for (index, (folder, report)) in parts.iter().enumerate() {
        if let Some((first, _)) = parts[..index].iter().find(|(_, other)| overlap(other, report)) {
            return Err(Error::Usage(format!("{first} and {folder} hold the same run")));
        }
    }
    Ok(())
}

/// One verdict can only be about one version of the code.
fn check_commits(parts: &[(String, Report)]) -> Result<()> {
    let mut commits = parts.iter().filter_map(|(folder, report)| {
        Some((folder, &report.runs.first()?.revision.as_ref()?.commit))
    });
    let Some((first, that)) = commits.next() else { return Ok(()) };
    match commits.find(|(_, this)| *this != that) {
        Some((folder, this)) => Err(Error::Usage(format!(
            "mixed commits: {folder} is from {this:.12}, but {first} from {that:.12}; to compare them, use --against"
        ))),
        None => Ok(()),
    }
}

/// Refuses anything but each shard of one campaign exactly once.
fn check_shards(parts: &[(String, Report)]) -> Result<()> {
    let campaign = |report: &Report| {
        let (seed, count) = (report.seed.unwrap_or(0), report.shard.map_or(1, |shard| shard.count));
        format!("seed {seed}, {} in {count} shards, banrye {}", report.budget, report.version)
    };
    let (first, that) = (&parts[0].0, campaign(&parts[0].1));
    let mut shards = Vec::new();
    for (folder, report) in parts {
        let shard = report.shard.ok_or_else(|| {
            Error::Usage(format!(
                "{folder} is from `{}`, which does not merge with these",
                report.command
            ))
        })?;
        let this = campaign(report);
        if this != that {
            return Err(Error::Usage(format!(
                "mixed campaigns: {folder} has {this}, but {first} has {that}"
            )));
        }
        if shards.contains(&shard) {
            return Err(Error::Usage(format!(
                "shard {shard} is given twice, the second time in {folder}"
            )));
        }
        shards.push(shard);
    }
    let count = shards[0].count;
    match (1..=count).map(|index| Shard { index, count }).find(|shard| !shards.contains(shard)) {
        Some(missing) => Err(Error::Usage(format!(
            "shard {missing} is missing: only {} of {count} were given",
            shards.len()
        ))),
        None => Ok(()),
    }
}
