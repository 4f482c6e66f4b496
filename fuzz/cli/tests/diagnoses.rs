//! What `check` says of faults that take a while to show. These run on request:
//! `cargo test --test diagnoses -- --ignored --test-threads 1`.

mod support;

use support::{Ran, Sandbox, check, solution};

#[test]
#[ignore = "slow; needs python3"]
fn a_crash_is_named_with_its_line_and_its_likely_mistake() {
    let phrases =
        ["RecursionError at line", "PyPy, which goes deeper", "each step recurses", "\n1\n18\n"];
    check("faulty/pinball-deep-recursion.py", "--python python3").gives(1, &phrases);
    check("faulty/pinball-no-empty-cell.py", "--corners")
        .gives(1, &["ValueError at line 24", "Likely mistake: the best of no scores"]);
}

#[test]
#[ignore = "slow; needs g++"]
fn a_memo_on_heights_is_caught_on_every_seed() {
    for seed in 1..=5 {
        check("faulty/bricks-memo-on-heights.cpp", &format!("--seed {seed}"))
            .gives(1, &["Wrong answer"]);
    }
}

#[test]
#[ignore = "slow; needs javac and python3"]
fn each_fault_is_called_what_it_is() {
    let faults = [
        ("bricks-pasted-input.java", "never reads its input"),
        ("pinball-shared-scores.py", "Likely mistake: marks or scores are shared"),
        ("pinball-step-guard.py", "Wrong answer"),
        ("pinball-never-stops.py", "Hang: pinball-never-stops.py"),
    ];
    for (name, phrase) in faults {
        check(&format!("faulty/{name}"), "").gives(1, &[phrase]);
    }
}

/// An edit to a correct solution, and the hint that it must get. The last ones must get none.
const EDITS: [(&str, &str, &str, &str); 8] = [
    (
        "bricks.cpp",
        "int best = countBricks(b);",
        "int best = countBricks(b); if (shots && !best) return 987654321;",
        "the bricks run out before the shots",
    ),
    (
        "bricks.cpp",
        "solve(b, n) <<",
        "(countBricks(b) ? solve(b, n) : -1) <<",
        "the minimum is never updated",
    ),
    ("pinball.cpp", "int best = 0;", "int best = 1;", "the best score does not start at 0"),
    (
        "pinball.py",
        "board = [wall, *rows, wall]",
        "board = [wall, *rows]",
        "outside the table, at the wall",
    ),
    ("pinball.cpp", "for (int d = 0; d < 4; d++) best", "for (int d = 0; d < 3; d++) best", ""),
    (
        "pinball.cpp",
        "for (int r = 1; r <= n; r++)\n            for",
        "for (int r = 1; r < n; r++)\n            for",
        "",
    ),
    ("pinball.cpp", "{2, 0, 3, 1}", "{2, 0, 3, 2}", ""),
    ("bricks.cpp", "c < w && best > 0", "c < w - 1 && best > 0", ""),
];

#[test]
#[ignore = "slow; needs g++ and python3"]
fn a_hint_fits_the_mistake_or_is_not_given() {
    for (name, old, new, hint) in EDITS {
        let here = Sandbox::new();
        here.write(name, solution(&format!("correct/{name}"))).edit(name, old, new);
        let ran = here
            .run(&format!("check {} {name}", name.split('.').next().unwrap()))
            .gives(1, &[hint]);
        assert_eq!(
            ran.stdout.contains("Likely mistake"),
            !hint.is_empty(),
            "{new}: {}",
            ran.stdout
        );
    }
}

#[test]
#[ignore = "slow; needs CPython as python3"]
fn over_the_limit_under_cpython_is_no_verdict() {
    let here = Sandbox::new();
    let dawdle =
        "        __import__('time').sleep(20 * (t == 50 and n == 100))\n        twin = pair";
    here.write("a.py", solution("correct/pinball.py")).edit("a.py", "        twin = pair", dawdle);
    let phrases =
        ["close to the time limit", "answers to the timed file were right", "Install pypy3"];
    here.run("check pinball a.py --python python3 --time-limit 18s").gives(3, &phrases);
    here.run("check pinball a.py --python python3 --time-limit 9s")
        .gives(3, &["no result: time and memory", "Install pypy3"]);
}

#[test]
#[ignore = "slow; needs python3"]
fn a_limit_on_steps_is_shown_on_a_sparse_table() {
    let here = Sandbox::new();
    here.write("a.py", solution("faulty/pinball-step-guard.py").replace("2000", "1000"));
    here.run("check pinball a.py").gives(1, &["Wrong answer"]);
    let input = here.findings()[0]["input"].as_str().unwrap().to_owned();
    assert!(input.split_whitespace().skip(2).filter(|&cell| cell != "0").count() < 150, "{input}");
}

#[test]
#[ignore = "slow; needs javac and python3"]
fn what_a_solution_wrote_or_was_given_is_not_lost() {
    check("faulty/pinball-caught-exception.py", "").gives(1, &["ends with IndexError at line 8"]);
    let (here, java) = (Sandbox::new(), solution("correct/Pinball.java"));
    here.write("in.txt", format!("1\n5 \n{}", "0 0 0 0 0\n".repeat(5)));
    here.write("A.java", &java).edit(
        "A.java",
        "n = Integer.parseInt(in.readLine().trim())",
        "n = Integer.parseInt(in.readLine())",
    );
    here.run("check pinball A.java --time 5s")
        .gives(0, &["NumberFormatException at line 39, when a case's header ends in a space"]);
    here.run("check pinball A.java --input in.txt")
        .gives(1, &["NumberFormatException", "header of this case ends in a space"]);

    here.write("A.java", java.replace("rowSum = new int[11];", "rowSum = null; rowSum[0] = 0;"));
    let mut command = here.command("check pinball A.java --input in.txt");
    Ran::from(command.env("JAVA_TOOL_OPTIONS", "-Xms512m").output().unwrap())
        .gives(1, &["ends with NullPointerException at line 43"]);
}

#[test]
#[ignore = "slow; needs g++"]
fn a_hint_does_not_name_a_value_that_the_solution_does_not_have() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("correct/pinball.cpp").replace("best = 0", "best = -2147483647"));
    here.run("check pinball a.cpp --corners").gives(
        1,
        &["the maximum keeps its starting value", "goes wrong exactly where this one does"],
    );
}
