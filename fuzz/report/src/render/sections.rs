//! What a report says, in order.

use super::{change, progress};
use crate::finding::SHOWN_BY;
use crate::{
    Block, Drawing, Finding, Kind, Report, ReportingCommand, Saved, Status, Tally, TextTable,
    Verdict, counted, is_long, number,
};

/// What only a finding's puzzle can show of it.
#[derive(Default)]
pub struct Illustration {
    /// A large input in a few lines.
    pub brief: Option<String>,
    /// The best play on its last case.
    pub drawing: Option<Drawing>,
}

/// All of a report.
pub fn outline(report: &Report, illustrate: fn(&Finding) -> Illustration) -> Vec<Block> {
    let mut blocks = vec![Block::Verdict(report.verdict, report.headline.clone())];
    blocks.extend(progress::circumstances(report));
    blocks.extend(steps(report).under("Steps"));
    blocks.extend(report.notes.iter().map(|note| Block::Text(note.clone())));
    blocks.extend(report.findings.iter().flat_map(|it| finding(it, illustrate(&it.finding))));
    for exhibit in &report.exhibits {
        blocks.extend([Block::Heading(exhibit.title.clone()), Block::code("", &exhibit.text)]);
    }
    blocks.extend(change::lines(&report.changes));
    blocks.extend(change::snapshots(&report.snapshots));
    blocks.extend(change::speed(&report.speed));
    blocks.extend(progress::beside_earlier(report));

    let mut tallies = progress::searches(&report.searches);
    tallies.extend(progress::lines(&report.lines));
    let compared = comparisons(report).under("Compared");
    if !compared.is_empty() {
        tallies.extend(compared);
        tallies.push(Block::Appendix(vec![Block::Table(legend())]));
    }
    let exercised: Vec<Block> =
        report.puzzles.iter().flat_map(|(puzzle, tally)| exercised(puzzle, tally)).collect();
    tallies.extend((!exercised.is_empty()).then(|| Block::Heading("Exercised".into())));
    tallies.extend(exercised);
    tallies.extend(defects(report).under("Known defects in the blog's code"));
    // Beside a gate's table or a solution's counterexample, these are background.
    if report.command == ReportingCommand::Gate
        || report.command == ReportingCommand::Check && !report.findings.is_empty()
    {
        blocks.push(Block::Appendix(tallies));
    } else {
        blocks.extend(tallies);
    }
    blocks
}

fn steps(report: &Report) -> TextTable {
    let is_timed = !report.step_seconds.is_empty();
    let mut table = TextTable::new(
        ["step", "result"].into_iter().chain(is_timed.then_some("seconds")).chain(["detail"]),
    );
    for step in &report.steps {
        let (status, tone) = match step.status {
            Status::Passed => ("passed", None),
            Status::Failed => ("FAILED", Some(Verdict::Fail)),
            Status::Skipped => ("skipped", Some(Verdict::Inconclusive)),
            Status::CouldNotRun => ("COULD NOT RUN", Some(Verdict::Inconclusive)),
            Status::Review => ("review", Some(Verdict::Inconclusive)),
        };
        let seconds =
            report.step_seconds.get(&step.name).map_or("-".into(), |it| format!("{it:.1}"));
        let cells =
            [step.name.clone(), status.into()].into_iter().chain(is_timed.then_some(seconds));
        table.push_toned(tone, cells.chain([step.detail.clone()]));
    }
    table
}

/// One finding's section: its summary, input, outputs and drawing, and how to reproduce it.
pub fn finding(saved: &Saved, Illustration { brief, drawing }: Illustration) -> Vec<Block> {
    let finding = &saved.finding;
    let mut blocks =
        vec![Block::Heading(format!("Finding {}", saved.id)), Block::Text(finding.summary.clone())];
    // An example's options for `replay` are in its command below.
    let is_example = finding.bytes.is_some();
    let notes = finding.notes.iter().filter(|note| !is_example || !note.starts_with(SHOWN_BY));
    blocks.extend(notes.map(|note| Block::Text(note.clone())));
    let shown = |text: &str| if is_example { folded(text) } else { text.into() };
    let brief = brief.or(Some(shown(&finding.input)).filter(|it| *it != finding.input));
    let is_timed = finding.kind() == Some(Kind::TimeLimit);
    let mut label = String::from(if finding.minimal || is_timed {
        "Input"
    } else {
        "Input (it may not be the smallest)"
    });
    if brief.is_some() || is_long(&finding.input) {
        label += &format!(", whole in findings/{}/input.txt", saved.id);
    }
    blocks.push(Block::code(&label, brief.as_ref().unwrap_or(&finding.input)));
    blocks.extend(brief.map(|_| Block::Appendix(vec![Block::code("In full", &finding.input)])));
    let [expected, actual] =
        if is_example { ["Base", "Candidate"] } else { ["Expected", "Actual"] };
    blocks.extend([
        Block::code(expected, &shown(&finding.expected)),
        Block::code(actual, &shown(&finding.actual)),
    ]);
    blocks.extend(drawing.filter(|_| !is_timed).map(Block::Drawing));
    blocks.push(Block::code("Reproduce", &saved.reproduce));
    blocks
}

