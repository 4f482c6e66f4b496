//! The whole track that a launch lies on: from one end to the other, or once round a loop.

use std::collections::BTreeMap;

use banrye_reference::spec::pinball::{self as spec, BLACK_HOLE, Heading, SQUARE, WORMHOLES};
use banrye_reference::{Cell, Grid};

use super::Launch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Wall,
    FlatFace,
    BlackHole,
    /// It has none.
    Loop,
}

/// One cell on a track. Each mouth of a wormhole is a step.
#[derive(Clone, Copy)]
pub struct TrackCell {
    pub cell: Cell,
    pub value: i8,
    /// The heading with which the ball leaves it.
    pub heading: Heading,
}

pub struct Track {
    pub launch: Launch,
    pub steps: Vec<TrackCell>,
    /// Before the first step, and after the last.
    pub ends: [End; 2],
}

pub fn ahead(cell: Cell, heading: Heading) -> Cell {
    (cell.0 + heading.0, cell.1 + heading.1)
}

pub fn opposite(heading: Heading) -> Heading {
    (-heading.0, -heading.1)
}

pub fn is_slope(value: i8) -> bool {
    (1..SQUARE).contains(&value)
}

impl Track {
    /// It runs the way of the launch, which must be from an empty cell.
    pub fn through(grid: &Grid, (start, heading): Launch) -> Self {
        let mut twins = BTreeMap::new();
        let (back, behind) = follow(grid, (start, opposite(heading)), &mut twins);
        // A loop is entered at the launch, and a path from just past its end.
        let outside =
            back.last().map_or((start, opposite(heading)), |last| (last.cell, last.heading));
        let entry = if behind == End::Loop {
            (start, heading)
        } else {
            (ahead(outside.0, outside.1), opposite(outside.1))
        };
        let (steps, end) = follow(grid, entry, &mut twins);
        Self { launch: (start, heading), steps, ends: [behind, end] }
    }

    pub fn slopes(&self) -> usize {
        self.steps.iter().filter(|step| is_slope(step.value)).count()
    }

    /// The straight stretches of empty cells.
    pub fn runs(&self) -> impl Iterator<Item = &[TrackCell]> {
        self.steps.split(|step| step.value != 0).filter(|run| !run.is_empty())
    }

    /// How many times it passes each cell: twice where it crosses itself.
    pub fn passes(&self, grid: &Grid) -> Grid {
        let mut passes = Grid::new(grid.width() as usize, vec![0; grid.values().len()]);
        self.steps.iter().for_each(|step| passes[step.cell] += 1);
        passes
    }
}

/// The steps after a ball leaves a cell, until it bounces, vanishes or leaves that way again.
fn follow(grid: &Grid, origin: Launch, twins: &mut BTreeMap<Cell, Cell>) -> (Vec<TrackCell>, End) {
    let (mut steps, (mut cell, mut heading)) = (Vec::new(), origin);
    loop {
        cell = ahead(cell, heading);
        let Some(value) = grid.get(cell) else { return (steps, End::Wall) };
        if value == BLACK_HOLE {
            return (steps, End::BlackHole);
        } else if WORMHOLES.contains(&value) {
            steps.push(TrackCell { cell, value, heading });
            cell = *twins.entry(cell).or_insert_with(|| spec::twin(grid, cell));
        } else if value != 0 {
            if spec::bounce(value, heading) == opposite(heading) {
                return (steps, End::FlatFace);
            }
            heading = spec::bounce(value, heading);
        }
        steps.push(TrackCell { cell, value, heading });
        if (cell, heading) == origin {
            return (steps, End::Loop);
        }
    }
}
