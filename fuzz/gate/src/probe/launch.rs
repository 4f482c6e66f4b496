//! Starts a probe on some files, and reads what it prints.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use banrye_core::text;
use banrye_harness::{Failure, Rules, STACK};
use banrye_probe::{Request, Task};
use banrye_process::{self as process, Ending, Job, Limits};
use banrye_report::{Context, Error, Kind, Result};

use super::death::{self, PATIENCE};

/// While shrinking, a case that takes this long counts as stuck.
const QUICK_PATIENCE: Duration = Duration::from_millis(150);
/// The harness's own frames are deeper than the probe's. With this much more, a case that was
/// shrunk to the very edge of the stack overflows it in `replay` too.
const SPARE_STACK: usize = 8 << 10;
const MOST_MEMORY: u64 = 1 << 30;

/// One engine in one build.
#[derive(Clone, Default)]
pub(crate) struct Probe {
    pub program: PathBuf,
    /// `banrye` needs its command before the request.
    pub is_banrye: bool,
    pub engine: String,
    pub is_hasty: bool,
    pub outlasts_ctrl_c: bool,
    /// Whether a death says where it happened, which can take a second.
    pub traces: bool,
    /// A setting for an instrumented build.
    pub variable: Option<(&'static str, OsString)>,
}

pub(crate) struct Readings {
    /// For each file that it finished, each case's two numbers.
    pub files: Vec<Vec<[i64; 2]>>,
    /// How it ended on the next file, if it did.
    pub death: Option<Failure>,
}

impl Probe {
    pub fn new(program: impl Into<PathBuf>, engine: &str) -> Self {
        Self { program: program.into(), engine: engine.into(), ..Self::default() }
    }

    /// Uses the running program as the probe, so that must be `banrye`.
    pub fn in_this_program(engine: &str) -> Result<Self> {
        let program = std::env::current_exe().or_inconclusive("find this program")?;
        Ok(Self { is_banrye: true, ..Self::new(program, engine) })
    }

    /// The back ends that this build has for a puzzle, with the default last.
    /// An older probe lists none.
    pub fn back_ends(program: &Path, puzzle: &str) -> Result<Vec<String>> {
        let run = process::run(command(program).arg(puzzle))?;
        Ok(run.stdout_text().lines().map(String::from).collect())
    }

    pub fn run<P: Rules>(
        &self,
        task: Task,
        laps: u64,
        files: &[impl AsRef<[P::Case]>],
    ) -> Result<Readings> {
        let written: Vec<_> = files.iter().map(|file| text::write(file.as_ref())).collect();
        let mut readings = self.run_on(P::NAME, task, laps, &written)?;
        let lines =
            |file: &[P::Case]| file.len() * if task == Task::Weigh { laps as usize } else { 1 };
        let is_short =
            |(file, lines_read): (&_, &Vec<_>)| lines(AsRef::as_ref(file)) != lines_read.len();
        if let Some(index) = files.iter().zip(&readings.files).position(is_short) {
            readings.death = Some(miscount(&self.engine));
            readings.files.truncate(index);
        }
        if let (Some(death), Some(file)) = (&mut readings.death, files.get(readings.files.len())) {
            // Only a check prints as it goes, and its reading of other forms comes
            // after the last case.
            let last = file.as_ref().len() - 1;
            if death.case > last {
                death.summary += ", reading it cut short, padded or otherwise altered";
            }
            death.case = if death.case > 0 { death.case.min(last) } else { last };
        }
        Ok(readings)
    }

    pub fn run_on(
        &self,
        puzzle: &str,
        task: Task,
        laps: u64,
        files: &[impl AsRef<[u8]>],
    ) -> Result<Readings> {
        let write = || -> std::io::Result<std::fs::File> {
            let mut input = tempfile::tempfile()?;
            for file in files.iter().map(AsRef::as_ref) {
                input.write_all(&[format!("{}\n", file.len()).as_bytes(), file].concat())?;
            }
            input.rewind().map(|()| input)
        };
        let request = Request {
            puzzle: puzzle.into(),
            engine: self.engine.clone(),
            task,
            laps,
            stack: (STACK + SPARE_STACK) as u64,
            patience: if self.is_hasty { QUICK_PATIENCE } else { PATIENCE },
        };
        let mut command = command(&self.program);
        command.args(self.is_banrye.then_some("probe")).args(request.words());
        command.env("RUST_BACKTRACE", if self.traces { "1" } else { "0" });
        command.envs(self.variable.clone());
        let run = Job {
            input: Some(write().or_inconclusive("write a temporary file")?),
            limits: Limits { memory: Some(MOST_MEMORY), ..Limits::default() },
            outlasts_ctrl_c: self.outlasts_ctrl_c,
            ..Job::default()
        }
        .run(&mut command)?;

        let mut lines: Vec<Vec<[i64; 2]>> = vec![Vec::new()];
        for line in run.stdout_text().lines() {
            let numbers =
                line.split_once(' ').and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
            match numbers {
                _ if line.is_empty() => lines.push(Vec::new()),
                numbers => lines.last_mut().expect("there is one").extend(numbers),
            }
        }
        let unfinished = lines.pop().expect("there is one").len();
        let death = death::of(&run, &self.engine, unfinished);
        if run.ending == Ending::Stopped || death.is_none() && lines.len() != files.len() {
            run.or_fail("run the probe")?;
            return Err(Error::Inconclusive("the probe left out some cases".into()));
        }
        Ok(Readings { files: lines, death })
    }
}

pub(super) fn miscount(engine: &str) -> Failure {
    let summary = "reads another number of cases than a valid input has";
    Failure::new(Kind::Misread, summary).of_core(engine, 0)
}

/// Less the user's settings that would keep ASan from starting, or change what a death prints.
fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env("ASAN_OPTIONS", ASAN_OPTIONS)
        .env_remove("LD_PRELOAD")
        .env_remove("RUST_LIB_BACKTRACE");
    command
}

/// The probe handles signals and names frames itself, so no symbolizer is needed. New memory is
/// filled with rubbish, so that reading it changes an answer.
const ASAN_OPTIONS: &str = "abort_on_error=1:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:detect_leaks=0:detect_stack_use_after_return=0:malloc_context_size=0:quarantine_size_mb=16:max_malloc_fill_size=1048576";