/// `Debug` text with each long run of one item or character as its count, such as `[1, 0 ×519]`.
fn folded(text: &str) -> String {
    const LONG: usize = 12;
    let items = Vec::from_iter(text.split(", "));
    let run = |run: &[&str]| {
        if run.len() < LONG { run.join(", ") } else { format!("{} ×{}", run[0], run.len()) }
    };
    let characters =
        Vec::from_iter(Vec::from_iter(items.chunk_by(|a, b| a == b).map(run)).join(", ").chars());
    let run = |run: &[char]| {
        if run.len() < 3 * LONG {
            String::from_iter(run)
        } else {
            format!("‹{} ×{}›", run[0], run.len())
        }
    };
    characters.chunk_by(|a, b| a == b).map(run).collect()
}

fn comparisons(report: &Report) -> TextTable {
    let mut table =
        TextTable::new(["puzzle", "engine", "answers", "single steps", "best plays", "relations"]);
    // A solution under `check` has answers alone, and its steps say how many.
    for (puzzle, tally) in
        report.puzzles.iter().filter(|_| report.command != ReportingCommand::Check)
    {
        for (engine, seen) in &tally.engines {
            let counts = [seen.answers, seen.steps, seen.plays, seen.relations].map(number);
            table.push([puzzle.clone(), engine.to_string()].into_iter().chain(counts));
        }
    }
    table
}

/// What each column of the comparisons says about the core.
fn legend() -> TextTable {
    let mut table = TextTable::new(["check", "held against", "the core's code that it tests"]);
    for row in [
        [
            "answers",
            "spec; at full size, the check of optimality",
            "the whole solver: search, pruning, sieve, tracks",
        ],
        ["single steps", "spec", "blast and gravity, or Table::score; no search, sieve or track"],
        ["best plays", "spec's replay", "that the answer can be reached, not that it is the best"],
        [
            "relations",
            "the core itself, on a changed case",
            "the whole solver, for a bias to one side or size",
        ],
    ] {
        table.push(row.map(String::from));
    }
    table
}

fn exercised(puzzle: &str, tally: &Tally) -> Vec<Block> {
    let coverage = &tally.coverage;
    let Some((rarest, count)) =
        coverage.rules.iter().filter(|(_, count)| **count > 0).min_by_key(|(_, count)| **count)
    else {
        return Vec::new();
    };
    let ranges: Vec<String> = coverage
        .ranges
        .iter()
        .map(|(name, (least, most))| format!("{name} {least}-{most}"))
        .collect();
    let missed: Vec<&str> = coverage
        .rules
        .iter()
        .filter(|(_, count)| **count == 0)
        .map(|(name, _)| name.as_ref())
        .collect();
    let rules = match missed.len() {
        0 => format!(
            "all {} rules; the rarest is {rarest}, in {}",
            coverage.rules.len(),
            counted(*count, "case")
        ),
        unmet => format!(
            "{} of {} rules, but not: {}",
            coverage.rules.len() - unmet,
            coverage.rules.len(),
            missed.join(", ")
        ),
    };
    let mut table = TextTable::new([format!("{puzzle}: suite or rule").as_str(), "cases"]);
    for (name, count) in tally.suites.iter().chain(&coverage.rules) {
        table.push([name.to_string(), number(*count)]);
    }
    vec![
        Block::Text(format!("{puzzle}: {}", ranges.join(", "))),
        Block::Text(format!("{puzzle}: {rules}")),
        Block::Appendix(vec![Block::Table(table)]),
    ]
}

fn defects(report: &Report) -> TextTable {
    let mut table =
        TextTable::new(["engine, function:line, access", "count", "board: N W H / rows"]);
    for (name, fired) in report.puzzles.values().flat_map(|tally| &tally.defects) {
        table.push([name.to_string(), number(fired.accesses), on_one_line(&fired.witness)]);
    }
    table
}

/// A one-case input as `1 2 15 / 12x 0 0 / 3x 1 0`, with equal rows counted.
fn on_one_line(input: &str) -> String {
    let lines: Vec<&str> = input.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    let run = |rows: &[&str]| {
        if rows.len() > 1 { format!("{}x {}", rows.len(), rows[0]) } else { rows[0].into() }
    };
    lines.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(" / ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_long_runs_are_folded() {
        let list = format!("{:?}", ([[7].as_slice(), &[0; 20], &[1; 3]].concat(), "a".repeat(40)));
        assert_eq!(super::folded(&list), "([7, 0 ×20, 1, 1, 1], \"‹a ×40›\")");
    }
}
