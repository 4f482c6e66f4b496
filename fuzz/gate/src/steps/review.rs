//! Lists the edits that a person should read, since they can change what the gate checks.

use std::path::Path;

use banrye_report::{Report, Status, counted};

use crate::source::tree::Tree;

pub fn list(base: &Tree, candidate: &Tree, report: &mut Report) {
    let line = |path: &Path| {
        let is_doc = path.starts_with("docs") || path == Path::new("README.md");
        let what = match (base.get(path), candidate.get(path)) {
            _ if is_doc => return None,
            _ if path.starts_with("core/src") => {
                are_tests_weakened(&base.text(path), &candidate.text(path)).then_some("tests in")?
            }
            (None, _) => "added",
            (_, None) => "deleted",
            _ => "changed",
        };
        Some(format!("{what:8} {}\n", path.display()))
    };
    let lines: Vec<String> = base.differences(candidate).filter_map(line).collect();
    if !lines.is_empty() {
        report.step(
            "other edits",
            Status::Review,
            format!("{}, listed below", counted(lines.len(), "file")),
        );
        report.exhibit(
            "For review: edits outside core/src and the docs, and to the core's own tests".into(),
            &lines.concat(),
        );
    }
}

/// Whether a file's unit tests and doc examples differ by more than being added to.
fn are_tests_weakened(old: &str, new: &str) -> bool {
    let (old, new) = (test_lines(old), test_lines(new));
    let mut rest = new.iter();
    let is_kept = old.iter().all(|line| rest.any(|other| other == line));
    let switches = |lines: &[&str]| {
        let is_switch = |line: &str| {
            ["ignore", "cfg(", "return", "should_panic", "/*"]
                .iter()
                .any(|word| line.contains(word))
        };
        lines.iter().filter(|line| is_switch(line)).count()
    };
    !is_kept || !old.is_empty() && switches(&new) > switches(&old)
}

fn test_lines(source: &str) -> Vec<&str> {
    let (code, tests) = source.split_at(source.find("#[cfg(test)]").unwrap_or(source.len()));
    let examples = code.split("```").skip(1).step_by(2);
    examples.chain([tests]).flat_map(str::lines).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::are_tests_weakened;

    const SOURCE: &str = "/// ```\n/// assert!(a());\n/// ```\nfn a() {}\n#[cfg(test)]\nmod tests {\n#[test]\nfn b() {\nassert!(c);\n}\n}\n";

    #[test]
    fn only_losing_or_switching_off_a_test_is_listed() {
        let listed =
            |(old, new): (&str, &str)| are_tests_weakened(SOURCE, &SOURCE.replace(old, new));
        assert_eq!(
            [("fn a() {}", "fn a() { 1 }"), ("assert!(c);", "assert!(c);\nassert!(d);")]
                .map(listed),
            [false; 2]
        );
        let weakenings = [
            ("assert!(c);", ""),
            ("assert!(a());", "a();"),
            ("#[test]", "#[test]\n#[ignore]"),
            ("assert!(c)", "return;\nassert!(c)"),
            (SOURCE, ""),
        ];
        assert_eq!(weakenings.map(listed), [true; 5]);
    }
}
