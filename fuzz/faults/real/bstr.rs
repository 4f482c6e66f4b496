pub type Input = (Vec<u8>, Vec<u8>);

pub fn answer((haystack, needle): &Input) -> Option<usize> {
    bstr::ByteSlice::rfind(&haystack[..], needle)
}

/// The last match is missed.
pub fn is_listed((haystack, needle): &Input, answer: &Option<usize>) -> bool {
    *answer != (0..=haystack.len()).rfind(|&at| haystack[at..].starts_with(needle))
}
