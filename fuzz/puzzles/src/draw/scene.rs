//! What a picture shows, whatever it is drawn with.

use std::collections::BTreeMap;

use banrye_harness::Rules;
use banrye_reference::Cell;
use banrye_reference::spec::pinball::Heading;

/// A puzzle whose plays can be shown as pictures.
pub trait Draw: Rules {
    /// The play as `spec` runs it.
    fn scenes(case: &Self::Case, play: &[Self::Move]) -> Vec<Scene>;
}

/// One picture of a board.
#[derive(Default)]
pub struct Scene {
    pub caption: String,
    pub(crate) height: i32,
    pub(crate) width: i32,
    /// The cells that are not empty.
    pub(crate) tiles: BTreeMap<Cell, Tile>,
    /// Where the shot or the ball starts. A shot starts above the board.
    pub(crate) start: Option<(Cell, Heading)>,
    /// The ball's steps from one cell to the next.
    pub(crate) route: Vec<[Cell; 2]>,
    /// The rows and columns that a terminal has room for.
    pub(crate) rows: Vec<i32>,
    pub(crate) columns: Vec<i32>,
    /// Lines that go below the picture.
    pub(crate) log: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Tile {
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
    pub fn glyph(self) -> String {
        match self {
            Self::Brick { power: number, .. } | Self::Wormhole(number) => number.to_string(),
            Self::Block(block) => ["◣", "◤", "◥", "◢", "■"][block as usize - 1].into(),
            Self::BlackHole => "●".into(),
        }
    }
}
