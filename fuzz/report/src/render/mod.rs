//! What the user sees. `sections`, `progress`, `change` and `scores` say what a page holds, as an `outline` of blocks,
//! and `terminal`, `markdown` and `html` each render that in their own way.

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
