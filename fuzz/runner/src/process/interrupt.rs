//! Ctrl-C and its like, as a flag that long commands poll.

use std::sync::atomic::{AtomicBool, Ordering};

pub static FLAG: AtomicBool = AtomicBool::new(false);

/// From now on a signal sets the flag instead of ending the process.
pub fn listen() {
    // This fails only if a handler is already set, and then it is this one.
    _ = ctrlc::set_handler(|| FLAG.store(true, Ordering::Relaxed));
}

pub fn requested() -> bool {
    FLAG.load(Ordering::Relaxed)
}
