//! Builds someone's solution, tries it, and says what is wrong.
//!
//! `build` makes a runnable `program`. `search` feeds it one `input` after another until a run shows
//! a `symptom`. `inquiry` rules out the `surroundings`, tells a `hang` from slowness, and turns that
//! `suspect` into a finding by `shrinking` and `wording` it. `follow_up` adds its cause and a `hint`.
//! `timing` sets one file against the judge's limits, `probes` try what the judge may never give, and
//! `record` says what was and was not tried.

mod build;
mod follow_up;
mod hang;
mod hint;
mod input;
mod inquiry;
mod judge;
mod messages;
mod output;
mod probes;
mod program;
mod record;
mod refusal;
mod search;
mod sequence;
mod shrinking;
mod surroundings;
mod suspect;
mod symptom;
mod timing;
mod wording;

pub use self::input::{GivenFile, MOST_GIVEN_BYTES, MOST_GIVEN_CASES};
pub use self::sequence::{CheckPlan, Solution, check};
