//! Makes a failing case as small as it can be while it still fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;

use crate::Domain;

/// On a large case, going back to the start after each fine step would repeat thousands.
const WORTH_REPEATING: usize = 1000;

/// Shrinks `case` in place. `first_failing` says which of up to `group` candidates still fails; a
/// larger group suits a test that costs more to start than to run.
///
/// Returns true once no single step fails, and false if it was stopped before that.
pub fn shrink<D: Domain<Case: Hash>>(
    domain: &D,
    case: &mut D::Case,
    group: usize,
    should_stop: impl Fn() -> bool,
    mut first_failing: impl FnMut(&[D::Case]) -> Option<usize>,
) -> bool {
    // Many steps give the same candidate.
    let (mut passed, hasher) = (HashSet::new(), RandomState::new());
    // After a success the scan resumes where it was, and so ends only after a full lap of passes.
    let mut resume = 0;
    loop {
        let steps = domain.simplify(case);
        let mut candidates = (0..steps.len())
            .map(|offset| (resume + offset) % steps.len())
            .take_while(|_| !should_stop())
            .filter_map(|place| Some((place, steps[place]()?)));
        let (place, smaller) = loop {
            let fresh =
                candidates.by_ref().filter(|(_, case)| !passed.contains(&hasher.hash_one(case)));
            let (places, mut group): (Vec<_>, Vec<_>) = fresh.take(group).unzip();
            if group.is_empty() {
                return !should_stop();
            }
            let failing = first_failing(&group);
            let passing = &group[..failing.unwrap_or(group.len())];
            passed.extend(passing.iter().map(|case| hasher.hash_one(case)));
            if let Some(failing) = failing {
                break (places[failing], group.swap_remove(failing));
            }
        };
        // A smaller case makes the bold steps worth another try, and renumbers the rest.
        let is_resized = domain.size(&smaller) < domain.size(case);
        (*case, resume) = (smaller, if is_resized && place < WORTH_REPEATING { 0 } else { place });
    }
}

/// `0..length` cut into halves, then quarters, and so on down to single items: the parts to try
/// leaving out.
pub fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some((length / 2).max(1)), |&size| (size > 1).then_some(size / 2));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}
