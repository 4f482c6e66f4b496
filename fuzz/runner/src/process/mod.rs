//! Runs a child under limits. What differs from system to system is in `unix`.

pub mod interrupt;
mod job;
mod relay;
#[allow(unsafe_code)]
pub(crate) mod unix;

pub(crate) use job::{Ending, Job, OUTPUT_LIMIT, last_lines, run_relayed};
pub use job::{Finished, run};
pub(crate) use relay::Tail;
