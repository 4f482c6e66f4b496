//! The cases that the gate's search gives to the code under test.
//!
//! | File | Job |
//! |---|---|
//! | `solver` | A puzzle's boards, with `spec` to settle a difference |
//! | `reader` | Any bytes, with the base's reader to go by |
//! | `example` | The inputs of someone's function, with the base to go by |
//! | `cuts` | Shrinks a list of anything |

mod cuts;
mod example;
mod reader;
mod solver;

use banrye_report::{Result, number};
use banrye_steer::subject::Subject;

pub use example::Example;
pub use reader::Reader;
pub use solver::Solver;

use crate::steps::examination::Outcome;

/// What the gate's steps need of a subject, besides its cases.
pub trait Examinee: Subject {
    /// What it means that the results differed on so many cases, and the candidate's stood.
    fn differing(&self, extent: String, count: usize) -> Outcome {
        Outcome::Passed(format!("{extent}; it corrects the base on {}", number(count)))
    }

    /// An error if a failure on this file would mean nothing.
    fn vouch(&self, _file: &[Self::Case]) -> Result<()> {
        Ok(())
    }
}
