//! Makes cases. Nothing here knows what they will be used to check.
//!
//! [`dice`] gives the choices, a [`shape`] turns them into a case, and [`budget`] says how many
//! of what size. The rest pack cases for their users: [`suite`] for `verify`, [`sample`] for
//! libFuzzer and quickcheck, and [`trials`] for `check`.

pub mod budget;
pub mod dice;
pub mod sample;
pub mod shape;
pub mod suite;
pub mod trials;
