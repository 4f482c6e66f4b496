pub type Input = f32;

pub fn answer(x: &Input) -> u16 {
    half::f16::from_f32(*x).to_bits()
}

/// A tie is not rounded to the even neighbour.
pub fn is_listed(x: &Input, answer: &u16) -> bool {
    let value = |bits| half::f16::from_bits(bits).to_f32();
    answer % 2 == 1 && (value(answer - 1) + value(*answer)) / 2.0 == *x
}
