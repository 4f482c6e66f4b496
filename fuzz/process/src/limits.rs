//! What may end a child before it ends itself.

use std::time::Duration;

/// Sizes are in bytes.
#[derive(Clone, Copy, Default)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows enforces none of the last three"))]
pub struct Limits {
    /// Time on the CPU or asleep. Time spent waiting for a busy CPU does not count.
    pub time: Option<Duration>,
    /// Memory that is touched.
    pub memory: Option<u64>,
    // The system enforces these, where it can.
    pub stack: Option<u64>,
    pub address_space: Option<u64>,
    pub file_size: Option<u64>,
}
