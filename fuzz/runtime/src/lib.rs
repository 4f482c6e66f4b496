//! The inside of a build under test. It [`serve`]s the gate: it runs files of cases, and says what
//! each case gave, did and cost. It knows no puzzle, so a case is just bytes.
//!
//! | File | Job |
//! |---|---|
//! | [`protocol`] | The messages between the gate and the build |
//! | `serve` | Answers them, and ends a build that hangs |
//! | [`edges`] | Counts the branches of all the code under test |
//! | `heap` | Counts its memory |
//! | `guard` | Turns its panic into a value |
//! | [`sites`] | Records what the changed lines do |
//! | [`deaths`] | What happens when a thread meets a deadly signal |

pub mod deaths;
pub mod edges;
mod guard;
mod heap;
pub mod protocol;
mod serve;
pub mod sites;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub use guard::guard;
pub use heap::CountingAllocator;
pub use serve::{Meter, Offer, Solver, serve};

/// The stack on which every engine runs, in bytes, so that an overflow repeats.
pub const STACK: usize = 2 << 20;

/// A hash that is the same in every process.
pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
