//! Families of tables small enough to try in full.

use banrye_core::pinball::Table;
use banrye_harness::{Digits, Suite};

use crate::Pinball;

/// The values -1 to 5: everything but wormholes.
const PLAIN_VALUES: u64 = 7;

/// Those that every run tries.
pub fn enumerations() -> Vec<Suite<Pinball>> {
    vec![
        Suite::enumeration("1 x 1 tables", count(1), |number| small_table(number, 1)),
        Suite::enumeration("2 x 2 tables", count(2), |number| small_table(number, 2)),
    ]
}

pub fn exhaustive() -> Suite<Pinball> {
    Suite::enumeration("3 x 3 tables", count(3), |number| small_table(number, 3))
}

fn count(size: usize) -> u64 {
    let area = (size * size) as u32;
    PLAIN_VALUES.pow(area) + pairs(size).count() as u64 * PLAIN_VALUES.pow(area.saturating_sub(2))
}

fn pairs(size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..size * size).flat_map(|second| (0..second).map(move |first| [first, second]))
}

/// First the tables without wormholes, then those with one pair, numbered 6.
fn small_table(number: u64, size: usize) -> Table {
    let area = size * size;
    let past_plain = number.checked_sub(PLAIN_VALUES.pow(area as u32));
    let mut digits = Digits(past_plain.unwrap_or(number));
    let mouths = past_plain.and_then(|_| pairs(size).nth(digits.next(area * (area - 1) / 2)));
    let value = |index: usize| match mouths {
        Some(mouths) if mouths.contains(&index) => 6,
        _ => digits.next(PLAIN_VALUES as usize) as i8 - 1,
    };
    Table::new(size, (0..area).map(value).collect()).expect("a valid table")
}
