//! `banrye replay`

use std::path::{Path, PathBuf};

use banrye_core::text;
use banrye_gate::{Checkout, ReplayPlan, Repository, replay_elsewhere, replay_example};
use banrye_harness::{Failure, Oracles, Panel, guard, replay};
use banrye_puzzles::{Form, PuzzleName, Target, form, with_puzzle};
use banrye_report::{Block, Verdict, files, terminal};

use crate::console::Console;
use crate::error::{Error, Result};
use crate::{args, console, deaths, input};

/// Run inputs through every engine and oracle
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye replay bricks input.txt\n  banrye replay banrye-out/findings/*\n  banrye replay fuzz/artifacts/pinball/crash-*"
)]
pub struct Options {
    /// The puzzle (bricks or pinball), unless the paths say it. Then text inputs, findings' folders, folders of inputs, or
    /// libFuzzer's artifacts and corpus files; - or none is standard input
    #[arg(value_name = "PUZZLE|PATH", required = true)]
    words: Vec<PathBuf>,
    /// Read the files as inputs of this fuzz target, whatever their names
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// First run them under ASan and overflow checks (needs a checkout)
    #[arg(long)]
    checked: bool,
    /// First compare, time and weigh them against this revision, as the gate does (needs a checkout)
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// With --base, how many times slower a case must be to fail
    #[arg(long, value_name = "TIMES", default_value = "3", value_parser = args::factor, requires = "base")]
    worst_factor: f64,
    /// Count the blog's known defects as failures
    #[arg(long)]
    strict: bool,
    /// The folder for the finding if an engine dies or hangs
    #[arg(long, value_name = "DIR", default_value = "banrye-out")]
    out: PathBuf,
    #[command(flatten)]
    examples: args::Examples,
}

impl Options {
    fn plan(&self) -> ReplayPlan<'_> {
        ReplayPlan {
            is_checked: self.checked,
            base: self.base.as_deref(),
            factor: self.worst_factor,
        }
    }
}

/// What to print of one input, and whether all was well.
type Replayed = (Vec<Block>, bool);
type Replay = Box<dyn FnOnce() -> Replayed + Send>;

pub fn run(options: &Options, console: &mut Console<'_>) -> Result<Verdict> {
    if let Some(repository) = options.examples.repository()? {
        return replay_findings(&repository, options, console);
    }
    let puzzle = options.words[0].to_str().and_then(PuzzleName::parse);

    let target = options
        .target
        .as_deref()
        .map(|name| args::choose("target", name, Target::all()))
        .transpose()?;
    let mut files = Vec::new();
    for path in &options.words[usize::from(puzzle.is_some())..] {
        let main = path.join("input.txt");
        if path.join("reproduce.txt").exists() {
            // A finding that is named is replayed whatever its puzzle.
            files.push(main);
            continue;
        }
        // Beside an `input.txt` there may be anything, such as a solution.
        let counts = |file: &PathBuf| {
            *file == main || !main.exists() || input::of_either_puzzle(file).is_ok()
        };
        files.extend(
            input::files_at(path, puzzle.map(PuzzleName::name))?.into_iter().filter(counts),
        );
    }
    files.extend(files.is_empty().then(|| "-".into()));

    // Every input is read, and every other build has had its turn, before an engine runs here.
    let mut replays = Vec::new();
    for file in &files {
        let form = target.map(Form::Fuzzed).or_else(|| form(file, puzzle)).ok_or_else(|| {
            Error::usage(format!(
                "{} is no puzzle, and its path does not say which one it is for: put bricks or pinball first",
                file.display()
            ))
        })?;
        replays.push(prepare(file, form, options)?);
    }
    let (mut verdict, mut is_first) = (Verdict::Pass, true);
    for replay in replays {
        let replayed = deaths::attend(&options.out, console, replay)?;
        let (blocks, agrees) = replayed.unwrap_or_default();
        let text = terminal::render(&blocks);
        console.conclude(if std::mem::take(&mut is_first) {
            text.trim_start_matches('\n')
        } else {
            &text
        })?;
        verdict = if agrees { verdict } else { Verdict::Fail };
    }
    Ok(verdict)
}

/// The findings of an example, each named by its folder or by a file in that.
fn replay_findings(
    repository: &Repository,
    options: &Options,
    console: &mut Console<'_>,
) -> Result<Verdict> {
    let folders = Vec::from_iter(
        options.words.iter().map(|it| it.parent().filter(|_| it.is_file()).unwrap_or(it)),
    );
    let results = replay_example(repository, options.plan(), &folders, &console::follower())?;
    for (folder, result) in folders.iter().zip(&results) {
        let mut blocks = vec![Block::Heading(format!(
            "{}: {}",
            folder.display(),
            if result.is_ok() { "both sides agree" } else { "FAILS" }
        ))];
        blocks.push(Block::code(
            "Input",
            &files::decoded(&files::read(&folder.join("input.txt"), files::SMALL_FILE)?),
        ));
        if let Err(Failure { summary, expected, actual, .. }) = result {
            blocks.extend([
                Block::Text(format!("The candidate {summary}")),
                Block::code("Base", expected),
                Block::code("Candidate", actual),
            ]);
        }
        console.conclude(terminal::render(&blocks).trim_start_matches('\n'))?;
    }
    Ok(if results.iter().all(|it| it.is_ok()) { Verdict::Pass } else { Verdict::Fail })
}

fn prepare(file: &Path, form: Form, options: &Options) -> Result<Replay> {
    let (name, strict) = (file.display().to_string(), options.strict);
    let bytes = || files::read(file, files::SMALL_FILE);
    let (puzzle, target) = match form {
        Form::Text(puzzle) => (puzzle, None),
        Form::Fuzzed(target) if let Some(puzzle) = target.puzzle() => (puzzle, Some(target)),
        Form::Fuzzed(target) => {
            let bytes = bytes()?;
            return Ok(match elsewhere(None, &bytes, options)? {
                Err(failure) => failing(name, failure),
                Ok(_) => Box::new(move || replay_bytes(&name, &bytes, target)),
            });
        }
    };
    with_puzzle!(puzzle, P => {
        let (name, cases) = match target {
            Some(target) => (name, target.decode::<P>(&bytes()?)),
            None => input::all::<P>(Some(file)).map(|(input, cases)| (input.name, cases))?,
        };
        Ok(match elsewhere(Some(puzzle), text::write(&cases).as_bytes(), options)? {
            Err(failure) => failing(name, failure),
            Ok(lines) => Box::new(move || {
                let (mut blocks, agrees) = replay::<P>(&name, &cases, target, strict);
                blocks.extend(lines.into_iter().map(Block::Text));
                (blocks, agrees)
            }),
        })
    })
}

/// For an input that has failed in another build.
fn failing(name: String, failure: Failure) -> Replay {
    let heading = Block::Heading(format!("{name}: FAILS"));
    Box::new(move || ([heading].into_iter().chain(described(&failure)).collect(), false))
}

/// Runs an input in the other builds that the options ask for. Without a puzzle it is for the reader.
fn elsewhere(
    puzzle: Option<PuzzleName>,
    input: &[u8],
    options: &Options,
) -> Result<Result<Vec<String>, Failure>> {
    if !options.checked && options.base.is_none() {
        return Ok(Ok(Vec::new()));
    }
    let checkout =
        Checkout::find(if options.checked { "replay --checked" } else { "replay --base" })?;
    Ok(replay_elsewhere(&checkout, options.plan(), puzzle, input, &console::follower())?)
}

fn replay_bytes(name: &str, bytes: &[u8], target: Target) -> Replayed {
    let panic = guard(|| target.run(bytes)).err();
    let result = if panic.is_some() { "THE READER FAILS" } else { "the reader's checks hold" };
    let mut blocks = vec![Block::Heading(format!("{name}: {result}"))];
    blocks.extend(panic.iter().map(|[place, message]| Block::code(place, message)));
    (blocks, panic.is_none())
}

fn replay<P: Oracles>(
    name: &str,
    cases: &[P::Case],
    target: Option<Target>,
    strict: bool,
) -> Replayed {
    let mut panel = Panel::<P>::standard();
    panel.ledger = if strict { &[] } else { panel.ledger };
    let failures = replay::failures(&panel, cases);
    let result =
        if failures.is_empty() { "every engine and oracle agrees" } else { "DISAGREEMENT" };
    let [answers, accesses] = replay::tables::<P>(cases);
    let mut blocks = vec![Block::Heading(format!("{name}: {result}")), Block::Table(answers)];
    blocks.extend(accesses.under("Flagged accesses"));
    blocks.extend(
        target.map(|target| {
            Block::code(&format!("As {} reads it", target.name()), &text::write(cases))
        }),
    );
    blocks.extend(failures.iter().flat_map(described));
    (blocks, failures.is_empty())
}

fn described(Failure { case, engine, summary, expected, actual, .. }: &Failure) -> [Block; 3] {
    let heading = Block::Heading(format!("Case {}, {engine}: {summary}", case + 1));
    [heading, Block::code("Expected", expected), Block::code("Actual", actual)]
}
