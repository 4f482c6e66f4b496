//! `report.json`, from which every other form of a report is made.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::tally::Tally;
use super::words::{counted, number};
use crate::generate::suite::Shard;

/// Raise this, and add a migration to `Report::load`, when a stored report would stop loading.
const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Inconclusive,
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Fail => 1,
            Self::Inconclusive => 3,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Inconclusive => "INCONCLUSIVE",
        }
    }
}

/// The commands that make a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    #[default]
    Verify,
    Fuzz,
    Gate,
    Check,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read {path}: {cause}")]
pub struct Unreadable {
    path: String,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    format: u64,
    pub version: String,
    pub command: Command,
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
}

/// A median with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Report {
    pub fn new(command: Command) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            command,
            ..Self::default()
        }
    }

    /// Reads the `report.json` in a folder.
    pub fn load(folder: &Path) -> Result<Self, Unreadable> {
        let path = folder.join("report.json");
        let read = || -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
            let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&path)?)?;
            match json["format"].as_u64() {
                Some(FORMAT) => Ok(serde_json::from_value(json)?),
                _ => {
                    Err(format!("its format is {}, and this banrye reads {FORMAT}", json["format"])
                        .into())
                }
            }
        };
        read().map_err(|cause| Unreadable { path: path.display().to_string(), cause })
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

    pub fn conclude_answers(&mut self) {
        let sum = |count: fn(&Tally) -> u64| self.puzzles.values().map(count).sum::<u64>();
        let (answers, full_size) = (sum(Tally::answers), number(sum(Tally::full_size)));
        self.conclude(
            answers,
            format!("{} checked, {full_size} of them at full size", counted(answers, "answer")),
        );
    }
}
