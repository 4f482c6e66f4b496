//! Puts generators, oracles and the shrinker together.
//!
//! [`verify`] runs a [`campaign`] and a [`guided`] search for each puzzle,
//! [`targets`] is what libFuzzer calls, and
//! [`score`] measures both. [`replay`] checks cases that the user gives, and [`costs`] looks for slow ones.
//! Every failure becomes a finding by a [`retrial`].
//! [`guard`] and [`watchdog`] catch an engine that panics or hangs.

pub mod campaign;
pub mod costs;
pub mod form;
pub mod guided;
mod investigate;
pub mod regressions;
pub mod replay;
pub mod retrial;
pub mod score;
pub mod shortfall;
pub mod targets;
pub mod verify;

pub use crate::oracle::watchdog;
pub use crate::puzzle::guard;
