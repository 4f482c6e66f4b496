//! The blog's first `makeMap`, before its author added the range check and the check for 0.

use banrye_core::bricks::Board;
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};

use crate::puzzle::engine::{Engine, Role};
use crate::{Bricks, Puzzle};

/// Stands in for the stack. A sound blast nests once per brick at most.
const DEPTH_LIMIT: usize = 1000;

pub fn engine() -> Engine<Bricks> {
    let role = Role::Planted("the blast recurses into empty cells, and overflows the stack");
    Engine::new("unguarded-make-map", role, || {
        |board: &Board| search(&Bricks::grid(board), board.shots()) as i64
    })
}

fn search(grid: &Grid, shots: usize) -> usize {
    let shoot = |column: i32| {
        let mut next = grid.clone();
        make_map(&mut next, spec::top_brick(grid, column).unwrap_or((grid.height(), column)), 0);
        spec::fall(&mut next);
        search(&next, shots - 1)
    };
    if shots == 0 { spec::count(grid) } else { (0..grid.width()).map(shoot).min().unwrap_or(0) }
}

fn make_map(grid: &mut Grid, start: Cell, depth: usize) {
    assert!(depth < DEPTH_LIMIT, "stack overflow");
    let power = i32::from(grid.get(start).unwrap_or(0));
    for (down, right) in [(1, 0), (0, 1), (0, -1), (-1, 0)] {
        let (mut cell, mut reach) = (start, power);
        loop {
            if grid.contains(cell) {
                grid[cell] = 0;
            }
            reach -= 1;
            cell = (cell.0 + down, cell.1 + right);
            let Some(next) = grid.get(cell).filter(|_| reach != 0) else { break };
            reach = reach.max(next.into());
            make_map(grid, cell, depth + 1);
        }
    }
}
