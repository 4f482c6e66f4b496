//! Runs a built solution on one file of cases.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_harness::Puzzle;

use super::input::Input;
use super::judge;
use super::output::Output;
use super::symptom::Symptom;
use crate::error::{Context, Result};
use crate::files::write;
use crate::process::{Ending, Job, Limits, Mark, OUTPUT_LIMIT};

/// How long a search takes by default, in languages that start quickly and in the others.
pub const QUICK_SEARCH: Duration = Duration::from_secs(10);
pub const SLOW_SEARCH: Duration = Duration::from_secs(25);
/// How long a file may take while searching. Waiting out Python's limit would use up a search.
pub const PATIENCE: Duration = judge::TIME;
pub const ROOMY_STACK: u64 = 256 << 20;
/// Where the judge's limit is not ours to apply, this stops a runaway from taking the machine.
const RUNAWAY_MEMORY: u64 = 2 << 30;

/// What a language's builder makes.
#[derive(Default)]
pub struct Build {
    pub plain: Vec<OsString>,
    /// `None` where `plain` is as quick on a long run as on a short one.
    pub timed: Option<Vec<OsString>>,
    pub sanitizer: Sanitizer,
    /// Whether the judge's memory and stack limits are ours to enforce. The JVM enforces its own.
    pub limits_apply: bool,
    /// The judge's limit for a whole file.
    pub time_limit: Duration,
    /// Whether the judge's own interpreter is much faster, so that slowness here proves nothing.
    pub is_handicapped: bool,
    pub default_time: Duration,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub enum Sanitizer {
    /// The language needs none.
    #[default]
    None,
    /// Why there is none.
    Missing(String),
    Built(Vec<OsString>),
}

pub struct Program {
    pub build: Build,
    /// The file name of the copy, and of the original. `None` for a command.
    pub source: Option<(String, String)>,
    scratch: PathBuf,
    mark: Mark,
}

/// Which build to run, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Plain,
    /// Against the judge's time limit.
    Timed,
    /// The plain build with far more stack than the judge gives.
    RoomyStack,
    Sanitized,
    /// Also finds source lines, which takes ten times as long as a small run.
    Symbolized,
}

#[derive(Clone)]
pub struct Run {
    pub output: Output,
    pub stderr: String,
    pub symptom: Option<Symptom>,
    /// Ended from outside, so that it shows nothing either way.
    pub cancelled: bool,
    pub read_standard_input: bool,
    /// On one CPU, or asleep.
    pub time: Duration,
    pub peak_memory: u64,
}

impl Run {
    /// Whether it ended well with the right answers, however it printed them.
    pub fn is_right(&self) -> bool {
        !self.cancelled && matches!(self.symptom, None | Some(Symptom::Misformatted))
    }
}

impl Program {
    pub fn new(build: Build, source: Option<(String, String)>, scratch: &Path) -> Self {
        Self { build, source, scratch: scratch.into(), mark: Mark::new(scratch) }
    }

    pub fn name(&self) -> &str {
        self.source.as_ref().map_or("the command", |(_, name)| name)
    }

    pub fn has_sanitizer(&self) -> bool {
        matches!(self.build.sanitizer, Sanitizer::Built(_))
    }

    pub fn run<P: Puzzle>(&self, mode: Mode, input: &Input<P>, limit: Duration) -> Result<Run> {
        self.run_unless(mode, input, limit, &|| false)
    }

    /// Runs it until it is done, has had `limit` of time, or `cancel` says so.
    pub fn run_unless<P: Puzzle>(
        &self,
        mode: Mode,
        input: &Input<P>,
        limit: Duration,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let folder =
            tempfile::tempdir_in(&self.scratch).or_inconclusive("make a temporary folder")?;
        let (file, written) = (folder.path().join("input.txt"), folder.path().join("output.txt"));
        write(&file, &input.text)?;
        write(&written, "")?;

        let is_sanitized = matches!(mode, Mode::Sanitized | Mode::Symbolized);
        let mut command = self.command(mode, folder.path());
        let is_limited = self.build.limits_apply && !is_sanitized;
        let stack =
            if is_sanitized || mode == Mode::RoomyStack { ROOMY_STACK } else { judge::STACK };
        let limits = Limits {
            time: Some(limit),
            memory: Some(if is_limited { judge::MEMORY } else { RUNAWAY_MEMORY }),
            stack: self.build.limits_apply.then_some(stack),
            address_space: is_limited.then_some(RUNAWAY_MEMORY),
            file_size: self.source.is_some().then_some(OUTPUT_LIMIT),
        };
        let mut stdin = File::open(&file).or_inconclusive("open the input")?;
        let shared = stdin.try_clone().or_inconclusive("open the input")?;
        let mut watch = |_: &File| cancel();
        let job = Job { input: Some(shared), limits, watch: Some(&mut watch), ..Job::default() };
        let mut finished = job.run(&mut command)?;

        let written = fs::read(&written).unwrap_or_default();
        if written.len() as u64 >= OUTPUT_LIMIT {
            finished.ending = Ending::Flooded;
        }
        let is_complete = matches!(finished.ending, Ending::Exited(_));
        let output = Output::choose([&finished.stdout, &written], input.cases.len(), is_complete);
        let symptom = is_sanitized.then(|| Symptom::of_sanitizer(&finished, self.copy())).flatten();
        Ok(Run {
            symptom: symptom
                .or_else(|| Symptom::of(&finished, &output, &P::core().answers(&input.cases))),
            output,
            cancelled: finished.ending == Ending::Stopped,
            read_standard_input: !stdin.stream_position().is_ok_and(|position| position == 0),
            stderr: finished.stderr,
            time: finished.time,
            peak_memory: finished.peak_memory,
        })
    }

    fn command(&self, mode: Mode, folder: &Path) -> Command {
        let words = match (mode, &self.build.sanitizer, &self.build.timed) {
            (Mode::Sanitized | Mode::Symbolized, Sanitizer::Built(words), _) => words,
            (Mode::Timed, _, Some(words)) => words,
            _ => &self.build.plain,
        };
        let mut command = Command::new(&words[0]);
        self.mark.put_on(command.args(&words[1..]));
        // A command's arguments are relative to where it was typed.
        if self.source.is_none() {
            return command;
        }
        let symbolize = u8::from(mode == Mode::Symbolized);
        command
            .current_dir(folder)
            .env("BANRYE_INPUT", folder.join("input.txt"))
            .env("BANRYE_OUTPUT", folder.join("output.txt"))
            .envs([("LC_ALL", "C.UTF-8"), ("RUST_BACKTRACE", "0")])
            .envs([("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1")])
            // PyPy would size it by the CPU's cache, which on a server can be most of the limit.
            .env("PYPY_GC_NURSERY", "4MB")
            .env(
                "ASAN_OPTIONS",
                format!("detect_leaks=0:handle_abort=1:handle_sigfpe=1:symbolize={symbolize}"),
            )
            .env_remove("UBSAN_OPTIONS");
        if matches!(mode, Mode::Sanitized | Mode::Symbolized) {
            // ASan does not start behind another library.
            command.env_remove("LD_PRELOAD");
        }
        command
    }

    /// The file name that the solution's own messages have.
    pub fn copy(&self) -> Option<&str> {
        self.source.as_ref().map(|(copy, _)| copy.as_str())
    }

    /// A message with the original's name in place of the copy's.
    pub fn renamed(&self, message: &str) -> String {
        let Some((copy, name)) = &self.source else { return message.into() };
        let folder = format!("{}{}", self.scratch.display(), std::path::MAIN_SEPARATOR);
        message.replace(&folder, "").replace(copy, name)
    }
}
