//! The texts and numbers that the code, or its author, is known to care about.

use super::draft::Draft;
use super::number::{Form, Kind};
use super::tokens::{tokens, unquoted};
use crate::Dice;

/// A constant to try in inputs.
#[derive(Clone, PartialEq)]
pub enum Word {
    /// Any bytes, but mostly UTF-8.
    Text(Vec<u8>),
    /// A whole number.
    Integer(i128),
    /// Any other.
    Float(f64),
}

impl Word {
    /// Those in a value's `Debug` text.
    pub fn all_in(text: &str) -> Vec<Self> {
        tokens(text).into_iter().filter_map(Self::of).collect()
    }

    pub(crate) fn of(token: &str) -> Option<Self> {
        let number = || token.parse().map(Self::Integer).or(token.parse().map(Self::Float)).ok();
        unquoted(token).map(|text| Self::Text(text.into())).or_else(number)
    }

    /// As one number. A text gives one of its characters.
    pub(crate) fn value(&self, dice: &mut Dice<'_>, kind: Kind) -> u64 {
        match self {
            Self::Integer(number) => kind.integer(*number),
            Self::Float(number) => kind.nearest(*number),
            Self::Text(bytes) => kind.wrapped(dice.one_of(&units(bytes, kind)).unwrap_or(0)),
        }
    }

    /// As the items of a sequence. Among bytes and characters a number is spelled out, in some way.
    pub(crate) fn items(&self, dice: &mut Dice<'_>, kind: Kind) -> Vec<Draft> {
        let is_text = kind.is_character() || kind.width == 1 && kind.form != Form::Choice;
        let values = match (self, if is_text { dice.below(4) } else { 0 }) {
            (Self::Text(bytes), _) => units(bytes, kind),
            (Self::Integer(number), 1) => units(number.to_string().as_bytes(), kind),
            (Self::Float(number), 1..) => units(number.to_string().as_bytes(), kind),
            (&Self::Integer(number), way @ 2..) if kind.width == 1 => {
                units(&bytes_of(number, way == 3), kind)
            }
            _ => vec![self.value(dice, kind)],
        };
        values.into_iter().map(|value| Draft::Number(kind.wrapped(value), kind)).collect()
    }
}

fn units(bytes: &[u8], kind: Kind) -> Vec<u64> {
    match kind.width {
        1 => bytes.iter().map(|&byte| byte.into()).collect(),
        _ => String::from_utf8_lossy(bytes).chars().map(u64::from).collect(),
    }
}

/// In as many bytes as the smallest integer type that holds it.
pub fn bytes_of(number: i128, is_big_endian: bool) -> Vec<u8> {
    let width = (128 - number.unsigned_abs().leading_zeros()).div_ceil(8).next_power_of_two();
    let mut bytes = number.to_le_bytes()[..width as usize].to_vec();
    if is_big_endian {
        bytes.reverse();
    }
    bytes
}
