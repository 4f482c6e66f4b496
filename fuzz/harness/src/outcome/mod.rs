//! What a run leaves behind. [`report`] and the types that it holds make up `report.json`, so a
//! change to their fields must still open the reports that users have stored.

pub mod change;
pub mod figures;
pub mod finding;
pub mod journal;
pub mod lines;
pub mod merge;
pub(crate) mod name;
pub mod report;
pub mod search;
pub(crate) mod shard;
pub mod tally;
pub mod words;
