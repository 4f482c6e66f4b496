//! Pictures of a play. Each puzzle describes its scenes once, for text and SVG alike.

mod bricks;
mod pinball;
mod svg;
mod text;

use std::collections::BTreeMap;

use banrye_harness::Puzzle;
use banrye_reference::Cell;
use banrye_reference::spec::pinball::Heading;

pub use svg::svg;
pub use text::text;

pub trait Draw: Puzzle {
    /// The play as `spec` runs it.
    fn scenes(case: &Self::Case, play: &[Self::Move]) -> Vec<Scene>;
}

/// One picture of a board.
#[derive(Default)]
pub struct Scene {
    pub caption: String,
    height: i32,
    width: i32,
    /// The cells that are not empty.
    tiles: BTreeMap<Cell, Tile>,
    /// Where the shot or the ball starts. A shot starts above the board.
    start: Option<(Cell, Heading)>,
    /// The ball's steps from one cell to the next.
    route: Vec<[Cell; 2]>,
    /// The rows and columns that a terminal has room for.
    rows: Vec<i32>,
    columns: Vec<i32>,
    /// Lines that go below the picture.
    log: Vec<String>,
}

#[derive(Clone, Copy)]
enum Tile {
    Brick {
        power: i8,
        destroyed: bool,
    },
    /// 1 to 5.
    Block(i8),
    Wormhole(i8),
    BlackHole,
}

impl Tile {
    fn glyph(self) -> String {
        match self {
            Self::Brick { power: number, .. } | Self::Wormhole(number) => number.to_string(),
            Self::Block(block) => ["◣", "◤", "◥", "◢", "■"][block as usize - 1].into(),
            Self::BlackHole => "●".into(),
        }
    }
}
