pub type Input = f64;

pub fn answer(x: &Input) -> u16 {
    half::f16::from_f64(*x).to_bits()
}

/// A neighbour of the answer is nearer.
pub fn is_listed(x: &Input, answer: &u16) -> bool {
    let distance = |bits| (half::f16::from_bits(bits).to_f64() - x).abs();
    x.abs() < 65_504.0
        && [answer.wrapping_sub(1), answer.wrapping_add(1)]
            .iter()
            .any(|&it| distance(it) < distance(*answer))
}
