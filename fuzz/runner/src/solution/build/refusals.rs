//! What the judge's users report that it refuses, though it runs here.

use regex_lite::{Captures, Regex};

use super::folder::replace;

const FILES: &str = "opening a file";

/// The copy's extension, a pattern, and what it means.
const REFUSED: [(&str, &str, &str); 8] = [
    ("py", r"\b(import\s+([\w.]+\s*,\s*)*|from\s+)sys\b", "`import sys`"),
    ("py", r"\b(import\s+([\w.]+\s*,\s*)*|from\s+)os\b", "`import os`"),
    ("py", r"\bopen\s*\(", FILES),
    ("py", r"\beval\s*\(", "`eval`"),
    (
        "py",
        r"(:|->|=)\s*(list|dict|tuple|set)\[(int|str|bool|list|tuple)\b|@(functools\.)?cache\b|\b(math\.(comb|perm|prod|isqrt|lcm)|pairwise|bit_count|remove(pre|suf)fix)\(",
        "library features newer than Python 3.7",
    ),
    ("c", C_FILES, FILES),
    ("cpp", C_FILES, FILES),
    ("java", r"\bnew\s+(java\.io\.)?File\w*\s*\(|\bgetResource\w*\(|\bFiles\.", FILES),
];
const C_FILES: &str = r"\b(f|fre)open(_s)?\s*\(|\b[io]?fstream\s+\w";

/// A note for the report, unless there is nothing to say.
pub fn note(extension: &str, source: &str) -> Option<String> {
    let comment = if extension == "py" { "#.*" } else { r"//.*|/\*(?s:.*?)\*/" };
    let inert = format!(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|{comment}"#);
    let line_ends = |found: &Captures<'_>| format!(" {}", found[0].replace(|c| c != '\n', ""));
    let code = pattern(&inert).replace_all(source, line_ends).into_owned();
    // With this import, Python 3.7 does not evaluate an annotation.
    let is_lazy = code.contains("__future__ import annotations");
    let code = if is_lazy { replace(&code, r"(:|->)[ \t]*\w+\[", " ") } else { code };
    let located = |&(_, text, what): &(&str, &str, &str)| {
        let line = code[..pattern(text).find(&code)?.end()].lines().count();
        Some(format!("{what} (line {line})"))
    };
    let found: Vec<String> =
        REFUSED.iter().filter(|row| row.0 == extension).filter_map(located).collect();
    (!found.is_empty()).then(|| {
        format!(
            "The judge is reported to refuse {}: take that out before you submit.",
            found.join(", and ")
        )
    })
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::note;

    #[test]
    fn only_live_code_counts() {
        let refused = [
            ("py", "import math, sys", "`import sys`"),
            ("py", "from sys import stdin", "`import sys`"),
            ("py", "# a\ndef f(a: list[int]): pass", "Python 3.7 (line 2)"),
            ("c", "/* a\nb */\nfopen(a, b);", "a file (line 3)"),
            ("cpp", "freopen(\"//in\", \"r\", stdin);", "a file"),
            ("java", "System.setIn(new FileInputStream(\"in\"));", "a file"),
        ];
        for (extension, source, what) in refused {
            assert!(note(extension, source).unwrap().contains(what), "{source}");
        }
        let accepted = [
            ("py", "# import sys\nprint('open(', system)"),
            ("c", "// freopen(\"in\", \"r\", stdin);\n/*\nfopen(a, b) */"),
            ("java", "import java.io.FileInputStream;"),
        ];
        assert_eq!(accepted.map(|(extension, source)| note(extension, source)), [None, None, None]);
    }
}
