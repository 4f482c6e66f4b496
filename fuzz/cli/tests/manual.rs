//! The output that the README and the docs show is what the commands print.

mod support;

use support::Sandbox;

fn project_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs the command that opens each `console` block. The lines below it must be printed, in
/// order. A line that ends in `...` need only begin as shown, and `...` alone skips any lines.
fn check_page(name: &str) {
    let page = project_file(name);
    let blocks: Vec<&str> = page
        .split("```console\n$ ")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (command, shown) = block.split_once('\n').unwrap();
        let here = Sandbox::new();
        here.write("docs/examples/bricks.py", project_file("docs/examples/bricks.py"));
        let printed = here
            .run(command.trim_start_matches("cargo run --release --").trim_start_matches("banrye"))
            .stdout;
        let (mut lines, mut may_skip) = (printed.lines(), false);
        for line in shown.lines() {
            let matches = |printed: &str| {
                line.strip_suffix("...").map_or(printed == line, |start| printed.starts_with(start))
            };
            let found = line == "..."
                || if may_skip { lines.any(matches) } else { lines.next().is_some_and(matches) };
            assert!(found, "{name} shows `{line}`, but `{command}` prints:\n{printed}");
            may_skip = line == "...";
        }
    }
}

#[test]
fn the_readme_is_true() {
    check_page("README.md");
}

#[test]
fn the_korean_quick_start_is_true() {
    check_page("docs/quick-start.ko.md");
}
