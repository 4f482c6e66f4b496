//! Ctrl-C and its like, as a flag that long commands poll.

use std::sync::atomic::{AtomicBool, Ordering};

pub use crate::system::handle_stop_requests as listen;

/// Set by a request to stop, once [`listen`] has been called.
/// Until then such a request ends the process.
pub static FLAG: AtomicBool = AtomicBool::new(false);

/// Whether the user has asked banrye to stop.
pub fn requested() -> bool {
    FLAG.load(Ordering::Relaxed)
}
