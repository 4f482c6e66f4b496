//! What a best play exercises.

use banrye_core::bricks::Board;
use banrye_harness::Rules;
use banrye_reference::spec::bricks as spec;
use banrye_reference::{Cell, Grid};
use banrye_report::Coverage;

use crate::Bricks;

const POWERS: [&str; 9] = [
    "power 1", "power 2", "power 3", "power 4", "power 5", "power 6", "power 7", "power 8",
    "power 9",
];

pub fn observe(board: &Board, play: &[i32], coverage: &mut Coverage) {
    let start = Bricks::grid(board);
    let mut grid = start.clone();
    let mut destroyed: Vec<(Cell, i8)> = Vec::new();
    let (mut chain, mut wasted, mut far) = (0, false, false);
    for &column in play {
        let mut blasted = grid.clone();
        match spec::top_brick(&grid, column) {
            Some(top) => spec::hit(&mut blasted, top),
            None => wasted = true,
        }
        let hit: Vec<_> = grid
            .cells()
            .filter(|&cell| grid[cell] != blasted[cell])
            .map(|cell| (cell, grid[cell]))
            .collect();
        let bombs = || hit.iter().filter(|(_, power)| *power > 1);
        chain = chain.max(bombs().count());
        far |= bombs()
            .any(|&(from, power)| power > 4 && bombs().any(|&(to, _)| is_at_tip(from, power, to)));
        destroyed.extend(hit);
        grid = super::settled(blasted);
    }

    let answer = spec::count(&grid);
    let measures = [
        ("shots", board.shots()),
        ("width", board.width()),
        ("height", board.height()),
        ("answer", answer),
        ("chain", chain),
    ];
    for (quantity, value) in measures {
        coverage.measure(quantity, value);
    }
    for (name, power) in POWERS.into_iter().zip(1..) {
        coverage.rule(name, destroyed.iter().any(|&(_, other)| other == power));
    }
    let hits = |test: &dyn Fn(Cell) -> bool| destroyed.iter().any(|&(cell, _)| test(cell));
    coverage.rule("top row", hits(&|cell| cell.0 == 0));
    coverage.rule("bottom row", hits(&|cell| cell.0 == grid.height() - 1));
    coverage.rule("first column", hits(&|cell| cell.1 == 0));
    coverage.rule("last column", hits(&|cell| cell.1 == grid.width() - 1));
    coverage.rule("far blast", far);
    coverage.rule("empty column", wasted);
    coverage.rule("no bricks", spec::count(&start) == 0);
    coverage.rule(Bricks::CORNER, !board.is_settled());
    let reversed: Vec<i32> = play.iter().rev().copied().collect();
    coverage.rule("order matters", Bricks::replay(board, &reversed) != Some(answer as i64));
    coverage.rule(
        "greedy loses",
        spec::count(&play.iter().fold(start, |grid, _| greedy_shot(&grid))) > answer,
    );
}

fn is_at_tip(from: Cell, power: i8, to: Cell) -> bool {
    let (down, across) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    down.min(across) == 0 && down.max(across) == i32::from(power) - 1
}

fn greedy_shot(grid: &Grid) -> Grid {
    (0..grid.width())
        .map(|column| spec::shoot(grid, column))
        .min_by_key(spec::count)
        .expect("a grid has a column")
}
