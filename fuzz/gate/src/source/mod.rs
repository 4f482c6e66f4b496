//! Reads and builds banrye's own source, at any revision.
//!
//! | File | Job |
//! |---|---|
//! | `checkout` | The user's copy on disk |
//! | `tree` | One version's files, in memory |
//! | `stage` | A folder in which one tree after another is built |
//! | `cargo` | Starts cargo |
//! | `incremental` | Mends the caches that a killed build leaves |

pub mod cargo;
pub mod checkout;
pub mod incremental;
pub mod stage;
pub mod tree;
