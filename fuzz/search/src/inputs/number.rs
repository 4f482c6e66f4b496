//! One number of an input: how its type reads it, and which numbers are simpler.

use nanoserde::{DeBin, SerBin};

/// What a type makes of a number's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerBin, DeBin)]
pub enum Form {
    Unsigned,
    /// With the highest byte first, as `int_in_range` reads it.
    BigEndian,
    Signed,
    Float,
    /// A `char`.
    Char,
    /// A character of a text.
    Utf8,
    /// A `bool` or an enum's tag, of which no value is more telling than another.
    Choice,
    /// It shows as a number, but a lower value need not show as a lower one.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerBin, DeBin)]
pub struct Kind {
    pub form: Form,
    /// In bytes.
    pub width: u8,
    /// 1 if the type refuses zero.
    pub least: u8,
    /// Past this, the type's values start over.
    pub most: u64,
}

impl Kind {
    pub const BYTE: Self = Self::of(Form::Unsigned, 1);
    pub const SWITCH: Self = Self::of(Form::Choice, 1);
    pub const UTF8: Self = Self::of(Form::Utf8, 4);

    pub const fn of(form: Form, width: usize) -> Self {
        let is_character = matches!(form, Form::Char | Form::Utf8);
        let most = if is_character { char::MAX as u64 } else { u64::MAX >> (64 - 8 * width) };
        Self { form, width: width as u8, least: 0, most }
    }

    pub fn is_character(self) -> bool {
        matches!(self.form, Form::Char | Form::Utf8)
    }

    /// Any bits as a value of this kind.
    #[inline]
    pub fn wrapped(self, bits: u64) -> u64 {
        let value = if self.most & self.most.wrapping_add(1) == 0 {
            bits & self.most
        } else {
            bits % (self.most + 1)
        };
        value.max(self.least.into())
    }

    #[inline]
    pub fn spell(self, value: u64, bytes: &mut Vec<u8>) {
        let width = usize::from(self.width);
        match self.form {
            _ if width == 1 => bytes.push(value as u8),
            Form::BigEndian => bytes.extend_from_slice(&value.to_be_bytes()[8 - width..]),
            Form::Utf8 if value < 0x80 => bytes.push(value as u8),
            Form::Utf8 => bytes.extend(
                char::from_u32(value as u32).unwrap_or('\u{fffd}').encode_utf8(&mut [0; 4]).bytes(),
            ),
            _ => bytes.extend_from_slice(&value.to_le_bytes()[..width]),
        }
    }

    /// The value that is nearest to a number.
    pub fn nearest(self, number: f64) -> u64 {
        match (self.form, self.width) {
            (Form::Float, 4) => (number as f32).to_bits().into(),
            (Form::Float, _) => number.to_bits(),
            _ => self.integer(number as i128),
        }
    }

    pub fn integer(self, number: i128) -> u64 {
        if self.form == Form::Float {
            self.nearest(number as f64)
        } else {
            self.wrapped(number as u64)
        }
    }

    pub fn float(self, value: u64) -> f64 {
        if self.width == 4 { f32::from_bits(value as u32).into() } else { f64::from_bits(value) }
    }

    /// How far a value is from the simplest. Characters start from `a`, and floats go by their digits and bits.
    pub fn weight(self, value: u64) -> u128 {
        const FRACTIONAL: u128 = 1 << 52;
        match self.form {
            Form::Signed if value > self.most / 2 => 2 * u128::from(self.most - value + 1) + 1,
            Form::Char | Form::Utf8 if value < 128 => u128::from((value + 31) % 128) * 2,
            Form::Float => match self.float(value) {
                x if x.fract() == 0.0 && x.abs() < 1e15 => {
                    2 * x.abs() as u128 + u128::from(x.is_sign_negative())
                }
                x if !x.is_finite() => FRACTIONAL + u128::from(x.is_sign_negative()),
                x => {
                    let text =
                        if self.width == 4 { format!("{:e}", x as f32) } else { format!("{x:e}") };
                    let bits = 64 - x.to_bits().trailing_zeros();
                    FRACTIONAL
                        + ((text.len() as u128) << 27 | u128::from(bits) << 20)
                        + (x.abs().log2().abs() * 256.0) as u128
                }
            },
            _ => 2 * u128::from(value),
        }
    }

    /// Values of less weight, the boldest first.
    pub fn simpler(self, value: u64) -> Vec<u64> {
        let mut all: Vec<u64> = match self.form {
            Form::Signed if value > self.most / 2 => {
                let size = self.most - value + 1;
                [0, 1, size]
                    .into_iter()
                    .chain(below(size).map(|it| it.wrapping_neg() & self.most))
                    .collect()
            }
            Form::Char | Form::Utf8 => {
                let place = (self.weight(value) / 2) as u64;
                let lower = below(place).map(|it| if it < 128 { (it + 97) % 128 } else { it });
                lower.chain([b'0', b' ', b'A'].map(u64::from)).collect()
            }
            Form::Float => rounder(self.float(value)).map(|it| self.nearest(it)).collect(),
            _ => below(value).collect(),
        };
        all.retain(|&it| it >= self.least.into() && self.weight(it) < self.weight(value));
        all
    }
}

/// The first few numbers, and then ever smaller strides down from this one.
fn below(size: u64) -> impl Iterator<Item = u64> {
    let strides = (1..64).map(move |shift| size >> shift).take_while(|&stride| stride > 0);
    (0..size.min(4)).chain(strides.map(move |stride| size - stride))
}

/// Smaller whole numbers, fewer digits, and the same bits under an exponent that is nearer to zero.
fn rounder(x: f64) -> impl Iterator<Item = f64> {
    let whole = below(x.abs().min(1e15) as u64).map(move |it| (it as f64).copysign(x));
    let shorter = (0..16).filter_map(move |digits| format!("{x:.digits$e}").parse().ok());
    let unit = x / x.abs().log2().floor().exp2();
    let scaled = (0..53).map(move |bits| unit * f64::from(bits).exp2());
    [0.0, 1.0, 0.5, x.abs(), x.trunc()]
        .into_iter()
        .chain(whole)
        .chain(shorter)
        .chain(scaled)
        .chain([x / 2.0, x * 2.0])
}
