//! The online judge's limits for one file of cases.

use std::time::Duration;

pub const MEMORY: u64 = 256 << 20;
pub const STACK: u64 = 1 << 20;
pub const TIME: Duration = Duration::from_secs(3);
pub const PYTHON_TIME: Duration = Duration::from_secs(15);
/// The judge has other machines and cases, so only a solution this many times too slow is at fault.
pub const LEEWAY: u32 = 2;
