//! The parts of a gate's report that are about the change itself.

use similar::{DiffTag, TextDiff};

use super::outline::Side;
use crate::change::Meaning;
use crate::{Block, ChangedFile, Pace, Ratio, SnapshotChange, Speed, TextTable, Verdict, number};

/// Nothing unless the lines were counted.
pub fn lines(files: &[ChangedFile]) -> Vec<Block> {
    let is_counted = |file: &&ChangedFile| file.lines.iter().any(|line| line.runs.is_some());
    let listing = |file: &ChangedFile| {
        let lines = file.lines.iter().map(|line| {
            let runs = line.runs.map_or(String::new(), |runs| {
                if runs == 0 && !line.is_exempt { "NEVER".into() } else { number(runs) }
            });
            format!("{runs:>13} {:>4} | {}\n", line.number, line.text)
        });
        Block::code(&file.path, &lines.collect::<String>())
    };
    let heading = files
        .iter()
        .any(|file| is_counted(&file))
        .then(|| Block::Heading("Changed lines, and how often each ran".into()));
    // A terminal shows only the start of each listing, so what matters most is also set apart.
    let mut table = TextTable::new(["line", "what the search saw"]);
    for (file, line) in
        files.iter().flat_map(|file| file.lines.iter().map(move |line| (file, line)))
    {
        let place = format!("{}:{}", file.path, line.number);
        let unrun = (line.runs == Some(0) && !line.is_exempt)
            .then(|| format!("`{}` never ran", line.text.trim()));
        unrun
            .into_iter()
            .chain(line.remarks.iter().cloned())
            .for_each(|remark| table.push([place.clone(), remark]));
    }
    let listings = heading.into_iter().chain(files.iter().filter(is_counted).map(listing));
    table.under("Where to look").into_iter().chain(listings).collect()
}

pub fn snapshots(changes: &[SnapshotChange]) -> Vec<Block> {
    let mut table = TextTable::new(["snapshot", "change", "accepted"]);
    for change in changes {
        let tone = (change.meaning() == Meaning::Answer).then_some(Verdict::Fail);
        table.push_toned(
            tone,
            [
                change.name.clone(),
                change.meaning().to_string(),
                if change.accepted { "yes" } else { "no" }.into(),
            ],
        );
    }
    let mut blocks = table.under("Snapshots that differ from the base's");
    blocks.extend(
        (!changes.is_empty())
            .then(|| Block::Text("report.html shows each one before and after.".into())),
    );
    blocks.extend(changes.iter().map(|change| Block::SideBySide {
        caption: format!("{}: {}", change.name, change.meaning()),
        sides: sides(change),
    }));
    blocks
}

fn sides(change: &SnapshotChange) -> [Side; 2] {
    let mut sides = [&change.old, &change.new]
        .map(|text| text.lines().map(|line| (line.to_owned(), false)).collect::<Side>());
    for (tag, old, new) in
        TextDiff::from_lines(&change.old, &change.new).ops().iter().map(|op| op.as_tag_tuple())
    {
        for (side, lines) in sides.iter_mut().zip([old, new]).filter(|_| tag != DiffTag::Equal) {
            side.iter_mut().take(lines.end).skip(lines.start).for_each(|line| line.1 = true);
        }
    }
    sides
}

pub fn speed(speeds: &[Speed]) -> Vec<Block> {
    let show = |ratio: Ratio| format!("{:.3} ({:.3} - {:.3})", ratio.median, ratio.low, ratio.high);
    let mut table = TextTable::new([
        "workload",
        "base µs a case",
        "candidate",
        "base against base",
        "rounds",
        "result",
    ]);
    for speed in speeds {
        let (result, tone) = match speed.result {
            _ if speed.slower => ("SLOWER", Some(Verdict::Fail)),
            Some(Pace::Level) => ("level", None),
            Some(Pace::TooNoisy) => ("too noisy to tell", Some(Verdict::Inconclusive)),
            Some(Pace::Faster) => ("faster", Some(Verdict::Pass)),
            // A stored report may not tell level from unsure.
            _ => ("not shown slower", None),
        };
        let figures = [
            format!(
                "{:.1$}",
                speed.base_microseconds,
                if speed.base_microseconds < 0.5 { 3 } else { 1 }
            ),
            show(speed.candidate),
            show(speed.control),
            speed.rounds.map_or("-".into(), number),
        ];
        table.push_toned(
            tone,
            [speed.workload.clone()].into_iter().chain(figures).chain([result.into()]),
        );
    }
    let mut blocks = table.under("Speed: the candidate's time over the base's, with 99% intervals");
    blocks.extend((!speeds.is_empty()).then(|| Block::Chart(speeds.to_vec())));
    blocks
}
