//! Counts of what a run really did. These types are part of the format of `report.json`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

type ByName<T> = BTreeMap<Cow<'static, str>, T>;

/// The suite of the random cases that the shapes make.
pub const SHAPES: &str = "shapes";
/// The suite of the guided cases that are below the limit in some dimension.
pub const GUIDED_SMALLER: &str = "guided, smaller";
/// The suite of the guided cases that are at the limit in every dimension.
pub const FULL_SIZE: &str = "guided, full size";

/// What was done on one puzzle. Adding tallies gives the same in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Cases, by the suite that made them.
    pub suites: ByName<u64>,
    /// The wrapping sum of every case's hash: equal for two runs over the same cases.
    pub digest: u32,
    /// By the engine's name.
    pub engines: ByName<Compared>,
    /// By the ledger's name for the defect.
    pub defects: ByName<Fired>,
    /// What the best plays on these cases exercised.
    pub coverage: Coverage,
}

/// The comparisons that one engine went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compared {
    /// Answers to whole cases.
    pub answers: u64,
    /// Single shots or launches, against `spec`'s.
    pub steps: u64,
    /// Best plays that were replayed on `spec`.
    pub plays: u64,
    /// Answers that were held against its own answers to related cases.
    pub relations: u64,
}

/// How often a known defect fired.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fired {
    pub accesses: u64,
    /// Empty in the tallies of single batches.
    pub witness: String,
}

/// The rules and extremes that best plays exercised.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// The least and greatest value of each quantity.
    pub ranges: ByName<(i64, i64)>,
    /// The cases that exercised each rule, zero included.
    pub rules: ByName<u64>,
}

impl Tally {
    /// Counts the cases under this suite, and adds them to the digest.
    pub fn count_cases(&mut self, suite: &'static str, cases: &[impl Hash]) {
        *self.suites.entry(suite.into()).or_default() += cases.len() as u64;
        for case in cases {
            let mut hasher = Xxh64::new(0);
            case.hash(&mut hasher);
            self.digest = self.digest.wrapping_add(hasher.digest() as u32);
        }
    }

    /// How many cases there were, over all suites.
    pub fn cases(&self) -> u64 {
        self.suites.values().sum()
    }

    /// The cases that came from the seed, rather than from a file or an enumeration.
    pub fn drawn(&self) -> u64 {
        [SHAPES, FULL_SIZE, GUIDED_SMALLER].iter().filter_map(|&suite| self.suites.get(suite)).sum()
    }

    /// The cases whose answer was checked, however many engines gave it.
    pub fn answers(&self) -> u64 {
        self.engines.values().map(|seen| seen.answers).max().unwrap_or(0)
    }

    /// Of those, the ones that guided search made at full size.
    pub fn full_size(&self) -> u64 {
        self.suites.get(FULL_SIZE).copied().unwrap_or(0)
    }

    /// Takes in the tally of another batch or shard.
    pub fn add(&mut self, other: Self) {
        self.digest = self.digest.wrapping_add(other.digest);
        add_each(&mut self.suites, other.suites, |sum, cases| *sum += cases);
        add_each(&mut self.engines, other.engines, Compared::add);
        add_each(&mut self.defects, other.defects, |sum, fired| {
            sum.accesses += fired.accesses;
            sum.witness = std::mem::take(&mut sum.witness).max(fired.witness);
        });
        add_each(&mut self.coverage.rules, other.coverage.rules, |sum, cases| *sum += cases);
        for (name, range) in other.coverage.ranges {
            self.coverage.widen(name, range);
        }
    }
}

impl Compared {
    /// Sums each count with the other's.
    pub fn add(&mut self, other: Self) {
        self.answers += other.answers;
        self.steps += other.steps;
        self.plays += other.plays;
        self.relations += other.relations;
    }
}

impl Coverage {
    /// Widens the quantity's range to take in this value.
    pub fn measure(&mut self, quantity: &'static str, value: usize) {
        self.widen(quantity.into(), (value as i64, value as i64));
    }

    /// Counts a case that exercised the rule. The rule is listed even if no case does.
    pub fn rule(&mut self, rule: &'static str, exercised: bool) {
        *self.rules.entry(rule.into()).or_default() += u64::from(exercised);
    }

    fn widen(&mut self, quantity: Cow<'static, str>, (least, greatest): (i64, i64)) {
        let range = self.ranges.entry(quantity).or_insert((least, greatest));
        *range = (range.0.min(least), range.1.max(greatest));
    }
}

fn add_each<T: Default>(sums: &mut ByName<T>, parts: ByName<T>, add: impl Fn(&mut T, T)) {
    for (name, part) in parts {
        add(sums.entry(name).or_default(), part);
    }
}
