//! Single numbers, characters and lengths.

use super::characters::{self, FAMILIES};
use super::number::{Form, Kind};
use crate::Dice;

/// The character of one input's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Any,
    Small,
    Extreme,
    Letters,
    Digits,
    /// Characters are of this one of the [`FAMILIES`].
    Family(u8),
    /// Each value is of any of the others.
    Mixed,
}

use Flavour::{Any, Digits, Extreme, Family, Letters, Mixed, Small};

impl Flavour {
    pub fn new(dice: &mut Dice<'_>) -> Self {
        match dice.pick(&[
            Any,
            Any,
            Small,
            Small,
            Small,
            Extreme,
            Letters,
            Digits,
            Family(0),
            Family(0),
            Family(0),
            Mixed,
            Mixed,
            Mixed,
        ]) {
            Family(_) => Family(dice.below(FAMILIES.len()) as u8),
            other => other,
        }
    }

    /// The chance in 100 that a number is next to an earlier number or length.
    pub fn echoes(self) -> usize {
        if matches!(self, Mixed | Extreme | Small) { 25 } else { 0 }
    }

    pub fn value(self, dice: &mut Dice<'_>, kind: Kind) -> u64 {
        let bits = kind.most.ilog2() as usize + 1;
        kind.wrapped(match (self, kind.form) {
            (Mixed, _) => Self::new(dice).value(dice, kind),
            (_, Form::Char | Form::Utf8) => self.character(dice).into(),
            (Any, _) | (_, Form::Choice) => any(dice, bits),
            (_, Form::Float) => self.float(dice, kind),
            (Letters | Digits, _) if bits == 8 => self.character(dice).into(),
            (Small | Letters, _) => {
                let small: u64 = dice.pick(&[0, 0, 1, 1, 2, 3, 4, 5, 8, 9, 16, 31, 100]);
                if kind.form == Form::Signed && dice.chance(30) {
                    small.wrapping_neg()
                } else {
                    small
                }
            }
            (Extreme, _) if dice.chance(25) => kind.most - dice.below(2) as u64,
            (Extreme | Digits, _) => {
                let power = match self {
                    Digits => 10_u64.pow(dice.below(kind.most.ilog10() as usize + 1) as u32),
                    _ => 1 << dice.edgy(0..=bits as i32 - 1),
                };
                let value = power.wrapping_add_signed(dice.pick(&[-1, -1, 0, 0, 1]));
                if dice.chance(15) { value.wrapping_neg() } else { value }
            }
            (Family(_), _) => {
                let bits = 1 + dice.below(bits);
                any(dice, bits)
            }
        })
    }

    /// Whether bytes are the UTF-8 of its characters, which may then take several each.
    pub fn is_unicode(self) -> bool {
        matches!(self, Family(..9))
    }

    pub fn character(self, dice: &mut Dice<'_>) -> char {
        match self {
            Any => char::from(dice.within(32..=126) as u8),
            Small => dice.pick(b"abc").into(),
            Extreme | Family(_) if dice.chance(15) => dice.pick(b"a ").into(),
            Extreme => characters::one_of(dice, FAMILIES[0]),
            Family(family) => characters::one_of(dice, FAMILIES[usize::from(family)]),
            Letters => dice.pick(b"abcdefxyzAZ  ").into(),
            Digits => dice.pick(b"000123456789990123456789-+.e").into(),
            Mixed => Self::new(dice).character(dice),
        }
    }

    fn float(self, dice: &mut Dice<'_>, kind: Kind) -> u64 {
        let sign = dice.pick(&[1.0, 1.0, -1.0]);
        let size = match self {
            Small => dice.below(41) as f64 / dice.pick(&[1.0, 1.0, 2.0, 4.0, 10.0]),
            Digits => {
                dice.below(100_000) as f64
                    * dice.pick(&[1e-12, 1e-7, 1e-4, 1e-2, 1e-1, 1.0, 1e3, 1e11])
            }
            Extreme => {
                let (most, least) = if kind.width == 4 {
                    (f32::MAX.into(), f32::MIN_POSITIVE.into())
                } else {
                    (f64::MAX, f64::MIN_POSITIVE)
                };
                dice.pick(&[0.0, 1.0, f64::INFINITY, f64::NAN, most, least, kind.float(1)])
            }
            // Few bits make it exact, or a tie, in some narrower format.
            _ => {
                let (bits, reach) = (
                    dice.below(if kind.width == 4 { 24 } else { 53 }),
                    dice.pick(&[4, 32, 32, 160]),
                );
                let mantissa =
                    if dice.chance(70) { any(dice, bits) } else { dice.pick(&[0, u64::MAX]) };
                let mantissa = mantissa & ((1 << bits) - 1) | 1 << bits | 1;
                mantissa as f64
                    * f64::from_bits(
                        ((1023 + dice.within(-reach..=reach)) as u64 - bits as u64) << 52,
                    )
            }
        };
        let nudge = if self == Small { 0 } else { dice.pick(&[0, 0, 0, -1, 1]) };
        kind.nearest(sign * size).wrapping_add_signed(nudge)
    }
}

fn any(dice: &mut Dice<'_>, bits: usize) -> u64 {
    let all = (0..bits.div_ceil(16)).fold(0, |sum, _| sum << 16 | dice.below(1 << 16) as u64);
    all & u64::MAX.unbounded_shr(64 - bits as u32)
}

/// Mostly short, and otherwise mostly next to a power of two or a small multiple of one.
pub fn length(dice: &mut Dice<'_>, room: usize) -> usize {
    // By the power of two, from 8 to 4,096.
    const WEIGHTS: [usize; 10] = [8, 12, 12, 10, 7, 7, 3, 3, 2, 2];
    if dice.chance(45) {
        return dice.below(13.min(room + 1));
    }
    let is_huge = room > 1 << 16 && dice.below(200) == 0;
    let power =
        if is_huge { 8192 << dice.edgy(0..=3) } else { 8 << dice.weighted(WEIGHTS.into_iter()) };
    let length = match dice.below(5) {
        0 => dice.below(power + 1),
        1 => power * 3 / 4 + dice.below(3) - 1,
        _ => power.saturating_add_signed(dice.pick(&[-2, -1, -1, 0, 0, 0, 1, 1, 1, 2, 3])),
    };
    if length <= room { length } else { dice.below(room + 1) }
}
