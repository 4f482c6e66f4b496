//! `report.json`, from which every other form of a report is made.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::search::SearchRecord;
use crate::{
    ChangedFile, Context, Error, FileLines, Finding, Point, Result, Shard, SnapshotChange, Tally,
    counted, files, number,
};

/// Raise this, and add a migration to `Report::load`, when a stored report would stop loading.
const FORMAT: u64 = 1;
/// A finding holds its whole input, so this is twice the largest that `check` takes.
const MOST_BYTES: u64 = 512 << 20;

/// How a command ended. Its number is the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Verdict {
    /// Everything ran, and nothing was found.
    Pass = 0,
    /// There is a finding.
    Fail = 1,
    /// Something could not run, or too little did.
    #[default]
    Inconclusive = 3,
}

/// The commands that make a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ReportingCommand {
    /// Compares every engine with `spec`.
    #[default]
    Verify,
    /// Runs libFuzzer.
    Fuzz,
    /// Compares the working tree with a base.
    Gate,
    /// Tries someone's solution.
    Check,
    /// Counts the lines of the core that run.
    Coverage,
}

/// All that one command found and did. It is stored as `report.json`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    format: u64,
    /// That of the banrye that wrote it.
    pub version: String,
    /// The one that made it.
    pub command: ReportingCommand,
    /// Inconclusive until the run concludes otherwise.
    pub verdict: Verdict,
    /// The line that follows the verdict.
    pub headline: String,
    /// `None` where the command had none, or libFuzzer picked its own.
    pub seed: Option<u64>,
    /// The part of a `verify` campaign that it covers. Other commands have none.
    pub shard: Option<Shard>,
    /// The options that set how much was run.
    pub budget: String,
    /// How long the run took.
    pub seconds: f64,
    /// Whether the user stopped the run before its end.
    pub interrupted: bool,
    /// The rows of the verdict table, in order.
    pub steps: Vec<Step>,
    /// Remarks that are shown below that table.
    pub notes: Vec<String>,
    /// At most one for each bug.
    pub findings: Vec<Saved>,
    /// Logs and diffs that explain a step.
    pub exhibits: Vec<Exhibit>,
    /// The gate's timing of each workload.
    pub speed: Vec<Speed>,
    /// What was tried and compared, by the puzzle's name.
    pub puzzles: BTreeMap<String, Tally>,
    // A stored report may lack the fields from here on, and each is left out when it is empty.
    /// One for each run that went into this report.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Provenance>,
    /// How far each fuzz target or guided search got.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<SearchRecord>,
    /// Line coverage of the core.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<FileLines>,
    /// The lines of the core that a change touches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ChangedFile>,
    /// Those that the change under the gate alters, adds or removes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub snapshots: Vec<SnapshotChange>,
    /// How long each step took, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub step_seconds: BTreeMap<String, f64>,
    /// The report that this one is set beside.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Box<Report>>,
}

/// What was run, when, and on what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The command as it was typed.
    pub command: String,
    /// When it began, in UTC.
    pub date: String,
    /// `None` for code that came from no git checkout.
    pub revision: Option<Revision>,
    /// The processor's model name.
    pub cpu: String,
    /// How many ran cases side by side.
    pub threads: usize,
    /// The variants of the core that this CPU can run.
    pub back_ends: Vec<String>,
}

/// A version of banrye's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// The full hash of `HEAD`.
    pub commit: String,
    /// Whether the source differed from the commit.
    pub dirty: bool,
}

/// A row of the verdict table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    pub status: Status,
    pub detail: String,
}

/// How one step of a run went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It ran, and found nothing wrong.
    Passed,
    /// It found something wrong.
    Failed,
    /// It was left out, as after an earlier failure or Ctrl-C.
    Skipped,
    /// It was due, but something that it needs was missing or broken.
    CouldNotRun,
    /// For a person to look at.
    Review,
}

/// A finding, with where it is stored and how to see it again.
#[derive(Debug, Serialize, Deserialize)]
pub struct Saved {
    /// The name of its folder under `findings/`.
    pub id: String,
    /// A shell command that shows it again. Empty until the listener has stored it.
    pub reproduce: String,
    /// In JSON, its fields stand beside the other two.
    #[serde(flatten)]
    pub finding: Finding,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Exhibit {
    pub title: String,
    pub text: String,
}

/// The candidate's time over the base's on one workload. Under 1 is faster.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Speed {
    /// The name of the kind of cases that was timed.
    pub workload: String,
    /// The base's median time for one case.
    pub base_microseconds: f64,
    /// The working tree against the base.
    pub candidate: Ratio,
    /// The base against itself.
    pub control: Ratio,
    /// Whether the slowdown is beyond both the threshold and the noise.
    pub slower: bool,
    /// `None` in a stored report that has only `slower`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Pace>,
    /// How many times each side was timed. A stored report may not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
}

