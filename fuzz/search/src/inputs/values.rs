//! Single numbers, characters and lengths, and small edits to a draft.

use super::draft::{Draft, Row, greatest};
use crate::Dice;

/// The character of one input's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Any,
    Small,
    Extreme,
    Letters,
    Digits,
    /// Each value is of any of the others.
    Mixed,
}

use Flavour::{Any, Digits, Extreme, Letters, Mixed, Small};

const ODD_CHARACTERS: [char; 16] = [
    ' ', '\n', '\r', '\t', '\0', '"', '\\', ',', '<', '&', '\u{7f}', '\u{80}', 'é', '한',
    '\u{ffff}', '🎱',
];

impl Flavour {
    pub fn new(dice: &mut Dice<'_>) -> Self {
        dice.pick(&[Any, Any, Small, Small, Extreme, Letters, Digits, Mixed, Mixed, Mixed])
    }

    /// The chance in 100 that a number is next to an earlier number or length.
    pub fn echoes(self) -> usize {
        if matches!(self, Mixed | Extreme | Small) { 25 } else { 0 }
    }

    pub fn number(self, dice: &mut Dice<'_>, width: usize) -> u64 {
        match self {
            Any => (0..width.div_ceil(2)).fold(0, |sum, _| sum << 16 | dice.below(1 << 16) as u64),
            Small => dice.pick(&[0, 1, 1, 2, 3, 4, 5, 8, 9, 16, 31, 100]),
            Extreme => {
                let bits = [0, 8 * width - 1, 8 * width, dice.below(8 * width)];
                let power = 1_u64.unbounded_shl(dice.pick(&bits) as u32);
                let value = power.wrapping_add_signed(dice.pick(&[-1, -1, 0, 0, 1]));
                if dice.chance(15) { value.wrapping_neg() } else { value }
            }
            // A wider number may be a `char`, or a float.
            Digits if width > 1 && dice.chance(50) => {
                let float = f64::from(dice.within(-40..=40)) / dice.pick(&[1.0, 4.0, 10.0, 0.0]);
                if width == 4 { (float as f32).to_bits().into() } else { float.to_bits() }
            }
            Letters | Digits => self.symbol(dice).into(),
            Mixed => Self::new(dice).number(dice, width),
        }
    }

    /// As its UTF-8.
    pub fn character(self, dice: &mut Dice<'_>) -> Draft {
        let mut bytes = [0; 8];
        let width = self.symbol(dice).encode_utf8(&mut bytes).len();
        number(u64::from_le_bytes(bytes), width)
    }

    fn symbol(self, dice: &mut Dice<'_>) -> char {
        match self {
            Any => char::from(dice.within(32..=126) as u8),
            Small => dice.pick(b"abc").into(),
            Extreme => dice.pick(&ODD_CHARACTERS),
            Letters => dice.pick(b"abcdefxyzAZ  ").into(),
            Digits => dice.pick(b"000123456789990123456789-+.e").into(),
            Mixed => Self::new(dice).symbol(dice),
        }
    }
}

pub fn number(value: u64, width: usize) -> Draft {
    Draft::Number { value: value & greatest(width), width }
}

/// Mostly short, and otherwise mostly next to a power of two or a small multiple of one.
pub fn length(dice: &mut Dice<'_>) -> usize {
    // By the power of two, from 8 to 4,096.
    const WEIGHTS: [usize; 10] = [8, 12, 12, 10, 7, 7, 3, 3, 2, 2];
    if dice.chance(45) {
        return dice.below(13);
    }
    let power = 8 << dice.weighted(WEIGHTS.into_iter());
    match dice.below(5) {
        0 => dice.below(power + 1),
        1 => power * 3 / 4 + dice.below(3) - 1,
        _ => power.saturating_add_signed(dice.pick(&[-2, -1, -1, 0, 0, 0, 1, 1, 1, 2, 3])),
    }
}

/// Changes one number, or inserts, removes, swaps or repeats some items of one sequence.
pub fn edit(dice: &mut Dice<'_>, draft: &mut Draft) {
    const LONGEST: usize = 8192;
    let can_resize = draft.is_sequence();
    let (row, items) = match draft {
        Draft::Row(_, items) if items.is_empty() => return,
        Draft::Row(row, items) => (*row, items),
        Draft::Number { value, width } => {
            let changed = match dice.below(4) {
                0 => value.wrapping_add_signed(dice.pick(&[-1, 1])),
                1 => *value ^ 1 << dice.below(8 * *width),
                2 => dice.below(16) as u64,
                _ => Mixed.number(dice, *width),
            };
            return *value = changed & greatest(*width);
        }
    };
    let last = items.len() - 1;
    let at =
        if dice.chance(40) { dice.edgy(0..=last as i32) as usize } else { dice.below(last + 1) };
    let (other, end) = (items[dice.below(last + 1)].clone(), at + 1 + dice.below(last + 1 - at));
    match if can_resize { dice.below(11) } else { 0 } {
        0 | 1 if row == Row::Text => items[at] = Mixed.character(dice),
        0 | 1 => edit(dice, &mut items[at]),
        2 => items[at] = other,
        3 | 4 => {
            let at = at + dice.below(2);
            items.insert(at, other);
            if row != Row::Text && dice.chance(50) {
                edit(dice, &mut items[at]);
            }
        }
        5 | 6 => _ = items.remove(at),
        7 | 8 => items.swap(at, last.min(at + 1)),
        9 if items.len() + end - at <= LONGEST => {
            let repeated = items[at..end].to_vec();
            items.splice(end..end, repeated);
        }
        _ => _ = items.drain(at..end),
    }
}
