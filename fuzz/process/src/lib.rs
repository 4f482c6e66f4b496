//! Runs one child process under limits, and leaves nothing of it behind. Start at [`Job`].
//!
//! | File | Job |
//! |---|---|
//! | `job` | Starts a child, watches it, and says how it ended |
//! | `limits`, `gauge` | What a child may use, and what it has used |
//! | `relay` | Passes on its progress, from its standard error |
//! | `crash` | Reads from its log why it died |
//! | `strays` | Ends the descendants that have left its process group |
//! | [`interrupt`] | Ctrl-C, as a flag |
//! | [`clock`] | A clock that stands still while banrye is suspended |
//! | [`system`] | All that differs between Unix and Windows |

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
