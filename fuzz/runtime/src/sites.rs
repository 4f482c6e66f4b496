//! Records what the changed lines do. The gate writes a call of [`banrye_site`] into each of their
//! statements, conditions and values, which it calls *sites*.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use crate::protocol::{Flips, Seen, Tilt};

#[derive(Default)]
struct Records {
    /// By site.
    seen: Vec<Seen>,
    tilt: Option<Tilt>,
    flips: Flips,
    /// The latest first.
    recent: [(usize, u32); 4],
}

thread_local! {
    /// Only the thread that serves has these.
    static RECORDS: RefCell<Option<Records>> = const { RefCell::new(None) };
}

/// What was seen on the threads that the code under test has started.
static ELSEWHERE: Mutex<Vec<Seen>> = Mutex::new(Vec::new());

fn add(seen: &mut Vec<Seen>, site: usize, now: &Seen) {
    if site >= seen.len() {
        seen.resize(site + 1, Seen::NOTHING);
    }
    seen[site].add(now);
}

/// Records one run of a site, and returns the outcome that the code is to go on with.
// SAFETY: the name is banrye's own, and the gate declares it with this signature.
#[unsafe(no_mangle)]
pub fn banrye_site(site: usize, outcome: bool, left: i128, right: i128) -> bool {
    let gap = u64::try_from(left.abs_diff(right)).unwrap_or(u64::MAX);
    let mut now = Seen { nearest: [left, right], widest: gap, ..Seen::NOTHING };
    (now.times[usize::from(outcome)], now.least[usize::from(outcome)]) = (1, gap);
    let record = |records: &RefCell<Option<Records>>| {
        let mut records = records.try_borrow_mut().ok()?;
        let Records { seen, tilt, flips, recent } = records.as_mut()?;
        add(seen, site, &now);
        let is_flipped =
            tilt.is_some_and(|it| it.site == site && it.outcome != outcome && gap <= it.reach);
        if tilt.is_some() && (left, right) != (0, 0) {
            *recent = [
                (site, i128::BITS - left.unsigned_abs().leading_zeros()),
                recent[0],
                recent[1],
                recent[2],
            ];
        }
        flips.count += u64::from(is_flipped);
        if is_flipped && gap >= flips.gap {
            (flips.gap, flips.context) = (gap, *recent);
        }
        Some(outcome != is_flipped)
    };
    RECORDS.try_with(record).ok().flatten().unwrap_or_else(|| {
        add(&mut ELSEWHERE.lock().unwrap_or_else(PoisonError::into_inner), site, &now);
        outcome
    })
}

/// Sets the tilt from now on, and returns what the last one did.
pub(crate) fn tilt(tilt: Option<Tilt>) -> Flips {
    RECORDS.with_borrow_mut(|records| {
        let records = records.get_or_insert_default();
        (records.tilt, records.recent) = (tilt, Default::default());
        std::mem::take(&mut records.flips)
    })
}

/// The sites that ran since the last call.
pub(crate) fn drain() -> Vec<(usize, Seen)> {
    RECORDS.with_borrow_mut(|records| {
        let seen = &mut records.get_or_insert_default().seen;
        let elsewhere =
            std::mem::take(&mut *ELSEWHERE.lock().unwrap_or_else(PoisonError::into_inner));
        elsewhere.iter().enumerate().for_each(|(site, theirs)| add(seen, site, theirs));
        let ran = seen.iter_mut().enumerate().filter(|(_, seen)| seen.times != [0; 2]);
        ran.map(|(site, seen)| (site, std::mem::replace(seen, Seen::NOTHING))).collect()
    })
}
