//! Runs a child to its end, and leaves nothing of it behind.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use banrye_report::{Context, Error, Listener, Result, files};
use wait4::Wait4;

use crate::gauge::{Gauge, own_memory};
use crate::relay::relay;
use crate::system::Group;
use crate::{Limits, clock, interrupt};

/// The most output that is kept of each stream. A child that prints more is cut off.
pub const OUTPUT_LIMIT: u64 = 64 << 20;

/// How to run a child.
#[derive(Default)]
pub struct Job<'j> {
    /// Its standard input, which is otherwise empty.
    pub input: Option<File>,
    /// By the clock, less any pause.
    pub timeout: Option<Duration>,
    /// On the time, memory and files that it uses. By default there are none.
    pub limits: Limits,
    /// Whether it is asked to stop before it is killed, to let it write its last words.
    pub graceful: bool,
    /// Whether it runs to its end after a request to stop banrye.
    pub outlasts_ctrl_c: bool,
    /// Of a stream with more bytes than this, only the beginning and the end are read.
    pub most_read: Option<u64>,
    /// Ends it early by returning true. It is shown the standard error so far.
    pub watch: Option<&'j mut dyn FnMut(&File) -> bool>,
    /// The same, for standard output.
    pub watch_output: Option<&'j dyn Fn(&File) -> bool>,
}

/// Why a child is no longer running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The job did not cut it short. It may have crashed, or been killed from outside.
    Exited(ExitStatus),
    /// It went past the job's `timeout`, or its limit on time.
    TimedOut,
    /// It went past its limit on memory.
    OutOfMemory,
    /// It wrote [`OUTPUT_LIMIT`] bytes.
    Flooded(Stream),
    /// By Ctrl-C, or by one of the job's watches.
    Stopped,
}

/// Where a child writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Output,
    /// Standard error.
    Error,
    /// Files that it opens itself. A job does not watch these, so only its caller can tell.
    Files,
}

/// A child that has ended, with what it printed and used.
pub struct Finished {
    /// Whether it ended by itself or was cut short, and why.
    pub ending: Ending,
    /// Only the two ends, if there is more than the job's `most_read`.
    pub stdout: Vec<u8>,
    /// Cut in the same way, and decoded.
    pub stderr: String,
    /// User and system time, summed over its threads.
    pub cpu: Duration,
    /// What counts against a limit: its time on one CPU, and asleep.
    pub time: Duration,
    /// The most bytes that it had resident.
    pub peak_memory: u64,
}

impl Finished {
    /// Whether it ended by itself, with exit code 0.
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// `None` if it was cut short, or ended by a signal.
    pub fn exit_code(&self) -> Option<i32> {
        if let Ending::Exited(status) = self.ending { status.code() } else { None }
    }

    /// Standard output, decoded from whatever encoding it seems to have.
    pub fn stdout_text(&self) -> String {
        files::decoded(&self.stdout).into_owned()
    }

    /// Itself if it succeeded, and otherwise an error with what it said.
    pub fn or_fail(self, attempt: &str) -> Result<Self> {
        Err(Error::Inconclusive(match self.ending {
            _ if self.succeeded() => return Ok(self),
            Ending::Stopped => "interrupted".into(),
            Ending::TimedOut => format!("cannot {attempt}: it takes too long"),
            _ => format!("cannot {attempt}:\n{}", last_lines(&self.stderr, 40)),
        }))
    }
}

/// The end of a log: at most `count` lines, which must be 1 or more.
pub fn last_lines(text: &str, count: usize) -> &str {
    let text = text.trim_end();
    text.rmatch_indices('\n').nth(count - 1).map_or(text, |(at, _)| &text[at + 1..])
}

/// Runs a tool with no limits.
pub fn run(command: &mut Command) -> Result<Finished> {
    Job::default().run(command)
}

/// The same for a long one, whose progress the listener hears of.
pub fn run_relayed(command: &mut Command, listener: Listener<'_>) -> Result<Finished> {
    Job { graceful: true, watch: Some(&mut relay(listener)), ..Job::default() }.run(command)
}

