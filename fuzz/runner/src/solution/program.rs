//! Runs a built solution on one file of cases.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use banrye_core::text::{self, Case};

use super::judge;
use super::output::Output;
use super::symptom::Symptom;
use crate::error::{Context, Result};
use crate::files::write;
use crate::process::unix::Rlimits;
use crate::process::{Ending, Job, OUTPUT_LIMIT};

/// How long a search takes by default, in languages that start quickly and in the others.
pub const QUICK_SEARCH: Duration = Duration::from_secs(10);
pub const SLOW_SEARCH: Duration = Duration::from_secs(25);
const ROOMY_STACK: u64 = 256 << 20;
/// Memory is judged by what is touched. This only stops a runaway from taking the machine.
const RUNAWAY_MEMORY: u64 = 2 << 30;

#[derive(Default)]
pub struct Program {
    pub plain: Vec<OsString>,
    pub sanitized: Option<Vec<OsString>>,
    /// The file name of the copy, and of the original. `None` for a command.
    pub source: Option<(String, String)>,
    /// Whether the judge's memory and stack limits are ours to enforce. The JVM enforces its own.
    pub limits_apply: bool,
    /// The judge's limit for a whole file.
    pub time_limit: Duration,
    pub default_time: Duration,
    /// What the build could not provide.
    pub caveat: Option<String>,
    pub scratch: PathBuf,
}

/// Which build to run, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Plain,
    /// The plain build with far more stack than the judge gives.
    RoomyStack,
    Sanitized,
    /// Also finds source lines, which takes ten times as long as a small run.
    Symbolized,
}

pub struct Run {
    pub output: Output,
    pub stderr: String,
    pub symptom: Option<Symptom>,
    /// Ended from outside, so that it shows nothing either way.
    pub cancelled: bool,
    pub time: Duration,
}

impl Program {
    /// How long a file may take while searching. Waiting out Python's limit would use up a search.
    pub fn patience(&self) -> Duration {
        self.time_limit.min(Duration::from_secs(4))
    }

    /// Runs `cases`, whose right answers are `expected`, until done, `timeout`, or `cancel` says so.
    pub fn run(
        &self,
        mode: Mode,
        cases: &[impl Case],
        expected: &[i64],
        timeout: Duration,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let folder =
            tempfile::tempdir_in(&self.scratch).or_inconclusive("make a temporary folder")?;
        let (input, written) = (folder.path().join("input.txt"), folder.path().join("output.txt"));
        write(&input, text::write(cases))?;
        write(&written, "")?;

        let is_sanitized = matches!(mode, Mode::Sanitized | Mode::Symbolized);
        let words = self.sanitized.as_ref().filter(|_| is_sanitized).unwrap_or(&self.plain);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        // A command's arguments are relative to where it was typed.
        if self.source.is_some() {
            command
                .current_dir(folder.path())
                .envs([("BANRYE_INPUT", &input), ("BANRYE_OUTPUT", &written)]);
            command.envs([("LC_ALL", "C.UTF-8"), ("RUST_BACKTRACE", "0"), ("PYTHONHASHSEED", "0")]);
            let symbolize = u8::from(mode == Mode::Symbolized);
            command.env(
                "ASAN_OPTIONS",
                format!(
                    "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=4096:symbolize={symbolize}"
                ),
            );
        }
        let is_limited = self.limits_apply && !is_sanitized;
        let rlimits = Rlimits {
            stack: self.limits_apply.then_some(if mode == Mode::Plain {
                judge::STACK
            } else {
                ROOMY_STACK
            }),
            address_space: is_limited.then_some(RUNAWAY_MEMORY),
            file_size: self.source.is_some().then_some(OUTPUT_LIMIT),
        };
        let (stdin, started) =
            (File::open(&input).or_inconclusive("open the input")?, Instant::now());
        let mut watch = |_: &File| cancel();
        let mut finished = Job {
            input: Some(stdin),
            timeout: Some(timeout),
            rlimits,
            watch: Some(&mut watch),
            ..Job::default()
        }
        .run(&mut command)?;
        let time = started.elapsed();

        let written = fs::read(&written).unwrap_or_default();
        if written.len() as u64 >= OUTPUT_LIMIT {
            finished.ending = Ending::Flooded;
        }
        let is_complete = matches!(finished.ending, Ending::Exited(_));
        let output = Output::choose([&finished.stdout, &written], cases.len(), is_complete);
        let symptom = match &self.source {
            Some((copy, _)) if is_sanitized => Symptom::under_sanitizer(&finished, copy),
            _ => Symptom::of(&finished, &output, expected, is_limited),
        };
        Ok(Run {
            output,
            symptom,
            cancelled: finished.ending == Ending::Stopped,
            stderr: finished.stderr,
            time,
        })
    }

    /// A message with the original's name in place of the copy's.
    pub fn renamed(&self, message: &str) -> String {
        let Some((copy, name)) = &self.source else { return message.into() };
        message.replace(&format!("{}/", self.scratch.display()), "").replace(copy, name)
    }
}
