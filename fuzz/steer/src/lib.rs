//! Holds one build to another, on the cases of any [`Subject`](subject::Subject). Nothing here knows
//! a puzzle. A build is a *probe*: a program that serves with `banrye-runtime`.
//!
//! | File | Job |
//! |---|---|
//! | `launch`, `death` | Starts a probe, and says how it died |
//! | `subject` | What the search needs to know of its cases |
//! | `pair` | Runs both builds on some files, and has each difference settled |
//! | `sites` | The places at which a build reports what the changed lines do |
//! | `lesson` | What one run teaches |
//! | `breeder`, `ladders` | Keep the files that taught most, and breed from them |
//! | `batch`, `steering` | One process's share of the search that those make up, and the whole |
//! | `flood` | Its last part, on builds that only answer |
//! | `race` | Times one build against the other, and searches for where it falls furthest behind |
//! | `memory` | Looks for leaks |

mod batch;
mod breeder;
pub mod death;
mod flood;

mod ladders;
pub mod launch;
mod lesson;

pub mod memory;
pub mod pair;
pub mod race;
pub mod sites;
pub mod steering;
pub mod subject;
