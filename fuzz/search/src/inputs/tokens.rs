//! Reads `Debug` text, which is all that shows what is inside a value of any type.

/// Its words, numbers, quoted literals and single marks.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let mut is_escaped = true;
        let is_closing = |c: char| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && c == '\\';
            !was_escaped && c == first
        };
        let end = match first {
            '"' | '\'' => text.find(is_closing).map(|at| at + 1),
            _ if is_in_word(first) => text.find(|c| !is_in_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, rest) = text.split_at(end.unwrap_or(text.len()));
        tokens.push(token);
        text = rest.trim_start();
    }
    tokens
}

/// What a quoted token stands for.
pub fn unquoted(token: &str) -> Option<String> {
    let (mut rest, mut text) =
        (token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.chars(), String::new());
    while let Some(next) = rest.next() {
        text.push(match (next == '\\').then(|| rest.next()).flatten() {
            None => next,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some('u') => {
                let digits = String::from_iter(rest.by_ref().skip(1).take_while(|&c| c != '}'));
                char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
            }
            Some(other) => other,
        });
    }
    Some(text)
}
