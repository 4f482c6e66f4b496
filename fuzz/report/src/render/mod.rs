//! What the user sees. A report becomes an outline of blocks, which each medium then renders.
//!
//! | File | Job |
//! |---|---|
//! | `outline` | The kinds of block |
//! | `sections` | What a report says, in order |
//! | `progress`, `change` | Its parts on what ran, and on the change under the gate |
//! | `scores` | The tables of `banrye score` |
//! | `terminal`, `markdown`, `html` | The three media |
//! | `style`, `chart` | The terminal's colours, and the geometry of the page's charts |

mod change;
mod chart;

pub mod html;
pub mod markdown;
pub mod outline;
mod progress;
pub mod scores;
pub mod sections;
pub mod style;
pub mod terminal;
