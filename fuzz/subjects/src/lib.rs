//! The cases that the gate's search gives to the code under test.
//!
//! | File | Job |
//! |---|---|
//! | `solver` | A puzzle's boards, with `spec` to settle a difference |
//! | `reader` | Any bytes, with the base's reader to go by |
//! | `example` | The inputs of someone's function, with the base to go by |
//! | `typed` | Lets a subject shrink its cases as what they stand for |
//! | `cuts` | Shrinks a list of anything |

mod cuts;
mod example;
mod reader;
mod solver;
mod typed;

pub use example::Example;
pub use reader::Reader;
pub use solver::{cases_in, solver};
