//! The parts of a report that say what ran, what it covered, and whether to go on.

use crate::figures::figures;
use crate::search::{SearchRecord, span};
use crate::{Block, FileLines, Provenance, Report, Shard, TextTable, counted, number};

pub fn circumstances(report: &Report) -> Vec<Block> {
    let ending = if report.interrupted { "was interrupted after" } else { "took" };
    let ending = format!("{ending} {:.1} s", report.seconds);
    let seed = report.seed.map_or(String::new(), |seed| format!("--seed {seed}, "));
    let lines = match &report.runs[..] {
        [] => vec![format!("{} {ending}", stored_command(report))],
        [run] => vec![format!("{} {ending}", run.command), format!("{seed}{}", describe(run))],
        runs => {
            let each = runs.iter().map(|run| format!("{}: {}", run.command, describe(run)));
            [format!("{} merged; the longest {ending}", counted(runs.len(), "run"))]
                .into_iter()
                .chain(each)
                .collect()
        }
    };
    lines.into_iter().map(Block::Text).collect()
}

/// For a stored report that lacks the command as it was typed.
fn stored_command(report: &Report) -> String {
    let seed = report.seed.map(|seed| format!("--seed {seed}"));
    let shard =
        report.shard.filter(|&shard| shard != Shard::WHOLE).map(|shard| format!("--shard {shard}"));
    let words =
        [Some(format!("banrye {}", report.command)), seed, shard, Some(report.budget.clone())];
    words.into_iter().flatten().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn describe(run: &Provenance) -> String {
    let code = run.revision.as_ref().map_or("commit unknown".into(), |revision| {
        format!(
            "commit {:.12}{}",
            revision.commit,
            if revision.dirty { " with uncommitted changes" } else { "" }
        )
    });
    format!(
        "{code}, {}, {} on {}{}",
        run.date,
        counted(run.threads, "thread"),
        run.cpu,
        if run.back_ends.is_empty() {
            String::new()
        } else {
            format!(" ({})", run.back_ends.join(", "))
        }
    )
}

pub fn searches(searches: &[SearchRecord]) -> Vec<Block> {
    let mut table =
        TextTable::new(["search", "runs", "edges", "features", "corpus", "since the last new one"]);
    for SearchRecord { name, end, quiet_seconds, .. } in searches {
        table.push([
            name.clone(),
            number(end.runs),
            end.edges.map_or("-".into(), number),
            number(end.features),
            number(end.corpus),
            span(*quiet_seconds),
        ]);
    }
    let mut blocks = table.under("Progress");
    blocks.extend(searches.iter().map(|search| Block::Text(search.outlook())));
    blocks.extend((!searches.is_empty()).then(|| Block::Growth(searches.to_vec())));
    blocks
}

pub fn lines(files: &[FileLines]) -> Vec<Block> {
    let mut table = TextTable::new(["file", "lines of code", "never ran"]);
    let mut listing = String::new();
    for file in files {
        table.push([file.path.clone(), number(file.code), number(file.never_ran.len())]);
        listing.extend(
            file.never_ran
                .iter()
                .map(|line| format!("{}:{}  {}\n", file.path, line.number, line.text.trim())),
        );
    }
    let mut blocks = table.under("Lines of the core");
    blocks.extend((!listing.is_empty()).then(|| Block::code("Never ran", &listing)));
    blocks
}

/// This report's figures beside those of the earlier one that it holds.
pub fn beside_earlier(report: &Report) -> Vec<Block> {
    let Some(earlier) = &report.earlier else { return Vec::new() };
    let (then, now) = (figures(earlier), figures(report));
    let mut table = TextTable::new(["figure", "earlier", "now", "change"]);
    for (name, _) in
        now.iter().chain(then.iter().filter(|(name, _)| now.iter().all(|(other, _)| other != name)))
    {
        let [then, now] = [&then, &now].map(|figures| {
            figures.iter().find(|(other, _)| other == name).map(|&(_, count)| count)
        });
        let change = then.zip(now).map(|(then, now)| {
            format!("{}{}", if now < then { "-" } else { "+" }, number(now.abs_diff(then)))
        });
        table.push(
            [Some(name.clone()), then.map(number), now.map(number), change]
                .map(|cell| cell.unwrap_or("-".into())),
        );
    }
    let verdict = format!("{}: {}", earlier.verdict, earlier.headline);
    let mut blocks = vec![Block::Heading("Beside an earlier run".into()), Block::Text(verdict)];
    blocks.extend(circumstances(earlier));
    blocks.push(Block::Table(table));
    blocks
}
