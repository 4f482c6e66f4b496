pub type Input = (String, String);

pub fn answer((pattern, text): &Input) -> Option<Option<std::ops::Range<usize>>> {
    Some(regress::Regex::new(pattern).ok()?.find(text).map(|it| it.range()))
}

/// A look-behind that is longer than 16 bytes goes wrong.
pub fn is_listed((pattern, text): &Input, answer: &Option<Option<std::ops::Range<usize>>>) -> bool {
    answer.is_some() && text.len() > 16 && (pattern.contains("(?<=") || pattern.contains("(?<!"))
}
