//! Runs a child under limits. What differs from system to system is in `system`.

pub(crate) mod background;
pub(crate) mod clock;
mod crash;
mod gauge;
pub mod interrupt;
mod job;
mod limits;
mod relay;
mod strays;
pub(crate) mod system;

pub(crate) use crash::Crash;
pub(crate) use job::{Ending, Job, OUTPUT_LIMIT, Stream, last_lines, run_relayed};
pub use job::{Finished, run};
pub(crate) use limits::Limits;
pub(crate) use relay::Tail;
pub(crate) use strays::Mark;
pub use system::{END_OF_INPUT, quoted};
