//! Searches for the inputs that tell two functions apart, and makes them small.
//!
//! [`compare`] is all that a test of a fast function against a plain one needs:
//!
//! ```
//! let plain = |numbers: &Vec<u8>| numbers.iter().map(|&n| u32::from(n)).sum::<u32>();
//! let fast = |numbers: &Vec<u8>| numbers.iter().take(64).map(|&n| u32::from(n)).sum::<u32>();
//!
//! let difference = banrye_search::compare(plain, fast).cases(1000).run().unwrap_err();
//! assert_eq!(difference.input, [vec![0; 64], vec![1]].concat());
//! ```
//!
//! End it with [`slowest`](Comparison::slowest) instead, for the input on which `fast` does worst.
//!
//! [`subject`] hands one function to `banrye gate`, which compares it between two commits.
//!
//! Where cases have rules of their own, implement a [`Domain`], and use the parts below `compare`:
//!
//! | Part | Job |
//! |---|---|
//! | [`Dice`] | Makes choices, from a seed or from a fuzzer's bytes |
//! | [`Pool`] | Keeps the cases with rare features or high costs, and breeds from them |
//! | [`Search`] | Breeds and tries a pool's cases on all cores, within a [`Budget`] |
//! | [`shrink`] | Makes a failing case small |

#![deny(missing_docs)]

mod compare;
mod dice;
mod domain;
mod explore;
mod inputs;
mod pool;
#[doc(hidden)]
pub mod remote;
mod search;
mod shrink;
mod slowest;
mod subject;
mod watch;

pub use compare::{Agreement, Comparison, Difference, compare};
pub use dice::Dice;
pub use domain::{Domain, Step};
pub use pool::Pool;
pub use search::{Budget, Search};
pub use shrink::{shrink, spans};
pub use slowest::Slowest;
pub use subject::{subject, subject_from};
