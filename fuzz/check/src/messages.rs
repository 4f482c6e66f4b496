//! Reads what a dying solution wrote to standard error.

use std::fmt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use banrye_process::{Crash, last_lines, system};
use regex_lite::Regex;

/// What ended a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// By its name.
    Exception(String),
    /// Python's or Java's exception for a stack that has run out.
    TooDeep(String),
    /// The same for memory.
    OutOfMemory(String),
    Panic,
    StackOverflow,
    /// It said nothing more than this.
    Ending(ExitStatus),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exception(name) | Self::TooDeep(name) | Self::OutOfMemory(name) => {
                f.write_str(name)
            }
            Self::Panic => f.write_str("a panic"),
            Self::StackOverflow => f.write_str("a stack overflow"),
            Self::Ending(status) => f.write_str(&system::describe(*status)),
        }
    }
}

/// The cause that it gives, in Java, C++, Rust or Python.
pub fn exception(stderr: &str) -> Option<Cause> {
    Some(match (exception_name(stderr), Crash::in_log(stderr)) {
        (Some(name @ ("RecursionError" | "StackOverflowError")), _) => Cause::TooDeep(name.into()),
        (Some(name @ ("MemoryError" | "OutOfMemoryError")), _) => Cause::OutOfMemory(name.into()),
        (Some(name), _) => Cause::Exception(name.into()),
        (None, Some(Crash::Panic { .. })) => Cause::Panic,
        (None, Some(Crash::StackOverflow)) => Cause::StackOverflow,
        _ => return None,
    })
}

/// For the patterns that are written in this crate, which are valid.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

fn exception_name(stderr: &str) -> Option<&str> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r#"Exception in thread ".*?" (?:[\w$]+\.)*([\w$]+)"#,
            r"(?m:^(?:[\w$]+\.)+([\w$]+(?:Exception|Error))(?::|\r?$))",
            r"after throwing an instance of '(.+)'",
            r"uncaught exception of type ([\w:]+\w)",
        ];
        pattern(&forms.join("|"))
    });
    if stderr.contains("Traceback (most recent call last)") {
        let below_frames =
            stderr.rsplit_once("\n  File ")?.1.lines().skip(1).find(|line| !line.starts_with(' '));
        return Some(below_frames?.split(':').next()?.trim_end());
    }
    // Debug prints can run to megabytes, and the pattern is slow.
    let ending = &stderr[stderr.ceil_char_boundary(stderr.len().saturating_sub(256 << 10))..];
    Some(NAMED.captures(ending)?.iter().skip(1).flatten().next()?.as_str())
}

/// The innermost line of this file that a trace names. Python lists it last, and the others first.
pub fn line_in(stderr: &str, file: &str) -> Option<u32> {
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    match stderr.rsplit_once(&format!("{file}\", line ")) {
        Some((_, rest)) => number(rest),
        None => stderr.split(&format!("{file}:")).skip(1).find_map(number),
    }
}

/// The message less the frames of banrye's own launchers.
pub fn without_shims(stderr: &str) -> String {
    let mut in_launcher = false;
    let is_theirs = |line: &&str| {
        in_launcher =
            line.contains("launcher.py\", line") || in_launcher && line.starts_with("    ");
        !in_launcher && !line.contains("at banrye.Redirect")
    };
    stderr.lines().filter(is_theirs).map(|line| format!("{line}\n")).collect()
}

/// The telling part: Python's is at the end, and others' at the beginning.
pub fn gist(stderr: &str) -> String {
    const LINES: usize = 6;
    let stderr = without_shims(stderr);
    let telling =
        if stderr.contains("Traceback") { last_lines(&stderr, LINES) } else { stderr.trim() };
    telling.lines().take(LINES).map(|line| format!("{line:.200}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PYTHON: &str = "Traceback (most recent call last):\n  File \"/t/launcher.py\", line 34, in <module>\n    exec(code)\n  File \"/t/a.py\", line 9, in <module>\n    f()\n  File \"/t/a.py\", line 4, in f\n    b[7]\n    ~^^^\nIndexError: list index out of range\n";

    #[test]
    fn each_language_gives_its_exception_and_its_innermost_line() {
        let traces = [
            (PYTHON, "a.py", "IndexError", Some(4)),
            (
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.util.Scanner.next(Scanner.java:1)\n\tat A.f(a.java:12)\n\tat A.main(a.java:30)\n",
                "a.java",
                "NoSuchElementException",
                Some(12),
            ),
            (
                "Exception in thread \"main\" java.lang.NullPointerException: Cannot store because \"A.sum\" is null\n\tat A.main(a.java:43)\n",
                "a.java",
                "NullPointerException",
                Some(43),
            ),
            (
                "debug\njava.lang.NumberFormatException: For input string: \"5 \"\n\tat A.main(a.java:7)\n",
                "a.java",
                "NumberFormatException",
                Some(7),
            ),
            (
                "\nthread 'main' (7) panicked at a.rs:3:5:\nindex out of bounds\n",
                "a.rs",
                "a panic",
                Some(3),
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'\n",
                "a.cpp",
                "std::out_of_range",
                None,
            ),
        ];
        for (stderr, file, name, line) in traces {
            assert_eq!(
                (exception(stderr).unwrap().to_string(), line_in(stderr, file)),
                (name.into(), line)
            );
        }
        assert_eq!(exception("debug: Error 3\n"), None);
    }

    #[test]
    fn the_launcher_does_not_show() {
        let shown = without_shims(PYTHON);
        assert_eq!(shown.lines().count(), PYTHON.lines().count() - 2);
        assert!(!shown.contains("launcher") && !shown.contains("exec"));
    }
}
