//! How many cases each command makes, and how large. Brute force is the cost, so it is rationed.

use super::shape::Scale;
use crate::oracle::Scope;

/// The random cases per puzzle in a default `verify`.
pub const DEFAULT_CASES: u64 = 40_000;
pub(crate) const RANDOM_BATCH: u64 = 24;
pub(crate) const ENUMERATED_BATCH: u64 = 128;

/// Each batch of random cases draws its checks from these.
pub(crate) const SCOPES: [Scope; 6] = [
    Scope::Everything,
    Scope::SelfChecks,
    Scope::NoPorts,
    Scope::NoPorts,
    Scope::NoPorts,
    Scope::NoPorts,
];

/// Batches from one costly case to the next. Both are odd, to spread them over two shards.
pub(crate) const HEAVY_EVERY: u64 = 19;
pub(crate) const WORKLOAD_EVERY: u64 = 601;

/// Of the cheap cases, those in 100 that are at the limit in some dimension.
pub(crate) const LARGE_PERCENT: usize = 30;
/// The cells that brute force may look at, over all plays, on a bricks board that counts as cheap.
pub(crate) const CHEAP_WORK: i32 = 70_000;

/// `banrye gen` draws each case's scale from these.
pub const GEN_SCALES: [Scale; 4] = [Scale::Small, Scale::Large, Scale::Large, Scale::Heavy];

/// The cases in one of `check`'s files, as on the judge. More would overflow the arrays of
/// correct programs.
pub(crate) const TRIAL_CASES: usize = 50;
/// The cases in a file that opens with costly ones, and how many of them are heavy.
pub(crate) const COSTLY_TRIAL_CASES: usize = 10;
pub(crate) const HEAVY_TRIAL_CASES: usize = 3;
/// Files from one full-size case to the next.
pub(crate) const FULL_TRIAL_EVERY: u64 = 24;

/// The scale of the costliest cases in `check`'s file of this number. Small boards come first.
pub(crate) fn trial_scale(number: u64) -> Scale {
    match number {
        0..3 => Scale::Small,
        _ if number % FULL_TRIAL_EVERY == 13 => Scale::Full,
        _ if number % 8 == 7 => Scale::Heavy,
        _ if number.is_multiple_of(2) => Scale::Small,
        _ => Scale::Large,
    }
}
