//! Ctrl-C and its like, as a flag that long commands poll.

use std::sync::atomic::{AtomicBool, Ordering};

pub static FLAG: AtomicBool = AtomicBool::new(false);

/// From now on a request to stop sets the flag instead of ending the process.
pub fn listen() {
    extern "C" fn raise(_signal: i32) {
        FLAG.store(true, Ordering::Relaxed);
    }
    super::unix::handle_stop_signals(raise);
}

pub fn requested() -> bool {
    FLAG.load(Ordering::Relaxed)
}
