//! Scenes as text, three characters to a cell. Colour only repeats what the characters say.

use std::collections::HashSet;

use banrye_reference::Cell;
use banrye_reference::spec::pinball::{DOWN, Heading, LEFT, UP};
use banrye_report::{GREEN, RED};

use super::scene::{Scene, Tile};

pub fn text(scenes: &[Scene]) -> String {
    scenes.iter().flat_map(lines).map(|line| format!("{}\n", line.trim_end())).collect()
}

pub fn arrow(heading: Heading) -> char {
    match heading {
        UP => '↑',
        DOWN => '↓',
        LEFT => '←',
        _ => '→',
    }
}

fn lines(scene: &Scene) -> Vec<String> {
    // Each cell that the ball passes, and whether it does so along the row.
    let passes: HashSet<(Cell, bool)> = scene
        .route
        .iter()
        .flat_map(|&[from, to]| [from, to].map(|cell| (cell, from.0 == to.0)))
        .collect();
    let mut lines = vec![scene.caption.clone()];
    if !scene.rows.is_empty() {
        let label = |&column: &i32| match scene.start {
            Some((start, heading)) if start == (-1, column) => {
                format!(" {RED}{}{RED:#} ", arrow(heading))
            }
            _ => format!("{:>2} ", column + 1),
        };
        lines.push(format!("     {}", scene.columns.iter().map(label).collect::<String>()));
    }
    for &row in &scene.rows {
        let cells = scene.columns.iter().map(|&column| cell(scene, &passes, (row, column)));
        lines.push(format!("{:>3} |{}", row + 1, cells.collect::<String>()));
    }
    lines.extend(scene.log.iter().cloned());
    lines
}

fn cell(scene: &Scene, passes: &HashSet<(Cell, bool)>, cell: Cell) -> String {
    if let Some((_, heading)) = scene.start.filter(|&(start, _)| start == cell) {
        return format!("{RED}({}){RED:#}", arrow(heading));
    }
    match (scene.tiles.get(&cell), passes.contains(&(cell, true)), passes.contains(&(cell, false)))
    {
        (Some(Tile::Brick { power, destroyed: true }), ..) => format!("{RED}[{power}]{RED:#}"),
        (Some(tile), false, false) => format!("{:>2} ", tile.glyph()),
        (Some(tile), ..) => format!("{GREEN}{:>2}{GREEN:#} ", tile.glyph()),
        (None, true, true) => format!("{GREEN}─┼─{GREEN:#}"),
        (None, true, false) => format!("{GREEN}───{GREEN:#}"),
        (None, false, true) => format!(" {GREEN}│{GREEN:#} "),
        (None, false, false) => " . ".into(),
    }
}
