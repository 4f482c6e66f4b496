//! The cases that chance seldom makes: every size, the emptiest and fullest, and the longest files.

use banrye_reference::Grid;
use banrye_search::Dice;

use super::budget::{MARATHON_GAPS, MIXED_MARATHON};
use crate::puzzle::shape::{self, Scale};
use crate::puzzle::{File, Puzzle};

/// The moves allowed, the height and the width of every valid case. A square puzzle stays square.
fn sizes<P: Puzzle>() -> impl Iterator<Item = (usize, i32, i32)> {
    let (moves, height, width) = P::FULL_SIZE;
    let grids = (1..=height).flat_map(move |rows| (1..=width).map(move |columns| (rows, columns)));
    grids
        .filter(move |(rows, columns)| height != width || rows == columns)
        .flat_map(move |(rows, columns)| (1..=moves).map(move |moves| (moves, rows, columns)))
}

/// At least `count` cases, as many at each size. Each is a corner of a full-size one.
pub fn every_size<P: Puzzle>(dice: &mut Dice<'_>, count: usize) -> File<P> {
    let (each, mut whole) = (count.div_ceil(sizes::<P>().count()), P::grid(&P::composed(dice)));
    let crop = |(moves, height, width): (usize, i32, i32)| {
        if dice.chance(50) {
            whole = P::grid(&P::composed(dice));
        }
        let (top, left) = (whole.height() - height, dice.pick(&[0, whole.width() - width]));
        let value = |(row, column): (i32, i32)| whole.get((top + row, left + column)).unwrap_or(0);
        P::assemble(moves, &Grid::from_fn(height, width, value))
    };
    sizes::<P>().flat_map(|size| std::iter::repeat_n(size, each)).filter_map(crop).collect()
}

/// The longest play at each size, the other records, `each` large cases of every shape, and
/// full-size grids of one value or of two in a pattern.
pub fn extremes<P: Puzzle>(dice: &mut Dice<'_>, each: usize) -> File<P> {
    let (mut cases, (moves, height, width)) = ([P::ladder(), P::records()].concat(), P::FULL_SIZE);
    for shape in shape::all::<P>() {
        let scales = [Scale::Full, Scale::Heavy].into_iter().cycle().take(each);
        cases.extend(scales.map(|scale| (shape.generate)(dice, scale)));
    }
    let patterns: [fn(i32, i32) -> i32; 5] = [
        |row, _| row,
        |_, column| column,
        |row, column| row + column,
        |row, _| i32::from(row == 0),
        |row, column| i32::from((row, column) == (3, 3)),
    ];
    for (&one, &other) in
        P::VALUES.iter().flat_map(|one| P::VALUES.iter().map(move |other| (one, other)))
    {
        cases.extend(patterns[..if one == other { 1 } else { patterns.len() }].iter().filter_map(
            |pattern| {
                let value =
                    |(row, column): (i32, i32)| [one, other][pattern(row, column) as usize % 2];
                P::assemble(moves, &Grid::from_fn(height, width, value))
            },
        ));
    }
    let mut seen = std::collections::HashSet::new();
    cases.retain(|case| seen.insert(case.clone()));
    cases
}

/// Where a search for cost starts.
pub fn spectrum<P: Puzzle>(seed: u64) -> File<P> {
    let dice = &mut Dice::seeded(seed, 1);
    [extremes::<P>(dice, 8), every_size::<P>(dice, 800)].concat()
}

/// Cases of the puzzle's typical workload. They are always the same, so that times can be compared.
pub fn typical<P: Puzzle>(count: u64) -> File<P> {
    let workload = P::WORKLOADS.iter().find(|workload| workload.name.ends_with("typical"));
    let generate = workload.expect("each puzzle has one").generate;
    (0..count).map(|number| generate(&mut Dice::seeded(1, number), Scale::Full)).collect()
}

/// The files that outlast a 16-bit counter. What a large case leaves behind is still there when the
/// counter comes round, since tiny cases touch little. The last suits a count of something else.
pub fn marathon<P: Puzzle>(seed: u64, number: usize) -> File<P> {
    let dice = &mut Dice::seeded(seed, u64::MAX / 2 + number as u64);
    let is_tiny = |case: &P::Case| P::grid(case).values().len() <= 25;
    let small = std::iter::repeat_with(|| shape::mixed::<P>(dice, Scale::Small));
    let tiny: File<P> = small.filter(is_tiny).take(4).collect();
    let large: File<P> = (0..7)
        .map(|_| (dice.pick(&P::WORKLOADS.iter().collect::<Vec<_>>()).generate)(dice, Scale::Full))
        .collect();
    let (last, gap) = MARATHON_GAPS.get(number).map_or(MIXED_MARATHON, |&gap| (gap, gap));
    let case = |index: usize| match (index % gap, gap < last) {
        (0, true) => &large[index / gap % large.len()],
        (0, false) => &large[0],
        _ => &tiny[index % tiny.len()],
    };
    (0..=last).map(case).cloned().collect()
}

/// How many there are.
pub const MARATHONS: usize = MARATHON_GAPS.len() + 1;
