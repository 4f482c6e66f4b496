//! What a best launch exercises.

use banrye_core::pinball::Table;
use banrye_harness::Rules;
use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Ball, WORMHOLES};
use banrye_report::Coverage;

use super::Launch;
use crate::Pinball;

const MET: [(&str, i8); 11] = [
    ("black hole", BLACK_HOLE),
    ("block 1", 1),
    ("block 2", 2),
    ("block 3", 3),
    ("block 4", 4),
    ("block 5", 5),
    ("wormhole 6", 6),
    ("wormhole 7", 7),
    ("wormhole 8", 8),
    ("wormhole 9", 9),
    ("wormhole 10", 10),
];

pub fn observe(table: &Table, play: &[Launch], coverage: &mut Coverage) {
    let grid = Pinball::grid(table);
    let mut path: Vec<Ball> = Vec::new();
    let answer = play
        .first()
        .map_or(0, |&(start, heading)| spec::launch(&grid, start, heading, |ball| path.push(ball)));
    let met: Vec<i8> =
        path.iter().filter_map(|ball| grid.get(ball.cell)).filter(|&value| value != 0).collect();
    let wormholes = WORMHOLES.filter(|number| met.contains(number)).count();

    for (quantity, value) in
        [("size", table.size()), ("answer", answer), ("path", path.len()), ("wormholes", wormholes)]
    {
        coverage.measure(quantity, value);
    }
    for (name, value) in MET {
        coverage.rule(name, met.contains(&value));
    }
    let size = grid.height();
    coverage.rule("top wall", path.iter().any(|ball| ball.cell.0 < 0));
    coverage.rule("bottom wall", path.iter().any(|ball| ball.cell.0 == size));
    coverage.rule("left wall", path.iter().any(|ball| ball.cell.1 < 0));
    coverage.rule("right wall", path.iter().any(|ball| ball.cell.1 == size));
    // 1 if the ball comes home as it left, 0 if from the side, and -1 if head-on.
    let homecoming = play.first().zip(path.last()).filter(|((start, _), last)| last.cell == *start);
    let alignment = homecoming
        .map(|((_, heading), last)| heading.0 * last.heading.0 + heading.1 * last.heading.1);
    coverage.rule("closed loop", alignment == Some(1));
    coverage.rule("crossing the start", alignment == Some(0));
    coverage.rule(Pinball::CORNER, play.is_empty());
}
