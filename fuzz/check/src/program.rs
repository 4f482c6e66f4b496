//! Runs a built solution on one file of cases.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use banrye_harness::Engines;
use banrye_process::{Ending, Job, Limits, Mark, OUTPUT_LIMIT, Stream, clock, interrupt};
use banrye_report::{Context, Error, Result, files_under, read_ends, write};

use crate::input::Input;
use crate::output::Output;
use crate::refusal::Refusal;
use crate::symptom::Symptom;
use crate::{judge, messages, surroundings};

/// How long a search takes by default, in languages that start quickly and in the others.
pub const QUICK_SEARCH: Duration = Duration::from_secs(10);
pub const SLOW_SEARCH: Duration = Duration::from_secs(25);
/// How long a file may take while searching. Waiting out Python's limit would use up a search.
pub const PATIENCE: Duration = judge::TIME;
pub const ROOMY_STACK: u64 = 256 << 20;
/// Where the judge's limit is not ours to apply, this stops a runaway from taking the machine.
const RUNAWAY_MEMORY: u64 = 2 << 30;
/// A run that has printed a wrong answer gets this long to end by itself.
const WRONG_RUN: Duration = Duration::from_millis(500);

/// The bytes that are read of each stream:
/// so many for each case, and so many more for debug prints.
const ANSWER_BYTES: u64 = 32;
const CHATTER: u64 = 4 << 20;
/// The folder in which each file that a solution writes gets a scratch file of its own.
const WRITTEN: &str = "written";

/// What a language's builder makes.
#[derive(Default)]
pub struct Build {
    pub plain: Vec<OsString>,
    /// `None` where `plain` is as quick on a long run as on a short one.
    pub timed: Option<Vec<OsString>>,
    /// `None` where `plain` can be given more stack when it is started.
    pub roomy: Option<Vec<OsString>>,
    pub sanitizer: Sanitizer,
    /// A program that only prints `#1 0`, and is started as the solution is.
    pub trivial: Option<Vec<OsString>>,
    /// Whether the judge's memory and stack limits are ours to enforce. The JVM enforces its own.
    pub limits_apply: bool,
    /// The judge's limit for a whole file.
    pub time_limit: Duration,
    /// Whether the judge's own interpreter is much faster, so that slowness here proves nothing.
    pub is_handicapped: bool,
    pub default_time: Duration,
    pub notes: Vec<String>,
    /// What runs here, but not on the judge.
    pub refusals: Vec<Refusal>,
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
    /// When, by the `clock`, the whole check is to be over.
    pub end: Duration,
    scratch: PathBuf,
    built: Vec<PathBuf>,
    mark: Mark,
    /// What is wrong with the surroundings. From then on every run counts as cancelled.
    trouble: OnceLock<String>,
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
    /// Not the solution, but the trivial program in its place.
    Trivial,
}

/// What ends a run that does not end by itself.
struct Until<'u> {
    limit: Duration,
    cancel: &'u dyn Fn() -> bool,
    wrong_answer: bool,
}

#[derive(Clone, Default)]
pub struct Run {
    pub output: Output,
    pub stderr: Arc<str>,
    pub symptom: Option<Symptom>,
    /// Ended from outside before it showed anything either way.
    pub cancelled: bool,
    /// Whether it ended by itself.
    pub is_complete: bool,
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
        Self {
            build,
            source,
            end: Duration::MAX,
            scratch: scratch.into(),
            built: files_under(scratch).unwrap_or_default(),
            mark: Mark::new(scratch),
            trouble: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.source.as_ref().map_or("the command", |(_, name)| name)
    }

    pub fn time_left(&self) -> Duration {
        let is_ended = interrupt::requested() || self.trouble.get().is_some();
        if is_ended { Duration::ZERO } else { self.end.saturating_sub(clock::now()) }
    }

    /// Whether a run would be cancelled at once.
    pub fn is_stopped(&self) -> bool {
        self.time_left().is_zero()
    }

    /// Fails if a run has shown that the surroundings are at fault.
    pub fn check_surroundings(&self) -> Result<()> {
        self.trouble.get().map_or(Ok(()), |trouble| Err(Error::Inconclusive(trouble.clone())))
    }

    /// Whether a trivial program runs in the solution's place.
    /// If not, the surroundings are at fault.
    pub fn runs_trivial_program<P: Engines>(&self, input: &Input<P>) -> bool {
        if self.build.trivial.is_none() {
            return true;
        }
        let run = self.confirm(Mode::Trivial, input, PATIENCE);
        let works = run.is_complete && run.output.text.trim_end() == "#1 0";
        if !works && !run.cancelled {
            let said = messages::gist(&format!("{}{}", run.stderr, run.output.text));
            _ = self.trouble.set(format!(
                "no verdict: {} fails, but so does a trivial program in its place\n{said}",
                self.name()
            ));
        }
        works
    }

    /// Runs it until it is done, has had `limit` of time, or the check is over.
    pub fn run<P: Engines>(&self, mode: Mode, input: &Input<P>, limit: Duration) -> Run {
        let until = Until { limit, cancel: &|| self.is_stopped(), wrong_answer: false };
        self.run_on(mode, input, until)
    }

    /// The same for a run that a verdict hangs on, which may go a little past the end.
    pub fn confirm<P: Engines>(&self, mode: Mode, input: &Input<P>, limit: Duration) -> Run {
        let cancel = &|| clock::now().saturating_sub(self.end) > PATIENCE;
        self.run_on(mode, input, Until { limit, cancel, wrong_answer: false })
    }

