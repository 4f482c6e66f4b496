//! How guided search changes tables.

use banrye_core::pinball::{MAX_SIZE, Table};
use banrye_harness::{Breeding, GuidedBudget, Rules};
use banrye_reference::spec::pinball::{BLACK_HOLE, SQUARE, WORMHOLES, bounce, launch};
use banrye_reference::{Cell, Grid};
use banrye_search::Dice;

use super::carver::any_cell;
use super::compositions::background;
use super::layer::{Layer, Style};
use super::oracles::{flipped, turned};
use super::shapes::finished;
use super::track::{Track, TrackCell, ahead, is_slope, opposite};
use super::{Launch, compositions};
use crate::Pinball;

/// Takes the table and its best track. `None` where it does not apply.
type Variation = fn(Grid, &Track, &mut Dice<'_>) -> Option<Grid>;

/// Each with its weight.
const VARIATIONS: [(usize, Variation); 12] = [
    (14, regrow_an_end),
    (6, trim_an_end),
    (4, spoil_the_track),
    (3, bridge_a_run),
    (7, add_rivals),
    (8, add_decoys),
    (4, repaint_the_rest),
    (8, stretch),
    (4, turn),
    (4, slide_a_wormhole),
    (1, make_nearly_symmetric),
    (4, resize),
];

impl Breeding for Pinball {
    /// A table has too many cells for a few thousand variations to get far, so more of
    /// them start well.
    const GUIDED: GuidedBudget = GuidedBudget { cases: 16_000, batch: 8, fresh_percent: 45 };

    fn varied(dice: &mut Dice<'_>, table: &Table, play: &[Launch]) -> Option<Table> {
        let grid = Pinball::grid(table);
        let Some(&(start, heading)) = play.first().filter(|launch| grid.get(launch.0) == Some(0))
        else {
            return Some(finished(resize_to(&grid, grid.width(), dice)));
        };
        // Edits work on the far end, which may be either.
        let track = Track::through(&grid, (start, dice.pick(&[heading, opposite(heading)])));
        let (_, variation) =
            VARIATIONS[dice.weighted(VARIATIONS.iter().map(|&(weight, _)| weight))];
        variation(grid, &track, dice).map(finished)
    }

    /// The upper rows of one table and the lower rows of the other.
    fn crossed(dice: &mut Dice<'_>, upper: &Table, lower: &Table) -> Option<Table> {
        let (ours, theirs) = (Pinball::grid(upper), Pinball::grid(lower));
        let seam = dice.within(0..=ours.height() - 1);
        let value = |cell: Cell| theirs.get(cell).filter(|_| cell.0 > seam).unwrap_or(ours[cell]);
        Some(finished(Grid::from_fn(ours.height(), ours.width(), value)))
    }

    fn composed(dice: &mut Dice<'_>) -> Table {
        compositions::composed(dice)
    }
}

/// A ball that leaves the track's first cell backwards.
fn leaving_backwards(track: &Track) -> Option<Launch> {
    let first = track.steps.first()?;
    let back = opposite(first.heading);
    Some((first.cell, if is_slope(first.value) { bounce(first.value, back) } else { back }))
}

/// Keeps the track up to a step near its far end, or anywhere, and returns the ball that leaves it.
fn cut(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<(Layer, Launch)> {
    let steps = &track.steps;
    let obstacles: Vec<usize> = (0..steps.len()).filter(|&index| steps[index].value != 0).collect();
    let dropped = dice.pick(&[0, 0, 1, 2, 4, obstacles.len() / 2]);
    let mut last = obstacles.iter().rev().nth(dropped).copied().unwrap_or(0);
    // The ball leaves a wormhole by its second mouth.
    if WORMHOLES.contains(&steps.get(last)?.value)
        && steps[..last].iter().filter(|step| step.value == steps[last].value).count() % 2 == 0
    {
        last += 1;
    }
    let (mut layer, back) = (Layer::new(grid), leaving_backwards(track)?);
    layer.keep(steps.get(..=last)?);
    layer.keep_end(ahead(back.0, back.1));
    Some((layer, (steps[last].cell, steps[last].heading)))
}

/// Extends the track, and ends it anew: plainly, as a loop, or just past a crossing.
fn regrow_an_end(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (mut layer, ball) = cut(grid, track, dice)?;
    let (style, legs) = (Style::new(dice), dice.pick(&[0, 1, 1, 2, 4, 10, 40, 300]));
    let last = layer.lay(dice, ball, style, legs);
    layer.finish(dice, leaving_backwards(track)?, last);
    Some(layer.grid)
}

/// Shortens the track, which brings the runner-up closer.
fn trim_an_end(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (mut layer, ball) = cut(grid, track, dice)?;
    layer.stop(dice, ball);
    Some(layer.grid)
}

/// Changes one cell on the track, often next to where it crosses itself.
fn spoil_the_track(mut grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let passes = track.passes(&grid);
    let crossings: Vec<TrackCell> =
        track.steps.iter().copied().filter(|step| passes[step.cell] > 1).collect();
    let cell = match dice.one_of(&crossings).filter(|_| dice.chance(60)) {
        Some(crossing) => {
            ahead(crossing.cell, dice.pick(&[crossing.heading, opposite(crossing.heading)]))
        }
        None => dice.one_of(&track.steps)?.cell,
    };
    grid.get(cell)?;
    grid[cell] = dice.pick(&[SQUARE, SQUARE, BLACK_HOLE, BLACK_HOLE, 0, 1, 2, 3, 4]);
    Some(grid)
}

/// Puts a wormhole at both ends of a run, which takes its starts away and leaves its score.
fn bridge_a_run(mut grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let runs: Vec<&[TrackCell]> = track.runs().filter(|run| run.len() > 1).collect();
    let run = *runs.get(dice.edgy(0..=runs.len().checked_sub(1)? as i32) as usize)?;
    let spare: Vec<i8> = WORMHOLES.filter(|number| !grid.values().contains(number)).collect();
    let number = dice.one_of(&spare)?;
    (grid[run[0].cell], grid[run[run.len() - 1].cell]) = (number, number);
    Some(grid)
}

/// Moves a mouth further along the line on which the ball comes in, often right up to the wall.
fn slide_a_wormhole(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let entries = track
        .steps
        .windows(2)
        .filter(|pair| WORMHOLES.contains(&pair[0].value) && pair[0].value == pair[1].value);
    let TrackCell { cell, value, heading } =
        dice.one_of(&entries.map(|pair| pair[0]).collect::<Vec<_>>())?;
    let mut grid = grid;
    let line: Vec<Cell> = std::iter::successors(Some(cell), |&cell| Some(ahead(cell, heading)))
        .take_while(|&cell| grid.contains(cell))
        .collect();
    let moved = dice.edgy(0..=line.len() as i32 - 1) as usize;
    line[..moved].iter().for_each(|&cell| grid[cell] = 0);
    grid[line[moved]] = value;
    Some(grid)
}

/// Makes the right half the mirror image of the left, and then changes a cell on the track.
fn make_nearly_symmetric(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (size, image) = (grid.width(), flipped(&grid));
    let symmetric =
        Grid::from_fn(size, size, |cell| if cell.1 < size / 2 { grid[cell] } else { image[cell] });
    spoil_the_track(symmetric, track, dice)
}

fn sparing(grid: Grid, track: &Track) -> Option<Layer> {
    let (mut layer, back, last) =
        (Layer::new(grid), leaving_backwards(track)?, track.steps.last()?);
    layer.keep(&track.steps);
    layer.keep_end(ahead(back.0, back.1));
    layer.keep_end(ahead(last.cell, last.heading));
    Some(layer)
}

/// Lays other tracks that score about as much: as long, or twice or half as long with other ends.
fn add_rivals(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (mut layer, style) = (sparing(grid, track)?, Style::new(dice));
    let slopes = track.slopes().min(400);
    let legs = dice.pick(&[slopes, slopes, slopes, slopes / 2, slopes * 2]);
    for _ in 0..dice.pick(&[1, 1, 2, 8, 60]).min(1 + 600 / (legs + 1)) {
        let legs = (legs + 1).saturating_sub(dice.below(4));
        layer.lay_track(dice, style, legs);
    }
    Some(layer.grid)
}

/// Lays tracks that are longer than this one, but score just less.
fn add_decoys(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (start, heading) = track.launch;
    let score = [heading, opposite(heading)]
        .map(|heading| launch(&grid, start, heading, |_| {}))
        .into_iter()
        .max()?;
    let legs = (score / 2).checked_sub(dice.pick(&[1, 1, 1, 2])).filter(|&legs| legs < 100)?;
    let mut layer = sparing(grid, track)?;
    for _ in 0..dice.pick(&[1, 4, 16, 80]).min(600 / (legs + 1)) {
        layer.lay_decoy(dice, legs);
    }
    Some(layer.grid)
}

/// Gives the track a new background.
fn repaint_the_rest(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let mut fresh = background(dice, grid.width());
    let (back, last) = (leaving_backwards(track)?, track.steps.last()?);
    let ends = [ahead(back.0, back.1), ahead(last.cell, last.heading)];
    for cell in
        track.steps.iter().map(|step| step.cell).chain(ends).filter(|&cell| grid.contains(cell))
    {
        fresh[cell] = grid[cell];
    }
    Some(fresh)
}

/// Takes out columns in which the track does not turn, and puts as many in at one place. Its runs
/// grow long or it moves across the table, but its score stays.
fn stretch(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let (size, by_rows) = (grid.width(), dice.chance(40));
    let line = |cell: Cell| if by_rows { cell.0 } else { cell.1 };
    let (back, last) = (leaving_backwards(track)?, track.steps.last()?);
    let mut is_needed = vec![false; size as usize];
    let obstacles = track.steps.iter().filter(|step| step.value != 0).map(|step| step.cell);
    for cell in obstacles
        .chain([back.0, ahead(back.0, back.1), last.cell, ahead(last.cell, last.heading)])
        .filter(|&cell| grid.contains(cell))
    {
        is_needed[line(cell) as usize] = true;
    }
    let share = dice.pick(&[3, 30, 70, 85, 100]);
    let mut sources: Vec<Option<i32>> = (0..size)
        .filter(|&line| is_needed[line as usize] || !dice.chance(share))
        .map(Some)
        .collect();
    let anywhere = line(dice.one_of(&track.steps)?.cell);
    let gap = dice.pick(&[0, size, anywhere, anywhere, anywhere]);
    let at = sources.partition_point(|&source| source < Some(gap));
    sources.splice(at..at, vec![None; size as usize - sources.len()]);
    Some(Grid::from_fn(size, size, |(row, column)| match sources[line((row, column)) as usize] {
        Some(source) => grid[if by_rows { (source, column) } else { (row, source) }],
        None => 0,
    }))
}

fn turn(grid: Grid, _: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    Some(turned(grid, dice))
}

/// Crops the table, often by a little or just where the track ends, or fills it out to full size.
fn resize(grid: Grid, track: &Track, dice: &mut Dice<'_>) -> Option<Grid> {
    let full = MAX_SIZE as i32;
    let needed = track.steps.iter().map(|step| 1 + step.cell.0.max(step.cell.1)).max()?.max(5);
    let sizes = [needed, dice.within(needed..=full), dice.within(5..=full)];
    let size = if grid.width() == full { dice.pick(&sizes) } else { full };
    Some(resize_to(&grid, size, dice))
}

/// It always leaves a cell to start from.
fn resize_to(grid: &Grid, size: i32, dice: &mut Dice<'_>) -> Grid {
    let outside = dice.pick(&[0, SQUARE]);
    let mut resized = Grid::from_fn(size, size, |cell| grid.get(cell).unwrap_or(outside));
    resized[any_cell(dice, size)] = 0;
    resized
}
