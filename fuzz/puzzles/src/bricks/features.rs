//! The quantities that tell one best play from another.
//!
//! A wrong rule shows only where no other play is as good. So a shot is measured against its
//! alternatives only if it is *forced*: no other blast does as well.

use banrye_core::bricks::{MAX_HEIGHT, MAX_SHOTS, MAX_WIDTH};
use banrye_harness::Profile;
use banrye_reference::Grid;
use banrye_reference::spec::bricks as spec;

use super::blast::{self, Hit};

const CELLS: usize = MAX_WIDTH * MAX_HEIGHT;
const LAST_COLUMN: usize = MAX_WIDTH - 1;

/// One shot of the best play, with every column that it could have gone to.
pub struct Turn {
    pub before: Grid,
    /// How many that has.
    pub bricks: usize,
    pub choices: Vec<Choice>,
    pub column: usize,
}

pub struct Choice {
    pub after: Grid,
    /// The bricks left after this shot, and after the best play that follows it.
    pub left: usize,
    pub outcome: i64,
    /// Whether a column further left gives the same board.
    pub is_repeat: bool,
}

impl Turn {
    /// The columns in which a shot destroys more than one brick.
    pub fn blasts(&self) -> usize {
        self.choices.iter().filter(|choice| choice.left + 1 < self.bricks).count()
    }

    /// Of those, the ones that leave different boards.
    pub fn breadth(&self) -> usize {
        self.choices
            .iter()
            .filter(|choice| !choice.is_repeat && choice.left + 1 < self.bricks)
            .count()
    }

    pub fn chosen(&self) -> &Choice {
        &self.choices[self.column]
    }

    /// The different boards that other shots leave.
    fn others(&self) -> impl Iterator<Item = &Choice> {
        let chosen = self.chosen();
        self.choices.iter().filter(|other| {
            !other.is_repeat && (other.left != chosen.left || other.after != chosen.after)
        })
    }
}

pub fn profile(turns: &[Turn]) -> Profile {
    let mut profile = Profile::default();
    let blasts: Vec<Vec<Hit>> =
        turns.iter().map(|turn| blast::hits(&turn.before, turn.column as i32)).collect();
    profile.even(turns.len(), MAX_SHOTS);
    profile.even(turns[0].bricks, CELLS);
    profile.count(turns[turns.len() - 1].chosen().left, CELLS);
    profile.even(blasts.iter().filter(|hits| hits.len() <= 1).count(), MAX_SHOTS);
    // How much there is to search, and how far the last blast outdoes those before it.
    profile.even(turns.iter().map(Turn::breadth).sum(), MAX_SHOTS * MAX_WIDTH);
    let (last, earlier) = turns.split_last().expect("a play has a shot");
    let largest = earlier
        .iter()
        .flat_map(|turn| turn.choices.iter().map(|choice| turn.bricks - choice.left))
        .max();
    profile
        .even((last.bricks - last.chosen().left).saturating_sub(largest.unwrap_or(CELLS)), CELLS);
    measure_symmetry(&turns[0].before, &mut profile);
    measure_chains(&blasts, &mut profile);
    measure_interplay(turns, &blasts, &mut profile);
    measure_look_alikes(turns, &mut profile);
    for (turn, hits) in turns.iter().zip(&blasts) {
        measure_shot(turn, hits, &mut profile);
    }
    profile
}

/// The cells that differ from their mirror images, if they are few.
fn measure_symmetry(grid: &Grid, profile: &mut Profile) {
    let rows = grid.values().chunks_exact(grid.width() as usize);
    let differences: usize =
        rows.map(|row| row.iter().zip(row.iter().rev()).filter(|(a, b)| a != b).count() / 2).sum();
    if differences <= 2 { profile.even(differences, 2) } else { profile.skip(1) }
}

/// The extremes of the play's blasts.
fn measure_chains(blasts: &[Vec<Hit>], profile: &mut Profile) {
    let most =
        |quantity: fn(&Hit) -> usize| blasts.iter().flatten().map(quantity).max().unwrap_or(0);
    profile.count(most(|hit| hit.wave), 64);
    profile.count(most(|hit| hit.leaps), 32);
    profile.count(most(|hit| hit.bends), 32);
    profile.even(most(|hit| hit.power as usize), 9);
    profile.even(most(|hit| hit.distance), 8);
    let strong = |hits: &[Hit]| hits.iter().filter(|hit| hit.power > 2).count();
    let waves = blasts.iter().flat_map(|hits| hits.chunk_by(|a, b| a.wave == b.wave));
    profile.count(waves.map(strong).max().unwrap_or(0), 32);
    profile.count(blasts.iter().map(|hits| strong(hits)).max().unwrap_or(0), 128);
    // The most separate stretches that one column is cut into, all of which must fall.
    let stretches = |hits: &Vec<Hit>| {
        let mut rows = [0_u32; MAX_WIDTH];
        hits.iter().for_each(|hit| rows[hit.cell.1 as usize] |= 1 << hit.cell.0);
        rows.map(|rows| (rows & !(rows << 1)).count_ones() as usize)
    };
    profile.even(blasts.iter().flat_map(stretches).max().unwrap_or(0), 8);
}

