//! All that differs from system to system. Each file has the items that are named here.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod this;

pub use this::{
    END_OF_INPUT, FILE_SHIM, Group, HAS_SANITIZERS, LINK_FLAGS, describe, handle_stop_requests,
    is_kill, path_from_bytes, quoted, stack_flag,
};
