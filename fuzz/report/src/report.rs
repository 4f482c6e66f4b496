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
    #[default]
    Verify,
    Fuzz,
    Gate,
    Check,
    Coverage,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    format: u64,
    pub version: String,
    pub command: ReportingCommand,
    pub verdict: Verdict,
    pub headline: String,
    pub seed: Option<u64>,
    pub shard: Option<Shard>,
    /// The options that set how much was run.
    pub budget: String,
    pub seconds: f64,
    pub interrupted: bool,
    pub steps: Vec<Step>,
    pub notes: Vec<String>,
    pub findings: Vec<Saved>,
    /// Logs and diffs that explain a step.
    pub exhibits: Vec<Exhibit>,
    pub speed: Vec<Speed>,
    pub puzzles: BTreeMap<String, Tally>,
    // Format 1 began without the fields from here on, so each is left out when it is empty.
    /// One for each run that went into this report.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Provenance>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<SearchRecord>,
    /// Line coverage of the core.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<FileLines>,
    /// The lines of the core that a change touches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ChangedFile>,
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
    pub cpu: String,
    pub threads: usize,
    /// The variants of the core that this CPU can run.
    pub back_ends: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    Skipped,
    CouldNotRun,
    /// For a person to look at.
    Review,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Saved {
    pub id: String,
    pub reproduce: String,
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
    pub workload: String,
    pub base_microseconds: f64,
    pub candidate: Ratio,
    /// The base against itself.
    pub control: Ratio,
    pub slower: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Pace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
}

/// What a workload's timings show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    Faster,
    /// Surely not slower by more than the threshold.
    Level,
    Slower,
    TooNoisy,
}

/// A median with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Report {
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

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn cases(&self) -> u64 {
        self.puzzles.values().map(Tally::cases).sum()
    }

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

    /// Follows the search of this name.
    pub fn observe(&mut self, name: &str, now: Point) -> &SearchRecord {
        let index =
            self.searches.iter().position(|search| search.name == name).unwrap_or_else(|| {
                self.searches.push(SearchRecord { name: name.into(), ..SearchRecord::default() });
                self.searches.len() - 1
            });
        self.searches[index].observe(now);
        &self.searches[index]
    }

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

    pub fn conclude_answers(&mut self) {
        let sum = |count: fn(&Tally) -> u64| self.puzzles.values().map(count).sum::<u64>();
        let (answers, full_size) = (sum(Tally::answers), number(sum(Tally::full_size)));
        self.conclude(
            answers,
            format!("{} checked, {full_size} of them at full size", counted(answers, "answer")),
        );
    }
}
