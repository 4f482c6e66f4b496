//! Pictures of a play. Each puzzle describes its scenes once, for text and SVG alike.

mod bricks;
mod pinball;
mod scene;
mod svg;
mod text;

pub use scene::{Draw, Scene};
pub use svg::svg;
pub use text::text;
