//! Puts generators, oracles and the shrinker together.
//!
//! | File | Job |
//! |---|---|
//! | `verify` | Runs a campaign and a guided search for each puzzle, and gives the verdict |
//! | `campaign` | One puzzle's suites, in order |
//! | `guided` | One puzzle's guided search, at full size |
//! | `targets` | What libFuzzer calls |
//! | `replay` | Checks the cases that the user gives |
//! | `score` | Measures how soon a planted fault is caught |
//! | `investigate` | Chooses how to try a failure again in this process |
//! | `retrial` | Shrinks and confirms any failure, and makes it a finding |

pub mod campaign;

pub mod guided;
pub mod investigate;

pub mod replay;
pub mod retrial;
pub mod score;

pub mod targets;
pub mod verify;
