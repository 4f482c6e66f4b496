//! The cases that chance seldom makes: every size, the emptiest and the fullest.

use banrye_reference::Grid;
use banrye_search::Dice;

use crate::{Breeding, File, Rules, Scale, Shapes, Shrinking, shape};

/// The moves allowed, the height and the width of every valid case. A square puzzle stays square.
fn sizes<P: Rules>() -> impl Iterator<Item = (usize, i32, i32)> {
    let (moves, height, width) = P::FULL_SIZE;
    let grids = (1..=height).flat_map(move |rows| (1..=width).map(move |columns| (rows, columns)));
    grids
        .filter(move |(rows, columns)| height != width || rows == columns)
        .flat_map(move |(rows, columns)| (1..=moves).map(move |moves| (moves, rows, columns)))
}

/// At least `count` cases, as many at each size. Each is a corner of a full-size one.
pub fn every_size<P: Breeding>(dice: &mut Dice<'_>, count: usize) -> File<P> {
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
/// full-size grids of one value or of two in a pattern, with each number of moves.
pub fn extremes<P: Shapes + Shrinking>(dice: &mut Dice<'_>, each: usize) -> File<P> {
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
        for pattern in &patterns[..if one == other { 1 } else { patterns.len() }] {
            let value = |(row, column): (i32, i32)| [one, other][pattern(row, column) as usize % 2];
            let grid = Grid::from_fn(height, width, value);
            cases.extend((1..=moves).filter_map(|moves| P::assemble(moves, &grid)));
        }
    }
    let mut seen = std::collections::HashSet::new();
    cases.retain(|case| seen.insert(case.clone()));
    cases
}

/// Where a search for cost starts.
pub fn spectrum<P: Breeding + Shrinking>(seed: u64) -> File<P> {
    let dice = &mut Dice::seeded(seed, 1);
    [extremes::<P>(dice, 8), every_size::<P>(dice, 800)].concat()
}

/// Cases of the puzzle's typical workload. They are always the same, so that times can be compared.
pub fn typical<P: Shapes>(count: u64) -> File<P> {
    (0..count).map(|number| P::typical(&mut Dice::seeded(1, number))).collect()
}
