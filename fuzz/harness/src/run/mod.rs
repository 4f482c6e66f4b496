//! Puts generators, oracles and the shrinker together.
//!
//! [`verify`] runs a [`campaign`] and a [`guided`] search for each puzzle,
//! [`targets`] is what libFuzzer calls, and
//! [`score`] measures both. [`replay`] checks cases that the user gives.
//! [`guard`] and [`watchdog`] catch an engine that panics or hangs.

pub mod campaign;
pub mod form;
pub mod guard;
pub mod guided;
mod investigate;
pub mod regressions;
pub mod replay;
pub mod score;
pub mod targets;
pub mod verify;
pub mod watchdog;
