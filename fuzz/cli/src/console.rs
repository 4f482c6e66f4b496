//! Results on standard output; progress, warnings and errors on standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use banrye_report::{Context, Event, RED, YELLOW, inert};
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};

/// What was typed, and where results go.
pub struct Console<'o> {
    output: &'o mut dyn Write,
    pub typed: String,
}

impl<'o> Console<'o> {
    pub fn new(output: &'o mut dyn Write, typed: String) -> Self {
        Self { output, typed }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Error::ClosedPipe),
            result => Ok(result.or_inconclusive("write the output")?),
        }
    }

    /// Prints the last output. A closed pipe must not hide the verdict in the exit code.
    pub fn conclude(&mut self, text: &str) -> Result<()> {
        match self.print(text) {
            Err(Error::ClosedPipe) => Ok(()),
            result => result,
        }
    }
}

pub fn status(message: impl Display) {
    say(format_args!("{}", inert(&message.to_string())));
}

pub fn warn(message: impl Display) {
    say(format_args!("{YELLOW}warning{YELLOW:#}: {}", inert(&message.to_string())));
}

pub fn error(error: &Error) {
    let message = inert(&error.to_string());
    if let Error::Input { error, .. } = error
        && let (line, span) = error.excerpt()
        && !line.is_empty()
    {
        let snippet = Snippet::source(line)
            .line_start(error.line())
            .annotation(AnnotationKind::Primary.span(span));
        return say(
            Renderer::styled().render(&[Level::ERROR.primary_title(&message).element(snippet)])
        );
    }
    say(format_args!("{RED}error{RED:#}: {message}"));
}

fn say(message: impl Display) {
    // Unlike `eprintln!`, this survives a standard error that is closed or full.
    _ = writeln!(anstream::stderr(), "{message}");
}

/// A listener that shows a run's events on standard error. Dropping it clears the progress bar.
pub fn follower() -> impl Fn(Event<'_>) + Sync {
    let progress = Mutex::new(None::<Progress>);
    move |event| {
        let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Status(message) => {
                *progress = None;
                status(message);
            }
            Event::Progress { fraction, message } => {
                progress.get_or_insert_with(Progress::new).update(fraction, message.to_string())
            }
            Event::Draft(_) => {}
            Event::Found(saved) => {
                let say = || status(format_args!("Found: {}", saved.finding.summary));
                progress.as_ref().map_or_else(say, |progress| progress.bar.suspend(say));
            }
        }
    }
}

/// A bar on a terminal, and an occasional line in a log.
struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    const STEPS: u64 = 1000;

    fn new() -> Self {
        let style = ProgressStyle::with_template("[{bar:24}] {elapsed:>3} {wide_msg}")
            .expect("a valid template");
        Self {
            bar: ProgressBar::new(Self::STEPS).with_style(style.progress_chars("=> ")),
            last_line: Instant::now(),
        }
    }

    fn update(&mut self, fraction: f64, message: String) {
        // Lines thin out, so that a night's campaign does not flood its log.
        let pause = (self.bar.elapsed() / 5).max(Duration::from_secs(3));
        if self.bar.is_hidden() && self.last_line.elapsed() > pause {
            self.last_line = Instant::now();
            status(format_args!("{:3.0}% {message}", 100.0 * fraction.min(1.0)));
        }
        self.bar.set_position((fraction * Self::STEPS as f64) as u64);
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A word that a shell takes as it is.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    banrye_process::quoted(&word.as_ref().to_string_lossy())
}
