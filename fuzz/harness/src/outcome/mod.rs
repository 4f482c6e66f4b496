//! What a run leaves behind. [`finding`], [`tally`] and [`report`] make up `report.json`, so a
//! change to their fields must still open the reports that users have stored.

pub mod finding;
pub mod journal;
pub mod merge;
pub mod report;
pub mod tally;
pub mod words;
