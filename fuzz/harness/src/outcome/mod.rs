//! What a run leaves behind. [`report`] and the types that it holds make up `report.json`, so a
//! change to their fields must still open the reports that users have stored.

pub mod change;
pub mod error;
pub mod figures;
pub mod finding;
pub mod journal;
pub mod lines;
pub mod merge;
pub mod render;

pub mod raw_input;
pub mod report;
pub mod search;
pub mod shard;
pub mod tally;
pub mod words;
