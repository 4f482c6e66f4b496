//! Turns a panic into a value.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<Option<[String; 2]>> = const { Cell::new(None) };
}

/// Runs `work`, catching its panic without printing it. The error is its place and its message.
///
/// The hook goes in front of libFuzzer's, which aborts, so this works in fuzz targets too.
#[inline]
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, [String; 2]> {
    install_hook();
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(outer);
    result.map_err(|payload| {
        // The program may have replaced the hook since.
        let message = payload
            .downcast_ref::<&str>()
            .map(|it| it.to_string())
            .or(payload.downcast_ref().cloned());
        CAUGHT.take().unwrap_or([String::new(), message.unwrap_or_default()])
    })
}

#[inline]
fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let unguarded = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                return unguarded(info);
            }
            let location = info.location().map(|at| format!("{}:{}", at.file(), at.line()));
            let message = info.payload_as_str().unwrap_or("no message").to_owned();
            CAUGHT.set(Some([location.unwrap_or_default(), message]));
        }));
    });
}
