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
    /// Most edges are never taken, and a test of so many at once needs only one branch.
    const GROUP: usize = 16;
    let (counters, mut counts) =
        (COUNTERS.get().copied().unwrap_or_default(), Vec::with_capacity(512));
    for (group, first) in counters.chunks(GROUP).zip((0..).step_by(GROUP)) {
        if group.iter().fold(0, |any, counter| any | counter.load(Relaxed)) > 0 {
            let all = (first..).zip(group.iter().map(|counter| counter.load(Relaxed)));
            counts.extend(all.filter(|&(_, count)| count > 0));
            group.iter().for_each(|counter| counter.store(0, Relaxed));
        }
    }
    counts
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
