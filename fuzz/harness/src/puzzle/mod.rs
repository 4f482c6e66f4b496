//! What the harness needs to know of a puzzle: a small trait for each job. No puzzle is named here.
//!
//! | File | Job |
//! |---|---|
//! | `rules` | `Rules`: cases, moves and limits |
//! | `engine` | `Engines`: the solvers |
//! | `shape` | `Shapes`: ways to make a case from nothing |
//! | `breeding` | `Breeding`: ways to make one case from another |
//! | `shrinking` | `Shrinking`: ways to make a case simpler |
//! | `oracles` | `Oracles`: relations, known defects and the check of optimality |
//! | `hint` | `Hints`: the mistakes that people make |
//! | `features` | What makes one best play unlike another |
//! | `suite`, `scope` | Batches of cases, and how much checking each gets |

pub mod breeding;
pub mod engine;
pub mod features;
pub mod hint;
pub mod oracles;
pub mod rules;
pub mod scope;
pub mod shape;
pub mod shrinking;
pub mod suite;

use crate::{Breeding, Hints, Oracles, Shrinking};

/// All of a puzzle's traits, for code that needs most of them.
pub trait Puzzle: Oracles + Breeding + Shrinking + Hints {}

impl<P: Oracles + Breeding + Shrinking + Hints> Puzzle for P {}
