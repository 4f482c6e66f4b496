//! What a picture shows, whatever it is drawn with.

use std::collections::BTreeMap;

use banrye_harness::Puzzle;
use banrye_reference::Cell;
use banrye_reference::spec::pinball::Heading;

pub trait Draw: Puzzle {
    /// The play as `spec` runs it.
    fn scenes(case: &Self::Case, play: &[Self::Move]) -> Vec<Scene>;
}

/// One picture of a board.
#[derive(Default)]
pub struct Scene {
    pub caption: String,
    pub(super) height: i32,
    pub(super) width: i32,
    /// The cells that are not empty.
    pub(super) tiles: BTreeMap<Cell, Tile>,
    /// Where the shot or the ball starts. A shot starts above the board.
    pub(super) start: Option<(Cell, Heading)>,
    /// The ball's steps from one cell to the next.
    pub(super) route: Vec<[Cell; 2]>,
    /// The rows and columns that a terminal has room for.
    pub(super) rows: Vec<i32>,
    pub(super) columns: Vec<i32>,
    /// Lines that go below the picture.
    pub(super) log: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Tile {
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
