//! Starts a probe, and exchanges messages with it.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Seek};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use banrye_process::system::Group;
use banrye_process::{Limits, last_lines};
use banrye_report::{Context, Error, Failure, Result, files};
use banrye_runtime::STACK;
use banrye_runtime::protocol::{Blob, GREETING, Reply, Request, Tilt, receive, send};

use crate::death::{self, PATIENCE};

/// The harness's own frames are deeper than the probe's. With this much more, a case that was
/// shrunk to the very edge of the stack overflows it in `replay` too.
const SPARE_STACK: usize = 8 << 10;

/// The probe handles signals and names frames itself, so no symbolizer is needed. New memory is
/// filled with rubbish, so that reading it changes an answer.
const ASAN_OPTIONS: &str = "abort_on_error=1:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:detect_leaks=0:detect_stack_use_after_return=0:malloc_context_size=0:quarantine_size_mb=16:max_malloc_fill_size=1048576";

/// A file's cases as a probe takes them, and how its code is tilted meanwhile.
pub type Bytes = (Vec<Blob>, Option<Tilt>);

/// One build, and those of its processes that are waiting for work.
pub struct Program {
    /// The program, and its arguments.
    pub command: Vec<OsString>,
    /// Each subject and back end that it can run.
    pub offers: Vec<(String, String)>,
    /// A case that takes this long is stuck.
    pub patience: Duration,
    /// In bytes.
    pub stack: usize,
    idle: Mutex<Vec<Process>>,
}

/// One back end of one subject in one build.
#[derive(Clone, Copy)]
pub struct Probe<'p> {
    /// The build.
    pub program: &'p Program,
    /// As the build offers it.
    pub subject: &'p str,
    /// One that it does not offer stands for its default.
    pub back_end: &'p str,
    /// A case that takes this long, and as long again for each megabyte, is stuck.
    pub patience: Duration,
    /// Whether each run gets a new process, which says where it dies. That can take a second.
    pub is_fresh: bool,
    /// Whether the heap is counted.
    pub is_weighed: bool,
}

struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
    log: std::fs::File,
    _group: Group,
}

impl Program {
    /// Starts it once, to hear what it offers.
    pub fn open(command: impl IntoIterator<Item: Into<OsString>>) -> Result<Self> {
        let command: Vec<OsString> = command.into_iter().map(Into::into).collect();
        let offers = Process::start(&command, false)?.1;
        Ok(Self {
            command,
            offers,
            patience: PATIENCE,
            stack: STACK + SPARE_STACK,
            idle: Mutex::default(),
        })
    }

    /// The same build, with processes of its own.
    pub fn again(&self) -> Self {
        Self {
            command: self.command.clone(),
            offers: self.offers.clone(),
            idle: Mutex::default(),
            ..*self
        }
    }

    /// With the default last.
    pub fn back_ends(&self, subject: &str) -> Vec<&str> {
        self.offers.iter().filter(|(its, _)| its == subject).map(|(_, name)| &**name).collect()
    }

    /// With the build's own patience.
    pub fn probe<'p>(&'p self, subject: &'p str, back_end: &'p str) -> Probe<'p> {
        Probe {
            program: self,
            subject,
            back_end,
            patience: self.patience,
            is_fresh: false,
            is_weighed: false,
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Probe<'_> {
    /// The reply to each file up to the first that it does not survive, and how it died on that one.
    pub fn run(&self, files: &[Bytes]) -> Result<(Vec<Reply>, Option<Failure>)> {
        let waiting = if self.is_fresh { None } else { self.program.idle().pop() };
        let start = || Process::start(&self.program.command, self.is_fresh).map(|it| it.0);
        let (mut process, mut replies) = (waiting.map_or_else(start, Ok)?, Vec::new());
        let megabytes =
            files.iter().flat_map(|(cases, _)| cases).map(|it| it.0.len() >> 20).max().unwrap_or(0);
        let request = Request {
            subject: self.subject.into(),
            back_end: self.back_end.into(),
            stack: self.program.stack,
            patience_ms: self.patience.as_millis() as u64 * (1 + megabytes as u64),
            is_weighed: self.is_weighed,
            files: files.to_vec(),
        };
        // The code under test may print a lot, and only its last words matter.
        _ = process.log.set_len(0).and_then(|()| process.log.rewind());
        let sent = send(process.child.stdin.as_mut().expect("it is piped"), &request);
        let receive = |_| receive(&mut process.output).map(|reply| replies.push(reply));
        if sent.and_then(|()| (0..files.len()).try_for_each(receive)).is_ok() {
            self.program.idle().extend((!self.is_fresh).then_some(process));
            return Ok((replies, None));
        }
        let (status, log) = process.end().or_inconclusive("run the probe")?;
        let lost = || {
            Error::Inconclusive(format!(
                "the probe was ended from outside:\n{}",
                last_lines(&log, 20)
            ))
        };
        let last = files.get(replies.len()).map_or(0, |(cases, _)| cases.len().saturating_sub(1));
        Ok((replies, Some(death::of(status, &log).ok_or_else(lost)?.of_core(self.back_end, last))))
    }

    /// The same, but it goes on after a death. That file has no reply.
    pub fn run_all(&self, files: &[Bytes]) -> Result<Vec<Option<Reply>>> {
        let mut all = Vec::new();
        while all.len() < files.len() {
            let (replies, death) = self.run(&files[all.len()..])?;
            all.extend(replies.into_iter().map(Some).chain(death.map(|_| None)));
        }
        Ok(all)
    }
}

impl Process {
    /// With its offers. The user's settings that would keep ASan from starting, or change what a
    /// death prints, are left out.
    fn start(words: &[OsString], traces: bool) -> Result<(Self, Vec<(String, String)>)> {
        let spawn = || -> io::Result<Self> {
            let (mut command, log) = (Command::new(&words[0]), tempfile::tempfile()?);
            command
                .args(&words[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(log.try_clone()?);
            command.envs([
                ("ASAN_OPTIONS", ASAN_OPTIONS),
                ("RUST_BACKTRACE", if traces { "1" } else { "0" }),
            ]);
            command.env_remove("LD_PRELOAD").env_remove("RUST_LIB_BACKTRACE");
            // It ends by itself once its input does.
            let (_group, mut child) =
                Group::spawn(&mut command, Limits { is_bare: true, ..Limits::default() })?;
            Ok(Self {
                output: BufReader::new(child.stdout.take().expect("it is piped")),
                child,
                log,
                _group,
            })
        };
        let mut process = spawn().or_inconclusive(format_args!("run {}", words[0].display()))?;
        let is_greeting =
            (&mut process.output).lines().map_while(io::Result::ok).any(|line| line == GREETING);
        match is_greeting.then(|| receive(&mut process.output)) {
            Some(Ok(offers)) => Ok((process, offers)),
            _ => {
                let log = process.end().map(|(_, log)| log).unwrap_or_default();
                Err(Error::Inconclusive(format!(
                    "the probe does not start, or is of another version:\n{}",
                    last_lines(&log, 20)
                )))
            }
        }
    }

    /// Its exit status and its log.
    fn end(mut self) -> io::Result<(std::process::ExitStatus, String)> {
        // One that has printed something else than a message is still alive, and may be writing.
        drop(self.child.stdin.take());
        io::copy(&mut self.output, &mut io::sink())?;
        let status = self.child.wait()?;
        Ok((status, files::decoded(&files::read_ends(self.log.try_clone()?, 1 << 20)?).into()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
