//! A scene for each shot, with what it destroys.

use banrye_core::bricks::Board;
use banrye_harness::Rules;
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;
use banrye_reference::spec::pinball::DOWN;
use banrye_report::counted;

use crate::draw::scene::{Scene, Tile};
use crate::{Bricks, Draw};

impl Draw for Bricks {
    fn scenes(board: &Board, play: &[i32]) -> Vec<Scene> {
        let (mut grid, mut scenes) = (Self::grid(board), Vec::new());
        for (shot, &column) in play.iter().enumerate() {
            if spec::count(&grid) == 0 && shot > 0 {
                break;
            }
            let mut blasted = grid.clone();
            if let Some(top) = spec::top_brick(&grid, column) {
                spec::hit(&mut blasted, top);
            }
            let destroyed = counted(spec::count(&grid) - spec::count(&blasted), "brick");
            let caption =
                format!("Shot {} at column {} destroys {destroyed}", shot + 1, column + 1);
            scenes.push(Scene {
                caption,
                start: Some(((-1, column), DOWN)),
                ..scene(&grid, &blasted)
            });
            grid = spec::shoot(&grid, column);
        }
        scenes.push(Scene {
            caption: format!("{} left", counted(spec::count(&grid), "brick")),
            ..scene(&grid, &grid)
        });
        scenes
    }
}

fn scene(grid: &Grid, survivors: &Grid) -> Scene {
    let bricks = || grid.cells().filter(|&cell| grid[cell] != 0);
    let top = bricks().next().map_or(grid.height(), |(row, _)| row);
    Scene {
        height: grid.height(),
        width: grid.width(),
        tiles: bricks()
            .map(|cell| (cell, Tile::Brick { power: grid[cell], destroyed: survivors[cell] == 0 }))
            .collect(),
        rows: (top..grid.height()).collect(),
        columns: (0..grid.width()).collect(),
        ..Scene::default()
    }
}
