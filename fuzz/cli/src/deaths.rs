//! Turns an engine's death or hang in this process into a finding.

use std::path::Path;

use banrye_gate::engines;
use banrye_harness::{LostEngine, watchdog};
use banrye_puzzles::illustrate;
use banrye_report::{Block, Event, Finding, Saved, Verdict, sections, terminal};

use crate::console::{self, Console, quoted};
use crate::error::Result;
use crate::recorder::{Recorder, replay_command};

/// Far more than the largest input needs.
const MOST_MEMORY: u64 = 4 << 30;

/// Lets this process outlive an engine's death, and returns the way to shrink that finding. A
/// program that only calls [`run`](crate::run) keeps its own signals, and cannot be started
/// again as a probe.
pub fn outlive(memory: u64, console: &Console<'_>) -> fn(LostEngine) -> Finding {
    let started_with: Vec<String> = std::env::args_os().skip(1).map(quoted).collect();
    if console.typed != format!("banrye {}", started_with.join(" ")) {
        return |lost| lost.finding;
    }
    engines::outlive_engines(memory);
    |lost| {
        console::status(format_args!("{}; shrinking", lost.finding.summary));
        engines::shrink_death(lost)
    }
}

/// For a command with no report. `None` if the work was lost to a finding, which is then printed
/// and saved in `out`.
pub fn attend<T: Send + 'static>(
    out: &Path,
    console: &mut Console<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>> {
    let (shrink, mut result) = (outlive(MOST_MEMORY, console), None);
    let hear = |news| {
        result = news;
        result.is_none()
    };
    if let Some(lost) = watchdog::follow(|sender| _ = sender.send(work()), hear)? {
        show(shrink(lost), out, console)?;
    }
    Ok(result)
}

/// Prints such a finding, and saves it in `out`.
pub fn show(finding: Finding, out: &Path, console: &mut Console<'_>) -> Result<()> {
    let mut saved = Saved { id: finding.id(), reproduce: String::new(), finding };
    Recorder::open(out, &replay_command)?.save(Event::Found(&mut saved));
    let mut blocks = vec![Block::Verdict(Verdict::Fail, "an engine was lost".into())];
    blocks.extend(sections::finding(&saved, illustrate(&saved.finding)));
    console.conclude(&terminal::render(&blocks))
}
