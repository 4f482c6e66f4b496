//! Makes cases. Nothing here knows what they will be used to check.
//!
//! [`dice`] gives the choices, a [`shape`] turns them into a case, and [`budget`] says how many
//! of what size. The rest pack cases for their users: [`suite`] for `verify`, [`sample`] for
//! libFuzzer and quickcheck, [`trials`] for `check`, and [`extremes`] for the gate.
//!
//! Guided search makes full-size cases: a [`pool`] keeps and varies those whose best plays have
//! rare [`features`]. The [`mutator`] gives libFuzzer the same variations, and `costly` gives
//! them to the search for the slowest cases.

pub mod budget;
pub mod bulk;
pub mod costly;
pub mod extremes;
pub mod marathon;
pub mod mutator;
pub mod pool;
pub mod sample;
pub mod suite;
pub mod trials;