/// What a workload's timings show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    /// Surely faster, and by more than the base differs from itself.
    Faster,
    /// Surely not slower by more than the threshold.
    Level,
    /// Slower by more than the threshold, and beyond the noise.
    Slower,
    /// The interval is too wide to tell.
    TooNoisy,
}

/// A median with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    /// Over the rounds of timing.
    pub median: f64,
    /// The lower end of the 99% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Report {
    /// An empty report in the current format. It is inconclusive until it is given a verdict.
    pub fn new(command: ReportingCommand) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            command,
            ..Self::default()
        }
    }

    /// Reads the `report.json` in a folder.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join("report.json");
        let read = || -> io::Result<Self> {
            let file = files::open(&path, MOST_BYTES)?.take(MOST_BYTES);
            let json: serde_json::Value = serde_json::from_reader(BufReader::new(file))?;
            let format = &json["format"];
            if *format != FORMAT {
                let refusal = format!("its format is {format}, and this banrye reads {FORMAT}");
                return Err(io::Error::other(refusal));
            }
            Ok(serde_json::from_value(json)?)
        };
        read().or_usage(format_args!("read {}", path.display()))
    }

    /// Adds a remark below the table of steps.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// How many cases were tried, over all puzzles.
    pub fn cases(&self) -> u64 {
        self.puzzles.values().map(Tally::cases).sum()
    }

    /// Adds a row to the verdict table.
    pub fn step(&mut self, name: &str, status: Status, detail: impl Into<String>) {
        self.steps.push(Step { name: name.into(), status, detail: detail.into() });
    }

    /// The first line of the error goes into the step's row, and the rest below the table.
    pub fn could_not_run(&mut self, name: &str, error: &Error) {
        let message = error.to_string();
        let (summary, log) = message.split_once('\n').unwrap_or((&message, ""));
        self.step(name, Status::CouldNotRun, summary.trim_end_matches(':'));
        if !log.is_empty() {
            self.exhibit(format!("Log of {name}"), log);
        }
    }

    /// How the latest step went. With none, nothing could run.
    pub fn last_status(&self) -> Status {
        self.steps.last().map_or(Status::CouldNotRun, |step| step.status)
    }

    /// The names of the steps with this status, if there are any.
    pub fn steps_that(&self, status: Status) -> Option<String> {
        let steps = self.steps.iter().filter(|step| step.status == status);
        let names: Vec<&str> = steps.map(|step| step.name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// Attaches a log or a diff, which is shown after the findings.
    pub fn exhibit(&mut self, title: String, text: &str) {
        self.exhibits.push(Exhibit { title, text: text.into() });
    }

    /// Gives the verdict on a search that made `checks` checks, described by `extent`.
    pub fn conclude(&mut self, checks: u64, extent: String) {
        (self.verdict, self.headline) = match self.findings.len() {
            0 if checks == 0 => (Verdict::Inconclusive, "nothing was compared".into()),
            0 => (Verdict::Pass, format!("no findings in {extent}")),
            findings => (Verdict::Fail, format!("{} in {extent}", counted(findings, "finding"))),
        };
    }

    /// Records how the run ended, once it has its verdict.
    pub fn end(&mut self, seconds: f64, interrupted: bool) {
        (self.seconds, self.interrupted) = (seconds, interrupted);
        if interrupted {
            self.headline.insert_str(0, "cut short; ");
        }
    }

    /// Records where the search of this name stands, and adds it if it is new.
    pub fn observe(&mut self, name: &str, now: Point) -> &SearchRecord {
        let index =
            self.searches.iter().position(|search| search.name == name).unwrap_or_else(|| {
                self.searches.push(SearchRecord { name: name.into(), ..SearchRecord::default() });
                self.searches.len() - 1
            });
        self.searches[index].observe(now);
        &self.searches[index]
    }

    /// Gives the verdict on libFuzzer's runs. A step that could not run rules out a pass.
    pub fn conclude_runs(&mut self) {
        let runs = self.searches.iter().map(|search| search.end.runs).sum();
        self.conclude(runs, counted(runs, "run"));
        if let Some(unrun) =
            self.steps_that(Status::CouldNotRun).filter(|_| self.findings.is_empty())
        {
            (self.verdict, self.headline) =
                (Verdict::Inconclusive, format!("could not run: {unrun}; {}", self.headline));
        }
    }

    /// Gives the verdict on the answers that the puzzles' tallies count.
    pub fn conclude_answers(&mut self) {
        let sum = |count: fn(&Tally) -> u64| self.puzzles.values().map(count).sum::<u64>();
        let (answers, full_size) = (sum(Tally::answers), number(sum(Tally::full_size)));
        self.conclude(
            answers,
            format!("{} checked, {full_size} of them at full size", counted(answers, "answer")),
        );
    }
}
