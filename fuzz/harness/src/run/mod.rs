//! Puts generators, oracles and the shrinker together.
//!
//! [`verify`] runs a [`campaign`] and a [`guided`] search for each puzzle,
//! [`targets`] is what libFuzzer calls, and
//! [`score`] measures both. [`replay`] checks cases that the user gives, and [`costs`] looks for slow ones.
//! Every failure becomes a finding by a [`retrial`].
//! [`guard`] and [`watchdog`] catch an engine that panics or hangs.

pub mod campaign;
pub mod costs;

pub mod guided;
pub mod investigate;

pub mod replay;
pub mod retrial;
pub mod score;

pub mod targets;
pub mod verify;
