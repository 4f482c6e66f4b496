//! What the harness needs to know of a puzzle: a small trait for each job, in the file of its name.
//! No puzzle is named here.

pub mod breeding;
pub mod engine;
pub mod features;
pub mod guard;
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
