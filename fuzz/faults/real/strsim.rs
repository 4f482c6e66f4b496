pub type Input = (String, String);

pub fn answer((a, b): &Input) -> f64 {
    strsim::jaro(a, b)
}

/// Two equal strings of one character are not found to be equal.
pub fn is_listed((a, b): &Input, answer: &f64) -> bool {
    a == b && a.chars().count() == 1 && *answer != 1.0
}
