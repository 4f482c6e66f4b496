//! Finds in a source what the judge's users report that it refuses, and what no compiler accepts.

use std::collections::BTreeMap;
use std::path::Path;

use crate::messages::pattern;
use regex_lite::Captures;

use super::folder::replace;
use crate::refusal::Refusal;

/// A pattern, and what to call its matches. `$1` stands for its first group.
pub type Habit = (&'static str, &'static str);

const FILES: &str = "opening a file";

pub const PYTHON: &[Habit] = &[
    (r"\b(?:import\s+(?:[\w.]+\s*,\s*)*|from\s+)sys\b", "`import sys`"),
    (r"\b(?:import\s+(?:[\w.]+\s*,\s*)*|from\s+)os\b", "`import os`"),
    (r"\b(?:open|(?:read|write)_(?:text|bytes))\s*\(", FILES),
    (r"\beval\s*\(", "`eval`"),
    (
        r"(:|->|=)\s*(list|dict|tuple|set)\[(int|str|bool|list|tuple)\b|@(functools\.)?cache\b|\b(math\.(comb|perm|prod|isqrt|lcm)|pairwise|bit_count|remove(pre|suf)fix)\(",
        "library features newer than Python 3.7",
    ),
];

/// The names and headers are those that have a stand-in.
pub const C_FAMILY: &[Habit] = &[
    (r"\b(f|fre)open(64|_s)?\s*\(|\b[io]?fstream\s+\w", FILES),
    (r"\b((?:[fs]?scanf|f?printf|f(?:re)?open|memcpy)_s|__int64|_tmain|_TCHAR|errno_t)\b", "`$1`"),
    (r#"#[ \t]*include[ \t]*[<"]((?:pch|stdafx|conio|[wW]indows|targetver|tchar)\.h)"#, "`$1`"),
    (r"\bvoid\s+main\s*\(", "`void main`"),
];

pub const JAVA: &[Habit] = &[
    (r"\bnew\s+(java\.io\.)?(RandomAccess)?File\w*\s*\(|\bgetResource\w*\(|\bFiles\.", FILES),
    (r"\bpackage\s", "a package"),
];

/// The source with its comments and strings taken out, and its lines where they were.
pub fn code(source: &str, is_python: bool) -> String {
    let others = if is_python {
        r"#.*|'''(?s:.*?)'''"
    } else {
        r#"(#[ \t]*include[ \t]*".*?")|//.*|/\*(?s:.*?)\*/"#
    };
    let inert = format!(r#"{others}|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#);
    let line_ends = |found: &Captures<'_>| match found.get(1) {
        Some(include) => include.as_str().to_owned(),
        None => format!(" {}", found[0].replace(|c| c != '\n', "")),
    };
    let code = pattern(&inert).replace_all(source, line_ends).into_owned();
    // With this import, Python 3.7 does not evaluate an annotation.
    let is_lazy = code.contains("__future__ import annotations");
    if is_lazy { replace(&code, r"(:|->)[ \t]*\w+\[", " ") } else { code }
}

/// Each of the habits that the code has.
pub fn find(habits: &[Habit], code: &str) -> Vec<Refusal> {
    let mut lines: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let starts: Vec<usize> = code.match_indices('\n').map(|(at, _)| at + 1).collect();
    for (text, what) in habits {
        for found in pattern(text).captures_iter(code) {
            let (mut name, end) = (String::new(), found.get(0).expect("the whole match").end());
            found.expand(what, &mut name);
            lines.entry(name).or_default().push(1 + starts.partition_point(|&start| start < end));
        }
    }
    let mut refusals: Vec<_> = lines.into_iter().map(|(what, at)| Refusal::new(what, at)).collect();
    refusals.sort_by_key(|refusal| refusal.lines[0]);
    refusals
}

/// The files beside the source that it takes in, each at the lines where a habit names it.
pub fn neighbours(habits: &[Habit], code: &str, home: &Path) -> Vec<Refusal> {
    let found = find(habits, code).into_iter().filter(|it| home.join(&it.what).is_file());
    found.map(|it| Refusal::new(format!("the second file `{}`", it.what), it.lines)).collect()
}

/// For code that does not compile: its first character that only pasting or saving
/// can have put there.
pub fn stray_character(code: &str) -> Option<String> {
    code.lines().zip(1_usize..).find_map(|(line, number)| {
        line.chars().find_map(|c| {
            let what = match c {
                '\0' => "a NUL, as UTF-16 with no byte order mark has: save the file as UTF-8",
                '\u{fffd}' => {
                    "a byte that is no text in the file's encoding: save the file as UTF-8"
                }
                '\u{2010}'..='\u{201f}' | '\u{2212}' | '\u{ff01}'..='\u{ff5e}' => {
                    "a typographic sign: type the plain one"
                }
                '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                    "an invisible character: take it out"
                }
                _ if c.is_whitespace() && !c.is_ascii() => {
                    "a no-break or wide space: type a plain one"
                }
                _ => return None,
            };
            Some(format!("line {number} has U+{:04X}, {what}", u32::from(c)))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(habits: &[Habit], source: &str) -> String {
        let refusals = find(habits, &code(source, habits == PYTHON));
        refusals.iter().map(Refusal::to_string).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn only_live_code_counts() {
        for (habits, source, what) in [
            (PYTHON, "import math, sys", "`import sys` (line 1)"),
            (PYTHON, "from sys import stdin", "`import sys` (line 1)"),
            (
                PYTHON,
                "# a\ndef f(a: list[int]): pass",
                "library features newer than Python 3.7 (line 2)",
            ),
            (PYTHON, "# import sys\nprint('open(', system)\n'''\nimport os'''", ""),
            (C_FAMILY, "/* a\nb */\nfopen(a, b);", "opening a file (line 3)"),
            (C_FAMILY, "freopen(\"//in\", \"r\", stdin);", "opening a file (line 1)"),
            (
                C_FAMILY,
                "#include \"pch.h\"\nscanf_s(a);\nscanf_s(b);",
                "`pch.h` (line 1), `scanf_s` (lines 2, 3)",
            ),
            (C_FAMILY, "// freopen(\"in\", \"r\", stdin);\n/*\nfopen(a, b) */", ""),
            (JAVA, "System.setIn(new FileInputStream(\"in\"));", "opening a file (line 1)"),
            (JAVA, "import java.io.FileInputStream;", ""),
        ] {
            assert_eq!(refused(habits, source), what, "{source}");
        }
    }

    #[test]
    fn a_stray_character_counts_only_in_code() {
        let stray = |source: &str| stray_character(&code(source, false));
        assert_eq!(stray("// a\u{a0}b\nputs(\"\u{3000}\"); int 칸;"), None);
        assert!(stray("// a\nint\u{a0}b;").unwrap().starts_with("line 2 has U+00A0"));
        assert!(stray("puts(“a”);").unwrap().starts_with("line 1 has U+201C"));
    }
}
