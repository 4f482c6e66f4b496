//! Pins what the commands print for each canonical case in `boards/`. A snapshot is taken only
//! after every engine has agreed on the case, so no review can accept a wrong answer.

use std::path::Path;

fn banrye(code: u8, words: &[&str]) -> String {
    let mut output = Vec::new();
    let actual = banrye::run(["banrye"].iter().chain(words), &mut output);
    let output = anstream::adapter::strip_str(str::from_utf8(&output).unwrap()).to_string();
    assert_eq!(actual, code, "{words:?} printed:\n{output}");
    output
}

/// Puts the comment on the case's first line above what `show` makes of it.
fn pin(kind: &str, board: &Path, show: impl Fn(&str) -> String) {
    let text = std::fs::read_to_string(board).unwrap();
    let purpose = text.lines().next().and_then(|line| line.strip_prefix("// "));
    let purpose = purpose.expect("a case begins with a comment that says what it shows");
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(kind, format!("{purpose}\n\n{}", show(board.to_str().unwrap())));
    });
}

/// `replay` holds every engine to `spec`, and the core's best play to its answer.
fn best_play(puzzle: &str, board: &str) -> String {
    let replayed = banrye(0, &["replay", puzzle, board]);
    assert!(replayed.contains("every engine and oracle agrees"), "{replayed}");
    let drawing = banrye(0, &["explain", puzzle, board]);
    assert!(
        drawing.starts_with(&banrye(0, &["solve", puzzle, board, "--engine", "spec"])),
        "{drawing}"
    );
    drawing
}

#[test]
fn bricks() {
    insta::glob!("../boards", "bricks/*.txt", |board| pin("bricks", board, |board| best_play(
        "bricks", board
    )));
}

#[test]
fn pinball() {
    insta::glob!("../boards", "pinball/*.txt", |board| pin("pinball", board, |board| best_play(
        "pinball", board
    )));
}

#[test]
fn defects() {
    let accesses = |board: &str| {
        let replayed = banrye(0, &["replay", "bricks", board]);
        replayed
            .find("Flagged")
            .map_or("No access is flagged.".into(), |at| replayed[at..].to_owned())
    };
    insta::glob!("../boards", "defects/*.txt", |board| pin("defects", board, accesses));
}

#[test]
fn finding() {
    let out = tempfile::tempdir().unwrap();
    let out = out.path().to_str().unwrap();
    pin("finding", Path::new("boards/finding.txt"), |board| {
        let report =
            banrye(1, &["check", "bricks", "--input", board, "--out", out, "boards/zeros.c"]);
        // What comes before it has the time and the machine. Paths and quotes are the system's.
        report[report.find("Finding ").unwrap()..]
            .replace(out, "banrye-out")
            .replace('\\', "/")
            .replace('\'', "")
    });
}