/// How blasts depend on each other, for the most distant pair that does.
fn measure_interplay(turns: &[Turn], blasts: &[Vec<Hit>], profile: &mut Profile) {
    let columns = |hits: &[Hit]| hits.iter().fold(0_u32, |set, hit| set | 1 << hit.cell.1);
    let destroyed = |turn: &Turn, column: usize| turn.bricks - turn.choices[column].left;
    let pairs = (1..turns.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let dependent = pairs.filter(|&(earlier, later)| {
        let is_blast = |shot: usize| blasts[shot].len() > 1;
        is_blast(earlier)
            && is_blast(later)
            && destroyed(&turns[earlier], turns[later].column) != blasts[later].len()
    });
    profile.even(dependent.clone().count(), 6);
    let distance =
        |&(earlier, later): &(usize, usize)| turns[earlier].column.abs_diff(turns[later].column);
    let Some((earlier, later)) = dependent.max_by_key(distance) else { return profile.skip(3) };
    let shared = columns(&blasts[earlier]) & columns(&blasts[later]);
    profile.even(LAST_COLUMN + turns[earlier].column - turns[later].column, 2 * LAST_COLUMN);
    profile.count(shared.count_ones() as usize, MAX_WIDTH);
    profile.even(shared.trailing_zeros() as usize, LAST_COLUMN);
}

fn measure_shot(turn: &Turn, hits: &[Hit], profile: &mut Profile) {
    let (chosen, bricks) = (turn.chosen(), turn.bricks);
    // A dig can often come earlier or later in a play, so only a blast counts as a
    // rival to a blast.
    let is_blast = |choice: &Choice| choice.left + 1 < bricks;
    let rivals = turn.others().filter(|other| is_blast(other) || !is_blast(chosen));
    let lead = rivals.map(|rival| rival.outcome - chosen.outcome).min();
    if lead == Some(0) {
        return profile.skip(11);
    }
    profile.count(lead.map_or(CELLS, |lead| lead as usize), 32);
    profile.count(hits.len(), 128);
    profile.even(turn.column, LAST_COLUMN);
    // A shot at the top row, by its column: the edges of a bitboard's words and lanes.
    if hits.first().is_some_and(|hit| hit.cell.0 == 0) {
        profile.even(turn.column, LAST_COLUMN)
    } else {
        profile.skip(1)
    }
    profile.even(turn.blasts(), MAX_WIDTH);
    profile
        .even(turn.choices.iter().filter(|choice| choice.left < chosen.left).count(), LAST_COLUMN);
    let greediest = turn.choices.iter().map(|choice| choice.left).min().unwrap_or(0);
    profile.count(chosen.left - greediest, 64);

    // Rules of dominance and memos go wrong between boards that look alike.
    let ours = heights(&chosen.after);
    let (mut nearest, mut outdone_by) = ((usize::MAX, 0), 0);
    for other in turn.others().filter(|other| is_blast(other)) {
        let theirs = heights(&other.after);
        let gaps =
            || ours.iter().zip(theirs).map(|(ours, theirs)| usize::from(ours.abs_diff(theirs)));
        nearest = nearest.min((gaps().sum(), gaps().take_while(|&gap| gap == 0).count()));
        outdone_by += usize::from(ours.iter().zip(theirs).all(|(&ours, theirs)| theirs <= ours));
    }
    let (difference, column) = nearest;
    profile.count(outdone_by, 4);
    profile.count(difference.min(16), 16);
    if difference > 2 {
        return profile.skip(2);
    }
    profile.even(column, LAST_COLUMN);
    profile.even(MAX_HEIGHT - usize::from(ours[column.min(LAST_COLUMN)]), MAX_HEIGHT);
}

/// Whether two shots in the other order leave a board that looks alike and is not, with a blast
/// still to come: 1 or 2 by which shots, and 2 more if even the outline is the same.
fn measure_look_alikes(turns: &[Turn], profile: &mut Profile) {
    let likeness = |(first, shots): (usize, &[Turn])| {
        let [earlier, later, next] = shots else { return None };
        let (ours, swapped) = (
            &next.before,
            spec::shoot(&earlier.choices[later.column].after, earlier.column as i32),
        );
        let looks_alike = next.chosen().left + 1 < next.bricks
            && spec::count(&swapped) == next.bricks
            && swapped != *ours;
        looks_alike.then(|| 1 + first + 2 * usize::from(heights(&swapped) == heights(ours)))
    };
    profile.even(turns.windows(3).enumerate().filter_map(likeness).max().unwrap_or(0), 4);
}

fn heights(grid: &Grid) -> [u8; MAX_WIDTH] {
    let mut heights = [0; MAX_WIDTH];
    for row in grid.values().chunks_exact(grid.width() as usize) {
        heights.iter_mut().zip(row).for_each(|(height, &power)| *height += u8::from(power != 0));
    }
    heights
}
