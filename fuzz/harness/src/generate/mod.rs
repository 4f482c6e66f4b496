//! Makes cases from a puzzle's shapes, and packs them for each command. Nothing here checks them.
//!
//! | File | Job |
//! |---|---|
//! | `budget` | How many cases each command makes, and how large |
//! | `suite` | Seeded batches, for `verify` |
//! | `marathon` | Files long enough for a solver's counters to wrap round |
//! | `sample`, `mutator` | Cases from a fuzzer's bytes, and changes to them for libFuzzer |
//! | `trials` | Numbered files, for `check` |
//! | `bulk` | Endless cases, for `gen` |
//! | `extremes` | The cases that chance seldom makes, for the gate |
//! | `pool` | Guided search: keeps and varies the cases whose best plays have rare features |
//! | `bold` | The same variations and bolder ones, for the gate's search |

pub mod bold;
pub mod budget;
pub mod bulk;
pub mod extremes;
pub mod marathon;
pub mod mutator;
pub mod pool;
pub mod sample;
pub mod suite;
pub mod trials;
