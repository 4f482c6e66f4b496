//! Ctrl-C and its like, as a flag that long commands poll.

use std::sync::atomic::Ordering;

use crate::system;

pub use crate::limits::STOP_REQUESTED as FLAG;

/// From now on a request to stop sets the flag instead of ending the process.
pub fn listen() {
    system::handle_stop_requests();
}

pub fn requested() -> bool {
    FLAG.load(Ordering::Relaxed)
}
