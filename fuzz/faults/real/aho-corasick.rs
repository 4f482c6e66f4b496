pub type Input = (Vec<Vec<u8>>, Vec<u8>);

pub fn answer((patterns, text): &Input) -> bool {
    aho_corasick::AhoCorasick::new(patterns).is_match(text)
}

/// A match is missed.
pub fn is_listed((patterns, text): &Input, answer: &bool) -> bool {
    !answer && patterns.iter().any(|it| (0..=text.len()).any(|at| text[at..].starts_with(it)))
}
