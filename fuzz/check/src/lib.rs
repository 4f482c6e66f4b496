//! Builds someone's solution, tries it, and says what is wrong. [`check`] is `banrye check`.
//!
//! | File | Job |
//! |---|---|
//! | `sequence` | The stages of a check, in order |
//! | `build/` | Makes a source file runnable, with a file for each language |
//! | `refusal` | What runs here, but the judge would refuse |
//! | `program`, `judge` | Runs the solution once, under the judge's limits |
//! | `input`, `output`, `messages` | What a run is given, its answers, and its standard error |
//! | `search` | Tries file after file, until one looks wrong |
//! | `symptom`, `suspect` | What went wrong in a run, and the file on which it did |
//! | `inquiry` | Turns that file into a confirmed finding |
//! | `surroundings`, `hang` | Rule out a fault of the machine's, and mere slowness |
//! | `shrinking`, `wording` | Make the finding small, and put it into words |
//! | `follow_up`, `hint` | Add its cause, its line and the likely mistake |
//! | `timing` | Sets a file's time against the judge's limit |
//! | `probes` | Tries inputs that the judge may never give |
//! | `record` | What was and was not tried, and the verdict |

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
