//! The callbacks of LLVM's SanitizerCoverage, which count each edge of the machine code.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

static COUNTERS: OnceLock<&[AtomicU32]> = OnceLock::new();

/// Takes the program's counters, one for each edge.
#[inline(never)]
pub fn register(counters: &'static [AtomicU32]) {
    COUNTERS.get_or_init(|| counters);
}

/// The edges that were taken since the last call, each with its count.
pub(crate) fn drain() -> Vec<(u32, u32)> {
    let counters = COUNTERS.get().copied().unwrap_or_default().iter().zip(0..);
    let taken = counters.filter(|(counter, _)| counter.load(Relaxed) > 0);
    // A `swap` would lock the bus.
    let counts =
        taken.map(|(counter, edge)| (edge, counter.load(Relaxed), counter.store(0, Relaxed)));
    counts.map(|(edge, count, ())| (edge, count)).collect()
}

/// Defines the callbacks. Only a traced program does that, as a fuzz target has libFuzzer's.
#[macro_export]
macro_rules! edge_callbacks {
    () => {
        // SAFETY: for both functions, these are the names and signatures that LLVM calls.
        #[allow(unsafe_code)]
        const _: () = {
            use ::std::sync::atomic::{AtomicU32, Ordering::Relaxed};

            #[unsafe(no_mangle)]
            unsafe extern "C" fn __sanitizer_cov_trace_pc_guard_init(
                start: *const AtomicU32,
                end: *const AtomicU32,
            ) {
                // SAFETY: they are the ends of one static array, which is touched through this slice alone.
                $crate::edges::register(unsafe {
                    ::std::slice::from_raw_parts(start, end.offset_from_unsigned(start))
                });
            }

            #[unsafe(no_mangle)]
            extern "C" fn __sanitizer_cov_trace_pc_guard(counter: &AtomicU32) {
                // A count that is lost between threads does no harm, and `fetch_add` is far slower.
                counter.store(counter.load(Relaxed).wrapping_add(1), Relaxed);
            }
        };
    };
}
