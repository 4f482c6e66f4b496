//! Runs a child under limits. What differs from system to system is in `system`.

pub mod background;
pub mod clock;
mod crash;
mod gauge;
pub mod interrupt;
mod job;
mod limits;
mod relay;
mod strays;
pub mod system;

pub use self::crash::Crash;
pub use self::gauge::cpu_name;
pub use self::job::{Ending, Finished, Job, OUTPUT_LIMIT, Stream, last_lines, run, run_relayed};
pub use self::limits::Limits;
pub use self::relay::Tail;
pub use self::strays::Mark;
pub use self::system::{END_OF_INPUT, quoted};
