//! Scenes as SVG. Only numbers go into the markup, and the report's style sheet colours it.

use banrye_reference::Cell;

use super::scene::{Scene, Tile};

/// A cell's side in the drawing's own units.
const SIDE: i32 = 20;
const HALF: i32 = SIDE / 2;
const MOST_PIXELS: i32 = 920;

pub fn svg(scene: &Scene) -> String {
    let (width, height) = (scene.width * SIDE, scene.height * SIDE);
    // The margin holds the shot's arrow, the bounces off the wall and the coordinates.
    let zoom = 1 + scene.width / 40;
    let margin = SIDE + 14 * zoom;
    let (outer_width, outer_height) = (width + margin + SIDE, height + margin + SIDE);
    let pixels = (outer_width * 7 / 5).min(MOST_PIXELS);
    let mut svg = format!(
        r#"<svg width="{pixels}" viewBox="-{margin} -{margin} {outer_width} {outer_height}" role="img" aria-label="Board"><rect class="board" x="-1" y="-1" width="{}" height="{}"/>"#,
        width + 2,
        height + 2
    );
    svg += &grid(scene, zoom);
    svg.extend(scene.tiles.iter().map(|(&cell, &tile)| shape(centre(cell), tile)));
    let route: String = scene
        .route
        .iter()
        .map(|step| step.map(centre))
        .map(|[(x, y), (to_x, to_y)]| format!("M{x} {y}L{to_x} {to_y}"))
        .collect();
    svg += &format!(r#"<path class="route" d="{route}"/>"#);
    if let Some((cell, (down, right))) = scene.start {
        // On a table that is scaled down to fit, the arrow keeps its size.
        let ((x, y), scale) = (centre(cell), (outer_width / MOST_PIXELS).max(1));
        let (cos, sin) = (right * scale, down * scale);
        svg += &format!(
            r#"<path class="start" d="M8 0L-6 7V-7z" transform="matrix({cos} {sin} {} {cos} {x} {y})"/>"#,
            -sin
        );
    }
    svg + "</svg>"
}

/// Lines between the cells, and their numbers from 1: every one, or every fifth on a large table.
fn grid(scene: &Scene, zoom: i32) -> String {
    let (width, height, every) =
        (scene.width * SIDE, scene.height * SIDE, if scene.width > 30 { 5 } else { 1 });
    let mut svg = String::new();
    for line in 1..=scene.width.max(scene.height) {
        let (edge, middle, outside) = (line * SIDE, line * SIDE - HALF, -SIDE - 6 * zoom);
        let class = if every > 1 && line % every == 0 { "rule major" } else { "rule" };
        let axes = [
            (scene.width, format!("M{edge} 0V{height}"), (middle, outside)),
            (scene.height, format!("M0 {edge}H{width}"), (outside, middle)),
        ];
        for (_, path, (x, y)) in axes.into_iter().filter(|(lines, ..)| line <= *lines) {
            svg += &format!(r#"<path class="{class}" d="{path}"/>"#);
            if line == 1 || line % every == 0 {
                svg += &format!(
                    r#"<text class="axis" x="{x}" y="{y}" style="font-size:{}px">{line}</text>"#,
                    9 * zoom
                );
            }
        }
    }
    svg
}

fn centre((row, column): Cell) -> (i32, i32) {
    (column * SIDE + HALF, row * SIDE + HALF)
}

fn shape((x, y): (i32, i32), tile: Tile) -> String {
    // Clockwise from the bottom left, which is the order of the slopes' right angles.
    let corners =
        [(x - HALF, y + HALF), (x - HALF, y - HALF), (x + HALF, y - HALF), (x + HALF, y + HALF)];
    let polygon = |class: &str, left_out: Option<usize>| {
        let kept = corners.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        format!(
            r#"<polygon class="{class}" points="{}"/>"#,
            kept.map(|(_, (x, y))| format!("{x},{y} ")).collect::<String>()
        )
    };
    let circle =
        |class: &str| format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{}"/>"#, HALF - 1);
    let label = format!(r#"<text x="{x}" y="{y}">{}</text>"#, tile.glyph());
    match tile {
        Tile::Brick { destroyed, .. } => {
            polygon(if destroyed { "destroyed" } else { "solid" }, None) + &label
        }
        Tile::Block(slope @ 1..=4) => polygon("block", Some((slope as usize + 1) % 4)),
        Tile::Block(_) => polygon("block", None),
        Tile::Wormhole(_) => circle("wormhole") + &label,
        Tile::BlackHole => circle("black-hole"),
    }
}
