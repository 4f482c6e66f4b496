//! Finds the lines of a change that the compiler does not vouch for.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::{Captures, Regex};
use similar::{DiffTag, TextDiff};

use crate::source::tree::Tree;

/// The changed files that can affect the core.
fn changed<'t>(base: &'t Tree, candidate: &'t Tree) -> impl Iterator<Item = &'t Path> {
    let is_setting = |path: &Path| path == "Cargo.toml" || path.starts_with(".cargo");
    base.differences(candidate).filter(move |path| path.starts_with("core") || is_setting(path))
}

/// Whether a changed file has any. Its safe code may uphold what its `unsafe` relies on.
pub fn is_touched(base: &Tree, candidate: &Tree) -> bool {
    let has_some =
        |path: &Path| path.starts_with("core") && !risky_lines(&candidate.text(path)).is_empty();
    changed(base, candidate).any(has_some) || !places(base, candidate).is_empty()
}

/// Each file's changed lines in or on `unsafe`, such as `core/src/a.rs:3,7-9`.
pub fn places(base: &Tree, candidate: &Tree) -> Vec<String> {
    let place = |path: &Path| {
        let lines = changed_lines(&base.text(path), &candidate.text(path));
        let span = |run: &[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let spans: Vec<String> = lines.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        (!spans.is_empty()).then(|| format!("{}:{}", path.display(), spans.join(",")))
    };
    changed(base, candidate).filter_map(place).collect()
}

/// A line that was taken out of a block counts against the one that follows it.
fn changed_lines(old: &str, new: &str) -> Vec<usize> {
    let (were_risky, are_risky) = (risky_lines(old), risky_lines(new));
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

/// From 0: the lines of code from each telling word to the end of its block or item.
fn risky_lines(source: &str) -> BTreeSet<usize> {
    let pattern = |text: &str| Regex::new(text).expect("a valid pattern");
    let line_ends = |found: &Captures<'_>| found[0].replace(|c| c != '\n', "");
    let code = pattern(r"//.*|/\*(?s:.*?)\*/|(?m:^\s*# .*)|'[{};]'").replace_all(source, line_ends);
    let mut lines = BTreeSet::new();
    for word in pattern(r"\b(unsafe|unsafe_code|target[_-](feature|cpu))\b").find_iter(&code) {
        let (rest, mut depth) = (&code[word.start()..], 0);
        let reaches_on = matches!(word.as_str(), "unsafe" | "target_feature");
        let end = rest.find(|c: char| {
            depth += i32::from("{[(".contains(c)) - i32::from("}])".contains(c) && depth > 0);
            !reaches_on || depth == 0 && matches!(c, '}' | ';')
        });
        let first = code[..word.start()].matches('\n').count();
        let region =
            rest[..end.unwrap_or(rest.len()) + usize::from(end.is_some())].lines().zip(first..);
        lines.extend(region.filter(|(line, _)| !line.trim().is_empty()).map(|(_, number)| number));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::changed_lines;

    const SOURCE: &str = "fn a() {\n    one();\n    // unsafe\n    unsafe {\n        two([0; 2]);\n        three();\n    }\n    four();\n}\n";

    #[test]
    fn only_lines_in_or_on_unsafe_are_named() {
        let named = |old: &str, new: &str| changed_lines(SOURCE, &SOURCE.replace(old, new));
        for harmless in ["one", "four", "// unsafe"] {
            assert_eq!(named(harmless, &format!("{harmless}s")), [0; 0]);
        }
        assert_eq!(named("three", "tree"), [6]);
        assert_eq!(named("        two([0; 2]);\n", ""), [5]);
        assert_eq!(named("four()", "unsafe { four() }"), [8]);
        assert_eq!(named("fn a", "#[allow(unsafe_code)]\nfn a"), [1]);
        assert_eq!(named("fn a", "#[target_feature(enable = \"avx\")]\nfn a"), [1]);
        assert_eq!(changed_lines("unsafe_code = \"deny\"\n", "unsafe_code = \"allow\"\n"), [1]);
    }
}
