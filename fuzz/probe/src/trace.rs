//! The callbacks of LLVM's SanitizerCoverage, which tell what the core did on one case.
//!
//! A *block* is a stretch of machine code with no branch. Each has a counter. In the *watched* blocks,
//! each comparison is recorded too. They are in the program, where no fuzz target links them.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use banrye_probe::{READINGS_PER_BLOCK, WATCHED};

/// Set in the counter of a watched block.
const IS_WATCHED: u32 = 1 << 31;
/// A block's later comparisons share the last record.
const MOST_COMPARISONS: usize = (READINGS_PER_BLOCK - 1) / 4;

static COUNTERS: OnceLock<&[AtomicU32]> = OnceLock::new();
/// Each block's address, and flags.
static ADDRESSES: OnceLock<&[[usize; 2]]> = OnceLock::new();

thread_local! {
    /// The current block's counter if that is watched, and how many comparisons it has made.
    static PLACE: Cell<(Option<&'static AtomicU32>, usize)> = const { Cell::new((None, 0)) };
    static RECORDS: RefCell<Records> = const { RefCell::new(Records { all: Vec::new(), made: Vec::new() }) };
}

struct Records {
    all: Vec<Option<Comparison>>,
    /// The indices of those that the current case has made.
    made: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Comparison {
    /// The least distance from below, and from above.
    distances: [u64; 2],
    times_equal: u64,
    /// Of the side that is not a constant.
    highest: u64,
}

/// Marks the blocks that the request names.
pub fn watch() {
    let flags = std::env::var(WATCHED).unwrap_or_default();
    for (counter, flag) in counters().iter().zip(flags.bytes()) {
        counter.store(if flag == b'1' { IS_WATCHED } else { 0 }, Relaxed);
    }
}

/// All that was seen since the last call: the number of each reading, and its value.
pub fn drain() -> Vec<[i64; 2]> {
    let mut readings = Vec::new();
    for (block, counter) in counters().iter().enumerate() {
        if let count @ 1.. = counter.load(Relaxed) & !IS_WATCHED {
            counter.store(counter.load(Relaxed) & IS_WATCHED, Relaxed);
            readings.push([(block * READINGS_PER_BLOCK) as i64, count.into()]);
        }
    }
    RECORDS.with_borrow_mut(|Records { all, made }| {
        for index in made.drain(..) {
            let Comparison { distances: [below, above], times_equal, highest } =
                all[index].take().expect("it was made");
            let first =
                index / MOST_COMPARISONS * READINGS_PER_BLOCK + index % MOST_COMPARISONS * 4;
            let values = [below, above, times_equal, highest].into_iter().zip(first as i64 + 1..);
            readings.extend(values.map(|(value, number)| [number, value as i64]));
        }
    });
    readings
}

/// Prints a line for each block: its lines of source, inlined ones included, with tabs between them.
pub fn list_blocks() {
    /// Few instructions are shorter than this, and few blocks longer than that.
    const STRIDE: usize = 3;
    const LONGEST: usize = 4096;
    let addresses = ADDRESSES.get().copied().unwrap_or_default();
    let starts: BTreeSet<usize> = addresses.iter().map(|[address, _]| *address).collect();
    for &[start, _] in addresses {
        let end = starts.range(start + 1..start + LONGEST).next().map_or(start + 64, |&it| it);
        let mut lines = BTreeSet::new();
        // It takes each for a return address, and looks at the byte before.
        for address in (start + 1..=end).step_by(STRIDE) {
            backtrace::resolve(address as _, |frame| {
                let place = frame.filename().zip(frame.lineno());
                lines.extend(place.map(|(file, line)| format!("{}:{line}", file.display())));
            });
        }
        println!("{}", Vec::from_iter(lines).join("\t"));
    }
}

fn counters() -> &'static [AtomicU32] {
    COUNTERS.get().copied().unwrap_or_default()
}

fn compare(constant: u64, other: u64) {
    let (Some(counter), made) = PLACE.get() else { return };
    PLACE.set((Some(counter), (made + 1).min(MOST_COMPARISONS - 1)));
    let block = counters().element_offset(counter).expect("one of the counters");
    RECORDS.with_borrow_mut(|records| {
        records.all.resize(counters().len() * MOST_COMPARISONS, None);
        let index = block * MOST_COMPARISONS + made;
        let record = records.all[index].get_or_insert_with(|| {
            records.made.push(index);
            Comparison { distances: [u64::MAX; 2], times_equal: 0, highest: 0 }
        });
        record.highest = record.highest.max(other);
        if other == constant {
            record.times_equal += 1;
        } else {
            let least = &mut record.distances[usize::from(other > constant)];
            *least = other.abs_diff(constant).min(*least);
        }
    });
}

// SAFETY: for all the functions below, these are the names and signatures that LLVM calls.

#[unsafe(no_mangle)]
unsafe extern "C" fn __sanitizer_cov_trace_pc_guard_init(
    start: *const AtomicU32,
    end: *const AtomicU32,
) {
    // SAFETY: they are the ends of one static array, which is touched through this slice alone.
    COUNTERS.get_or_init(|| unsafe {
        std::slice::from_raw_parts(start, end.offset_from_unsigned(start))
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __sanitizer_cov_pcs_init(start: *const [usize; 2], end: *const [usize; 2]) {
    // SAFETY: they are the ends of one static array, which never changes.
    ADDRESSES.get_or_init(|| unsafe {
        std::slice::from_raw_parts(start, end.offset_from_unsigned(start))
    });
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc_guard(counter: &'static AtomicU32) {
    // Only one thread solves, so a slower `fetch_add` is not needed.
    let count = counter.load(Relaxed);
    counter.store(count.wrapping_add(1), Relaxed);
    PLACE.set(((count & IS_WATCHED != 0).then_some(counter), 0));
}

macro_rules! comparisons {
    ($($name:ident: $operand:ty),*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(constant: $operand, other: $operand) {
            compare(constant.into(), other.into());
        }
    )*};
}
comparisons!(
    __sanitizer_cov_trace_cmp1: u8, __sanitizer_cov_trace_const_cmp1: u8,
    __sanitizer_cov_trace_cmp2: u16, __sanitizer_cov_trace_const_cmp2: u16,
    __sanitizer_cov_trace_cmp4: u32, __sanitizer_cov_trace_const_cmp4: u32,
    __sanitizer_cov_trace_cmp8: u64, __sanitizer_cov_trace_const_cmp8: u64
);

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_switch(value: u64, _cases: *const u64) {
    compare(0, value);
}