impl Job<'_> {
    /// Waits for the child to end. A child that fails is no error here, but one that
    /// cannot start is.
    pub fn run(self, command: &mut Command) -> Result<Finished> {
        let program = command.get_program().to_string_lossy().into_owned();
        match self.supervise(command) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let is_whole_line = program.contains(' ') && command.get_args().len() == 0;
                Err(Error::Inconclusive(if is_whole_line {
                    format!(
                        "cannot run \"{program}\": no program has that name. If it is a program and its arguments, leave out the quotes"
                    )
                } else {
                    format!("cannot run {program}: it is not installed, or not on PATH")
                }))
            }
            result => result.or_inconclusive(format_args!("run {program}")),
        }
    }

    fn supervise(mut self, command: &mut Command) -> io::Result<Finished> {
        const POLL: Duration = Duration::from_millis(20);
        const GRACE: Duration = Duration::from_secs(8);

        // Files, unlike pipes, need no reader, and a grandchild cannot hold them open against us.
        let streams = [tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?];
        command.stdin(self.input.take().map_or(Stdio::null(), Stdio::from));
        command.stdout(streams[0].reopen()?).stderr(streams[1].reopen()?);
        let streams = streams.map(tempfile::NamedTempFile::into_file);
        let (group, mut child) = Group::spawn(command, self.limits)?;
        let (mut gauge, started) = (Gauge::new(child.id()), Instant::now());
        let deadline = self.timeout.map(|timeout| clock::now() + timeout);
        let (sender, exit) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait4()));

        let flooded = || {
            let is_full =
                |file: &File| file.metadata().is_ok_and(|about| about.len() >= OUTPUT_LIMIT);
            streams.iter().position(is_full).map(|index| [Stream::Output, Stream::Error][index])
        };
        let Limits { time: time_limit, memory: memory_limit, .. } = self.limits;
        // Threads can add up to more CPU time than has passed.
        let time = |cpu: Duration, gauge: &Gauge| started.elapsed().min(cpu + gauge.asleep);
        let (mut cut_short, mut usage) = (None, None);
        while cut_short.is_none() && usage.is_none() {
            usage = exit.recv_timeout(POLL).ok();
            if usage.is_none() && (time_limit.is_some() || memory_limit.is_some()) {
                gauge.update(&group);
            }
            if let Some(stream) = flooded() {
                cut_short = Some(Ending::Flooded(stream));
            } else if usage.is_some() {
                break;
            } else if memory_limit.is_some_and(|limit| gauge.peak_memory > limit) {
                cut_short = Some(Ending::OutOfMemory);
            } else if time_limit.is_some_and(|limit| time(gauge.cpu, &gauge) > limit)
                || deadline.is_some_and(|deadline| clock::now() > deadline)
            {
                cut_short = Some(Ending::TimedOut);
            } else if interrupt::requested() && !self.outlasts_ctrl_c
                || self.watch.as_mut().is_some_and(|watch| watch(&streams[1]))
                || self.watch_output.is_some_and(|watch| watch(&streams[0]))
            {
                cut_short = Some(Ending::Stopped);
            }
        }
        if usage.is_none() && self.graceful {
            group.ask_to_stop();
            usage = exit.recv_timeout(GRACE).ok();
        }
        drop(group);
        let usage = usage.or_else(|| exit.recv().ok()).ok_or(io::ErrorKind::BrokenPipe)??;
        let (cpu, peak) = (usage.rusage.utime + usage.rusage.stime, usage.rusage.maxrss);
        // On Linux a child's peak starts from its parent's size.
        if memory_limit.is_some_and(|limit| peak > limit && peak > own_memory()) {
            cut_short = Some(Ending::OutOfMemory);
        }
        let time = time(cpu.max(gauge.cpu), &gauge);

        let [stdout, stderr] =
            streams.map(|it| files::read_ends(it, self.most_read.unwrap_or(OUTPUT_LIMIT)));
        Ok(Finished {
            ending: cut_short.unwrap_or(Ending::Exited(usage.status)),
            stdout: stdout?,
            stderr: files::decoded(&stderr?).into_owned(),
            cpu,
            time,
            peak_memory: peak.max(gauge.peak_memory),
        })
    }
}
