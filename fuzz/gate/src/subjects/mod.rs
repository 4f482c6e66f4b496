//! The cases that the gate's search gives to the core.
//!
//! | File | Job |
//! |---|---|
//! | `solver` | A puzzle's boards, with `spec` to settle a difference |
//! | `reader` | Any bytes, with the base's reader to go by |

mod reader;
mod solver;

pub use reader::Reader;
pub use solver::Solver;
