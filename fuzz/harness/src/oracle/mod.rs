//! Decides whether an engine got a case right. A [`Panel`] applies the checks, a file for each.
//!
//! | File | Fails when |
//! |---|---|
//! | `answer` | The answer differs from `spec`'s |
//! | [`optimum`] | On a case too large for `spec`, the answer is not the best |
//! | `play` | The best play, replayed on `spec`, does not achieve the answer |
//! | `step` | One shot or launch has another effect than in `spec` |
//! | [`relation`] | The answers to two related cases do not fit together |
//! | `endurance` | A solver that has met very many cases differs from a fresh one |
//! | `text` | A written case does not read back the same |
//! | [`ledger`] | A port goes out of bounds where the blog's code is not known to |
//! | [`watchdog`] | An engine never returns, or dies |

mod answer;
mod endurance;
pub mod ledger;
pub mod optimum;
mod panel;
mod play;
pub mod relation;
mod step;
mod text;
pub mod watchdog;

pub use panel::Panel;
pub use text::misreading;
pub(crate) use text::streamed;

use crate::Puzzle;
use crate::outcome::finding::{Failure, Finding, Oracle};
pub use crate::puzzle::Scope;
use crate::puzzle::engine::Engine;
use crate::puzzle::guard::Panic;

/// What one check holds against an engine.
struct Complaint {
    oracle: Oracle,
    /// The source line or the relation at fault, where there is one.
    site: String,
    summary: String,
    expected: String,
    actual: String,
}

impl Complaint {
    fn new(oracle: Oracle, summary: String, [expected, actual]: [String; 2]) -> Self {
        Self { oracle, site: String::new(), summary, expected, actual }
    }

    fn of_panic(Panic { location, message }: Panic) -> Self {
        let summary = format!("panics at {location}: {message}");
        Self::new(Oracle::Panic, summary, ["no panic\n".into(), message + "\n"]).at(location)
    }

    fn at(self, site: impl Into<String>) -> Self {
        Self { site: site.into(), ..self }
    }

    fn against<P: Puzzle>(self, engine: &Engine<P>, case: usize) -> Failure {
        let Self { oracle, site, summary, expected, actual } = self;
        let (engine, family) = (engine.name.into(), engine.family().into());
        Failure { engine, family, oracle, site, case, summary, expected, actual }
    }
}

impl Failure {
    pub fn into_finding<P: Puzzle>(self, cases: &[P::Case], minimal: bool) -> Finding {
        Finding {
            puzzle: P::NAME.into(),
            kind: self.kind().into(),
            bug: self.bug(),
            summary: format!("{}: {}", self.engine, self.summary),
            input: banrye_core::text::write(cases),
            expected: self.expected,
            actual: self.actual,
            minimal,
            ..Finding::default()
        }
    }
}