    /// Runs it until it is done, has had `limit` of time, prints a wrong answer, or
    /// `cancel` says so.
    pub fn run_unless<P: Engines>(
        &self,
        mode: Mode,
        input: &Input<P>,
        limit: Duration,
        cancel: &dyn Fn() -> bool,
    ) -> Run {
        // A sanitizer may yet say why the answer is wrong.
        let until = Until { limit, cancel, wrong_answer: mode != Mode::Sanitized };
        self.run_on(mode, input, until)
    }

    fn run_on<P: Engines>(&self, mode: Mode, input: &Input<P>, until: Until<'_>) -> Run {
        if !interrupt::requested() && self.trouble.get().is_none() && !(until.cancel)() {
            match self.attempt(mode, &input.bytes, &P::core().answers(&input.cases), until) {
                Ok(run) => return run,
                Err(error) => {
                    let cause = surroundings::check_folder(&self.scratch, &self.built).err();
                    _ = self.trouble.set(cause.unwrap_or(error).to_string());
                }
            }
        }
        Run { cancelled: true, ..Run::default() }
    }

    fn attempt(&self, mode: Mode, input: &[u8], expected: &[i64], until: Until<'_>) -> Result<Run> {
        let folder =
            tempfile::tempdir_in(&self.scratch).or_inconclusive("make a temporary folder")?;
        let (file, written) = (folder.path().join("input.txt"), folder.path().join(WRITTEN));
        write(&file, input)?;
        fs::create_dir(&written).or_inconclusive("make a temporary folder")?;

        let is_sanitized = matches!(mode, Mode::Sanitized | Mode::Symbolized);
        let mut command = self.command(mode, folder.path());
        let is_limited = self.build.limits_apply && !is_sanitized;
        let stack =
            if is_sanitized || mode == Mode::RoomyStack { ROOMY_STACK } else { judge::STACK };
        let limits = Limits {
            is_bare: false,
            time: Some(until.limit),
            memory: Some(if is_limited { judge::MEMORY } else { RUNAWAY_MEMORY }),
            stack: self.build.limits_apply.then_some(stack),
            address_space: is_limited.then_some(RUNAWAY_MEMORY),
            file_size: self.source.is_some().then_some(OUTPUT_LIMIT),
        };
        let mut stdin = File::open(&file).or_inconclusive("open the input")?;
        let shared = stdin.try_clone().or_inconclusive("open the input")?;
        let started = clock::now();
        let has_gone_wrong = |mut stdout: &File| {
            let mut printed = Vec::new();
            _ = stdout.rewind().and_then(|()| stdout.take(1 << 14).read_to_end(&mut printed));
            Output::read_beginning(&printed, expected.len()).first_wrong(expected).is_some()
        };
        let watch = |stdout: &File| {
            (until.cancel)()
                || until.wrong_answer
                    && clock::now() > started + WRONG_RUN
                    && has_gone_wrong(stdout)
        };
        let most_read = CHATTER + ANSWER_BYTES * expected.len() as u64;
        let job = Job {
            input: Some(shared),
            limits,
            watch_output: Some(&watch),
            most_read: Some(most_read),
            ..Job::default()
        };
        let mut finished = job.run(&mut command)?;
        let written = files_under(&written).unwrap_or_default();
        if written.iter().filter_map(|it| Some(it.metadata().ok()?.len())).sum::<u64>()
            >= OUTPUT_LIMIT
        {
            finished.ending = Ending::Flooded(Stream::Files);
        }
        let written =
            written.iter().filter_map(|it| read_ends(File::open(it).ok()?, most_read).ok());
        let is_complete = matches!(finished.ending, Ending::Exited(_));
        let output = Output::choose(&finished.stdout, written, expected, is_complete);
        let symptom = is_sanitized.then(|| Symptom::of_sanitizer(&finished, self.copy())).flatten();
        let symptom = symptom.or_else(|| Symptom::of(&finished, &output, expected));
        if symptom.is_some() {
            surroundings::check_folder(&self.scratch, &self.built)?;
            if is_complete && !is_sanitized && output.answers.is_none() {
                surroundings::check_start(&finished.stderr)?;
                surroundings::check_start(&output.text)?;
            }
        }
        Ok(Run {
            cancelled: finished.ending == Ending::Stopped && symptom.is_none(),
            is_complete,
            symptom,
            output,
            read_standard_input: !stdin.stream_position().is_ok_and(|position| position == 0),
            stderr: finished.stderr.into(),
            time: finished.time,
            peak_memory: finished.peak_memory,
        })
    }

    fn command(&self, mode: Mode, folder: &Path) -> Command {
        let words = match (mode, &self.build.sanitizer) {
            (Mode::Sanitized | Mode::Symbolized, Sanitizer::Built(words)) => Some(words),
            (Mode::Timed, _) => self.build.timed.as_ref(),
            (Mode::RoomyStack, _) => self.build.roomy.as_ref(),
            (Mode::Trivial, _) => self.build.trivial.as_ref(),
            _ => None,
        };
        let words = words.unwrap_or(&self.build.plain);
        let mut command = Command::new(&words[0]);
        self.mark.put_on(surroundings::without_colour(command.args(&words[1..])));
        // A command's arguments are relative to where it was typed.
        if self.source.is_none() {
            return command;
        }
        let symbolize = u8::from(mode == Mode::Symbolized);
        surroundings::as_on_the_judge(&mut command)
            .current_dir(folder)
            .env("BANRYE_INPUT", folder.join("input.txt"))
            .env("BANRYE_OUTPUT", folder.join(WRITTEN))
            .envs([("PYTHONHASHSEED", "0"), ("RUST_BACKTRACE", "0")])
            // PyPy would size it by the CPU's cache, which on a server can be most of the limit.
            .env("PYPY_GC_NURSERY", "4MB")
            .env(
                "ASAN_OPTIONS",
                format!("detect_leaks=0:handle_abort=1:handle_sigfpe=1:allow_addr2line=1:symbolize={symbolize}"),
            );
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
