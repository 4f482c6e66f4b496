//! Decides whether an engine got a case right. A [`Panel`] applies the checks, a file for each.
//!
//! | File | Fails when |
//! |---|---|
//! | `panel` | The answer differs from `spec`'s |
//! | `optimum` | On a case too large for `spec`, the answer is not the best |
//! | `play` | The best play, replayed on `spec`, does not achieve the answer |
//! | `step` | One shot or launch has another effect than in `spec` |
//! | `relation` | The answers to two related cases do not fit together |
//! | `endurance` | A solver that has met very many cases differs from a fresh one |
//! | `text` | A written case does not read back the same |
//! | `ledger` | A port goes out of bounds where the blog's code is not known to |
//! | `regressions` | A saved case does not read, or `spec` differs from its answers |
//! | `watchdog` | An engine never returns, or dies |

mod endurance;

pub mod ledger;
pub mod optimum;
mod panel;
pub mod play;
pub mod regressions;
pub mod relation;
mod step;
mod text;
pub mod watchdog;

pub use panel::Panel;
pub use text::misreading;
pub(crate) use text::streamed;
