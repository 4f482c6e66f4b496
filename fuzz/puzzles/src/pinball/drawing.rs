//! One scene with the ball's path, and its running score below.

use std::collections::BTreeSet;

use banrye_core::pinball::Table;
use banrye_harness::Rules;
use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Ball, Heading, SQUARE};
use banrye_reference::{Cell, Grid};

use crate::draw::scene::{Scene, Tile};
use crate::draw::text::arrow;
use crate::{Draw, Pinball};

/// The most rows or columns that fit a terminal.
const WINDOW: usize = 24;
const LOG_HEAD: usize = 14;
const LOG_TAIL: usize = 4;

impl Draw for Pinball {
    fn scenes(table: &Table, play: &[(Cell, Heading)]) -> Vec<Scene> {
        let grid = Self::grid(table);
        let mut scene = Scene {
            caption: "There is no empty cell to start from".into(),
            height: grid.height(),
            width: grid.width(),
            tiles: grid.cells().filter_map(|cell| Some((cell, tile(grid[cell])?))).collect(),
            start: play.first().copied(),
            ..Scene::default()
        };
        let mut events = vec![scene.start.map_or((0, 0), |(start, _)| start)];
        if let Some((start, heading)) = scene.start {
            let mut from = start;
            let score = spec::launch(&grid, start, heading, |ball| {
                scene.route.push([from, ball.cell]);
                from = if grid.get(ball.cell) > Some(SQUARE) {
                    spec::twin(&grid, ball.cell)
                } else {
                    ball.cell
                };
                if grid.get(ball.cell) != Some(0) || ball.cell == start {
                    scene.log.push(format!("{:>5}  {}", ball.score, event(&grid, ball, from)));
                    events
                        .extend([ball.cell, from].into_iter().filter(|&cell| grid.contains(cell)));
                }
            });
            scene.caption =
                format!("Score {score}, from {}", Self::describe_move((start, heading)));
        }
        if let Some(hidden) =
            scene.log.len().checked_sub(LOG_HEAD + LOG_TAIL).filter(|&hidden| hidden > 1)
        {
            scene.log.splice(LOG_HEAD..LOG_HEAD + hidden, [format!("       ... {hidden} more")]);
        }
        scene.rows = window(grid.height(), events.iter().map(|cell| cell.0));
        scene.columns = window(grid.width(), events.iter().map(|cell| cell.1));
        if scene.rows.len().min(scene.columns.len()) < table.size() {
            scene.log.insert(
                0,
                format!("Cropped from {0} x {0} to where the path begins and turns.", table.size()),
            );
        }
        vec![scene]
    }
}

fn tile(value: i8) -> Option<Tile> {
    match value {
        0 => None,
        BLACK_HOLE => Some(Tile::BlackHole),
        1..=SQUARE => Some(Tile::Block(value)),
        _ => Some(Tile::Wormhole(value)),
    }
}

/// What happens to the ball in its cell. `exit` is where it leaves from.
fn event(grid: &Grid, ball: Ball, exit: Cell) -> String {
    let place = |(row, column): Cell| format!("row {}, column {}", row + 1, column + 1);
    let arrow = arrow(ball.heading);
    match grid.get(ball.cell).map(tile) {
        None => format!("the wall sends it {arrow}"),
        Some(None) => "back at the start".into(),
        Some(Some(Tile::BlackHole)) => format!("into the black hole at {}", place(ball.cell)),
        Some(Some(Tile::Wormhole(number))) => {
            format!("wormhole {number} moves it to {}", place(exit))
        }
        Some(Some(block)) => format!("{} at {} sends it {arrow}", block.glyph(), place(ball.cell)),
    }
}

/// Every line of a small table. Of a large one, the lines of the earliest events, and then
/// their neighbours as far as there is room.
fn window(size: i32, events: impl Iterator<Item = i32> + Clone) -> Vec<i32> {
    if size <= 16 {
        return (0..size).collect();
    }
    let neighbours = events.clone().flat_map(|line| [line - 1, line + 1]);
    let mut lines = BTreeSet::new();
    for line in events.chain(neighbours).filter(|line| (0..size).contains(line)) {
        if lines.len() < WINDOW {
            lines.insert(line);
        }
    }
    lines.into_iter().collect()
}
