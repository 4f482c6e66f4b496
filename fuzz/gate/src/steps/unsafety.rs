//! Finds the lines of a change that the compiler does not vouch for.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use similar::{DiffTag, TextDiff};

use super::change::Change;

/// The changed files that can affect the code under test.
fn changed(change: &Change) -> impl Iterator<Item = &Path> {
    let is_setting = |path: &Path| {
        path.ends_with("Cargo.toml") && !path.starts_with("fuzz") || path.starts_with(".cargo")
    };
    let counts = move |path: &&Path| {
        change.library.contains(*path) || path.starts_with("core") || is_setting(path)
    };
    change.base.differences(&change.candidate).filter(counts)
}

/// Whether a changed file has any. Its safe code may uphold what its `unsafe` relies on.
pub fn is_touched(change: &Change) -> bool {
    let has_some = |path: &Path| {
        change.library.contains(path) && !risky_lines(path, &change.candidate.text(path)).is_empty()
    };
    changed(change).any(has_some) || !places(change).is_empty()
}

/// Each file's changed lines in or on `unsafe`, such as `core/src/a.rs:3,7-9`.
pub fn places(change @ Change { base, candidate, .. }: &Change) -> Vec<String> {
    let place = |path: &Path| {
        let lines = changed_lines(path, &base.text(path), &candidate.text(path));
        let span = |run: &[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let spans: Vec<String> = lines.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        (!spans.is_empty()).then(|| format!("{}:{}", path.display(), spans.join(",")))
    };
    changed(change).filter_map(place).collect()
}

/// A line that was taken out of a block counts against the one that follows it.
fn changed_lines(path: &Path, old: &str, new: &str) -> Vec<usize> {
    let (were_risky, are_risky) = (risky_lines(path, old), risky_lines(path, new));
    let mut lines = BTreeSet::new();
    for (tag, mut old, new) in
        TextDiff::from_lines(old, new).ops().iter().map(|op| op.as_tag_tuple())
    {
        let is_cut = tag == DiffTag::Delete && old.any(|line| were_risky.contains(&line));
        let touched = new.start..new.end + usize::from(is_cut);
        lines.extend(touched.filter(|line| tag != DiffTag::Equal && are_risky.contains(line)));
    }
    lines.into_iter().map(|line| line + 1).collect()
}

/// From 0: the lines of code from each telling word to the end of its block or item. In a file that
/// is not Rust, such as a manifest, the lines that have such a word.
fn risky_lines(path: &Path, source: &str) -> BTreeSet<usize> {
    let mut lines = BTreeSet::new();
    match source.parse().ok().filter(|_| path.extension() == Some("rs".as_ref())) {
        Some(tokens) => _ = mark(tokens, false, &mut lines),
        None => lines.extend(source.lines().enumerate().filter_map(|(number, line)| {
            let words = ["unsafe", "target-feature", "target_feature", "target-cpu"];
            let is_risky = words.iter().any(|word| line.contains(word));
            (is_risky && !line.trim_start().starts_with('#')).then_some(number)
        })),
    }
    lines
}

/// Adds the risky lines among the tokens. Returns whether a telling word's reach goes on past them,
/// as from an attribute to its item.
fn mark(tokens: TokenStream, is_all_risky: bool, lines: &mut BTreeSet<usize>) -> bool {
    let mut is_reached = false;
    for token in tokens {
        let is_word = |word: &str| matches!(&token, TokenTree::Ident(it) if it == word);
        is_reached |= is_word("unsafe") || is_word("target_feature");
        let is_risky = is_all_risky || is_reached || is_word("unsafe_code");
        if is_risky {
            lines.extend([token.span().start().line - 1, token.span().end().line - 1]);
        }
        match token {
            TokenTree::Group(group) => {
                is_reached |= mark(group.stream(), is_risky, lines);
                is_reached &= group.delimiter() != Delimiter::Brace;
            }
            TokenTree::Punct(it) if it.as_char() == ';' => is_reached = false,
            _ => {}
        }
    }
    is_reached
}

#[cfg(test)]
mod tests {
    use super::changed_lines;

    const SOURCE: &str = "fn a() {\n    one();\n    // unsafe\n    unsafe {\n        two([0; 2]);\n        three();\n    }\n    four();\n}\n";

    #[test]
    fn only_lines_in_or_on_unsafe_are_named() {
        let named = |old: &str, new: &str| {
            changed_lines("a.rs".as_ref(), SOURCE, &SOURCE.replace(old, new))
        };
        for harmless in ["one", "four", "// unsafe"] {
            assert_eq!(named(harmless, &format!("{harmless}s")), [0; 0]);
        }
        assert_eq!(named("three", "tree"), [6]);
        for text in [r#""//""#, r#""/*""#, r##"r#"" //"#"##, "'\"'", "/* /* */ // */ 1"] {
            assert_eq!(named("one()", &format!("one({text}, unsafe {{ 1 }})")), [2], "{text}");
        }
        assert_eq!(named("one()", "one(\"unsafe\")"), [0; 0]);
        let braced = SOURCE.replace("[0; 2]", "\"}\"");
        assert_eq!(changed_lines("a.rs".as_ref(), &braced, &braced.replace("three", "tree")), [6]);
        assert_eq!(named("        two([0; 2]);\n", ""), [5]);
        assert_eq!(named("four()", "unsafe { four() }"), [8]);
        assert_eq!(named("fn a", "#[allow(unsafe_code)]\nfn a"), [1]);
        assert_eq!(named("fn a", "#[target_feature(enable = \"avx\")]\nfn a"), [1]);
        assert_eq!(
            changed_lines(
                "Cargo.toml".as_ref(),
                "unsafe_code = \"deny\"\n",
                "unsafe_code = \"allow\"\n"
            ),
            [1]
        );
    }
}
