//! Passes on how far a child has come, from what it says on standard error.

use std::fs::File;
use std::io::Read;

use banrye_report::{Event, Listener, files};

/// The whole lines that have been added to a log since the last look.
#[derive(Default)]
pub struct Tail(Vec<u8>);

impl Tail {
    /// The new lines. An unfinished one is held back until its end comes.
    pub fn read(&mut self, mut log: &File) -> String {
        _ = log.read_to_end(&mut self.0);
        let whole_lines = self.0.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        files::decoded(self.0.drain(..whole_lines).as_slice()).into_owned()
    }
}

/// A job's `watch` that follows cargo's `Compiling` lines and banrye's own `42% ...` lines.
pub fn relay(listener: Listener<'_>) -> impl FnMut(&File) -> bool {
    let (mut tail, mut crates, mut latest) = (Tail::default(), 0.0, None);
    move |log| {
        for line in tail.read(log).lines().map(str::trim) {
            let percent = line
                .split_once("% ")
                .and_then(|(percent, rest)| Some((percent.parse::<f64>().ok()?, rest)));
            if let Some((percent, rest)) = percent {
                latest = Some((percent / 100.0, rest.to_owned()));
            } else if let Some(name) =
                line.strip_prefix("Compiling ").and_then(|rest| rest.split(' ').next())
            {
                // Cargo does not say how many there will be.
                crates += 1.0;
                latest = Some((crates / (crates + 10.0), format!("compiling {name}")));
            } else if line.starts_with("Blocking waiting") {
                latest = Some((0.0, "waiting for another build".into()));
            }
        }
        if let Some((fraction, message)) = &latest {
            listener(Event::Progress { fraction: *fraction, message });
        }
        false
    }
}
