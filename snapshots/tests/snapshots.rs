//! Pins what the commands print for the canonical boards in `boards/`.

fn banrye(command: &str) -> String {
    let mut output = Vec::new();
    let code = banrye::run(command.split(' '), &mut output);
    let output = anstream::adapter::strip_str(str::from_utf8(&output).unwrap()).to_string();
    assert_eq!(code, 0, "{command} failed:\n{output}");
    output
}

/// A row per case and a column per engine. `core` stands for whichever variant this CPU runs.
fn answers(puzzle: &str, engines: &[&str]) -> String {
    let solve =
        |engine| banrye(&format!("banrye solve {puzzle} boards/{puzzle}.txt --engine {engine}"));
    let outputs: Vec<String> = engines.iter().map(solve).collect();
    let mut table =
        engines.iter().fold("case".to_owned(), |line, name| format!("{line}{name:>16}"));
    for case in 0..outputs[0].lines().count() {
        table += &format!("\n{:<4}", case + 1);
        for output in &outputs {
            let answer = output.lines().nth(case).unwrap().split_once(' ').unwrap().1;
            table += &format!("{answer:>16}");
        }
    }
    table
}

#[test]
fn bricks_answers() {
    let engines = ["spec", "blog-recursive", "blog-dfs", "blog-bfs", "core-portable", "core"];
    insta::assert_snapshot!(answers("bricks", &engines));
}

#[test]
fn pinball_answers() {
    insta::assert_snapshot!(answers("pinball", &["spec", "blog-loop", "core-portable", "core"]));
}

#[test]
fn bricks_plays() {
    insta::assert_snapshot!(banrye("banrye explain bricks boards/bricks.txt"));
}

#[test]
fn pinball_paths() {
    insta::assert_snapshot!(banrye("banrye explain pinball boards/pinball.txt"));
}

#[test]
fn defect_report() {
    let report = banrye("banrye replay bricks boards/defects.txt");
    let accesses: Vec<&str> =
        report.lines().skip_while(|line| !line.starts_with("Flagged")).collect();
    insta::assert_snapshot!(accesses.join("\n"));
}
