//! What a run leaves behind: its findings, its report in every form, and the `--out` folder.
//!
//! [`Report`] and the types that it holds make up `report.json`, so a change to their fields must
//! still open the reports that users have stored.
//!
//! | File | Job |
//! |---|---|
//! | `report` | The [`Report`], with its steps and its [`Verdict`] |
//! | `failure` | One failed check, before it is shrunk to a finding |
//! | `finding`, `raw_input` | A counterexample as it is stored, even one of raw bytes |
//! | `tally`, `search`, [`lines`] | What was compared, how far searches got, and which lines ran |
//! | `change` | The lines and snapshots that a change touches |
//! | `journal` | How a long run reports progress and findings without printing |
//! | `shard`, `merge` | The parts of a campaign, and how their reports are joined |
//! | `figures` | The numbers by which one report is set beside another |
//! | `render/` | A report for the [`terminal`], as [`markdown`] and as [`html`] |
//! | [`store`] | Writes the `--out` folder, which several processes may share |
//! | `error`, [`files`], `words` | Errors, file access and wording, for other crates too |

mod change;
mod error;
mod failure;
mod figures;
pub mod files;
mod finding;
mod journal;
pub mod lines;
mod merge;
mod render;
pub mod store;

mod raw_input;
mod report;
mod search;
mod shard;
mod tally;
mod words;

pub use self::change::{ChangedFile, SnapshotChange, never_ran, summary};
pub use self::error::{Context, Error, Result};
pub use self::failure::{Failure, Retrial};
pub use self::files::{files_under, lock_folder, read_ends, write};
pub use self::finding::{Finding, Kind, REGRESSION_CASE, judge_output};
pub use self::journal::{Event, Journal, Listener};
pub use self::lines::{FileLines, Line};
pub use self::merge::merge;
pub use self::render::outline::{Block, Drawing, TextTable, is_long};
pub use self::render::scores::{Catch, Catches, ScoreRow};
pub use self::render::sections::Illustration;
pub use self::render::style::{BOLD, GREEN, RED, YELLOW, inert};
pub use self::render::{html, markdown, scores, sections, terminal};
pub use self::report::{
    Pace, Provenance, Ratio, Report, ReportingCommand, Revision, Saved, Speed, Status, Verdict,
};
pub use self::search::Point;
pub use self::shard::Shard;
pub use self::tally::{Compared, Coverage, FULL_SIZE, GUIDED_SMALLER, SHAPES, Tally};
pub use self::words::{counted, number};
