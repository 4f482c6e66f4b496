//! What may end a child before it ends itself.

use std::time::Duration;

/// What a child may use. Sizes are in bytes, and `None` sets no limit.
#[derive(Clone, Copy, Default)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows enforces none of the last four"))]
pub struct Limits {
    /// Time on the CPU or asleep. Time spent waiting for a busy CPU does not count.
    pub time: Option<Duration>,
    /// Memory that is touched.
    pub memory: Option<u64>,
    /// The size of the first thread's stack. Only Linux enforces it.
    pub stack: Option<u64>,
    /// Memory that is reserved, even if never touched. Only Linux enforces it.
    pub address_space: Option<u64>,
    /// The size of any one file that it writes. Windows does not enforce it.
    pub file_size: Option<u64>,
    /// Whether it starts with none of those three, and may outlive a banrye that is killed. Setting
    /// such things up takes a copy of banrye's address space, and the child is charged for that.
    pub is_bare: bool,
}
