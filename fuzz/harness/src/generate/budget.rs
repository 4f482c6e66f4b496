//! How many cases each command makes, and how large. Brute force is the cost, so it is rationed.

use crate::{Scale, Scope};

/// The random cases per puzzle in a default `verify`.
pub const DEFAULT_CASES: u64 = 12_000;
/// What a default `fuzz` shares among its targets.
pub const DEFAULT_FUZZ_TIME: std::time::Duration = std::time::Duration::from_secs(60);
pub(crate) const RANDOM_BATCH: u64 = 24;
/// The ports seldom change, so without `--exhaustive` they meet one enumerated batch in this many.
pub(crate) const PORTS_EVERY: u64 = 5;

/// Each batch of random cases draws its checks from these. `SelfChecks` has no brute force, so
/// all its cases are heavy.
pub(crate) const SCOPES: [Scope; 6] = [
    Scope::Everything,
    Scope::SelfChecks,
    Scope::NoPorts,
    Scope::NoPorts,
    Scope::NoPorts,
    Scope::NoPorts,
];

/// Batches from one costly case that meets brute force to the next.
/// Both are odd, to spread them over two shards.
pub(crate) const HEAVY_EVERY: u64 = 19;
pub(crate) const WORKLOAD_EVERY: u64 = 251;

/// The cells that brute force may look at, over all plays, on a case that counts as cheap.
pub const CHEAP_WORK: i32 = 70_000;

/// `banrye gen` draws each case's scale from these.
pub(crate) const GEN_SCALES: [Scale; 4] = [Scale::Small, Scale::Large, Scale::Large, Scale::Heavy];

/// The cases in one of `check`'s files, as on the judge. More would overflow the arrays of
/// correct programs.
pub const TRIAL_CASES: usize = 50;
/// The cases in a file that opens with costly ones, and how many of them are heavy.
pub(crate) const COSTLY_TRIAL_CASES: usize = 10;
pub(crate) const HEAVY_TRIAL_CASES: usize = 3;
/// Files from one full-size case to the next.
pub(crate) const FULL_TRIAL_EVERY: u64 = 24;

/// The file that opens with the longest play there is, early enough for the slowest
/// program to meet it.
pub(crate) const LONGEST_PLAY_TRIAL: u64 = 5;

/// The scale of the costliest cases in `check`'s file of this number. Small boards come first.
pub fn trial_scale(number: u64) -> Scale {
    match number {
        0..3 => Scale::Small,
        _ if number % FULL_TRIAL_EVERY == 13 => Scale::Full,
        _ if number % 8 == 7 => Scale::Heavy,
        _ if number.is_multiple_of(2) => Scale::Small,
        _ => Scale::Large,
    }
}

/// Which of guided search's files this is, if it is one. They are some of the large ones.
pub(crate) fn guided_trial(number: u64) -> Option<usize> {
    (number % 8 == 3).then_some(number as usize / 8)
}
/// The most cells in such a case, and the cases that are bred to choose it.
pub(crate) const GUIDED_TRIAL_AREA: usize = 400;
pub(crate) const GUIDED_TRIAL_TRIES: usize = 24;

/// The files that each pool breeds in one round.
pub(crate) const GUIDED_ROUND: u64 = 8;
/// Separate pools, which shards share out. A larger budget has more, so that more shards get one.
pub(crate) fn pools(cases: u64) -> u64 {
    (cases / DEFAULT_CASES).clamp(2, 16)
}
/// Of the features that pair two quantities, `verify --keep` saves the case for one in this many.
pub(crate) const KEPT_PAIRS_EVERY: usize = 23;
/// Guided files from one that every variant of the core solves to the next.
pub(crate) const ALL_VARIANTS_EVERY: u64 = 11;
/// Guided files from one that also meets brute force to the next.
pub(crate) const BRUTE_FORCE_EVERY: u64 = 199;
/// The most work that such a case may be.
/// It leaves out the longest pinball tracks, which take seconds.
pub(crate) const TRACTABLE_WORK: u64 = 4_000_000;

/// Of libFuzzer's mutations, those in 100 that the pool breeds. Of the rest, those that change
/// bytes, and of what is left then, those that draw cheap cases anew.
pub(crate) const POOL_PERCENT: usize = 85;
pub(crate) const BYTE_MUTATION_PERCENT: usize = 8;
pub(crate) const SMALL_SAMPLE_PERCENT: usize = 12;

/// A counter that tells one case from the next wraps round after so many, if it is kept in a byte.
pub(crate) const WRAPPING_GAPS: [usize; 3] = [255, 256, 128];
/// Files of that length in every run.
pub(crate) const LONG_FILES: u64 = 12;

/// The same for wider counters, as files of tiny cases: the last index, the gap from one large case
/// to the next, and whether all are corner cases. A gap that is the whole file suits a count of
/// cases, and the others a count of something within them.
///
/// Stale state changes only some answers, so the likeliest gap has several tries.
pub(crate) const MARATHONS: [(usize, usize, bool); 8] = [
    (65_535, 65_535, false),
    (65_536, 65_536, false),
    (66_600, 111, false),
    (300_000, 4_999, false),
    (65_536, 65_536, false),
    (65_536, 65_536, true),
    (65_536, 65_536, true),
    (65_536, 65_536, true),
];
/// Which of them has the most large cases.
pub(crate) const MIXED_MARATHON: u64 = 2;
