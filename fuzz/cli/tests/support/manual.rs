//! Holds the output that the manual shows to what the commands print.

pub fn project_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The last command of each `console` block on a page, and the lines below it.
pub fn examples(page: &str) -> Vec<(String, String)> {
    let example = |rest: &str| {
        let block = format!("\n{}", rest.split("```").next().unwrap());
        let (command, shown) = block.rsplit_once("\n$ ").unwrap().1.split_once('\n').unwrap();
        (command.to_owned(), shown.to_owned())
    };
    project_file(page).split("```console\n").skip(1).map(example).collect()
}

/// The lines must be printed, in order. One that has `...` stands for any with the same text before
/// and after it, and `...` alone skips any lines.
#[track_caller]
pub fn assert_shows(shown: &str, printed: &str) {
    let (mut lines, mut may_skip) = (printed.lines(), false);
    for line in shown.lines() {
        let matches = |printed: &str| match line.split_once("...") {
            Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
            None => printed == line,
        };
        let found = line == "..."
            || if may_skip { lines.any(matches) } else { lines.next().is_some_and(matches) };
        assert!(found, "the manual shows `{line}`, but the command prints:\n{printed}");
        may_skip = line == "...";
    }
}

/// The same for the page's example whose command has these words.
#[track_caller]
pub fn assert_page_shows(page: &str, words: &str, printed: &str) {
    assert_shows(
        &examples(page).iter().find(|(command, _)| command.contains(words)).unwrap().1,
        printed,
    );
}
