pub type Input = String;

pub fn answer(text: &Input) -> Vec<String> {
    unicode_segmentation::UnicodeSegmentation::graphemes(&text[..], true)
        .rev()
        .map(String::from)
        .collect()
}

/// Around an emoji modifier, going backwards gives other graphemes than going forwards.
pub fn is_listed(text: &Input, answer: &Vec<String>) -> bool {
    let forwards = unicode_segmentation::UnicodeSegmentation::graphemes(&text[..], true);
    text.contains(|c| ('\u{1f3fb}'..='\u{1f3ff}').contains(&c)) && !forwards.eq(answer.iter().rev())
}
