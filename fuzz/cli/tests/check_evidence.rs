//! `banrye check` passes only on enough evidence, and drops none that it has seen.
#![cfg(unix)]

mod support;

use support::{BOARD, Ran, Sandbox, script, script_line, signal, solution, wait_until};

fn saved_findings(here: &Sandbox) -> Vec<std::path::PathBuf> {
    let entries = std::fs::read_dir(here.path("banrye-out/findings")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn too_few_cases_are_no_pass() {
    let ran = script(&Sandbox::new(), "--time 1s", "sleep 2.9; right");
    ran.gives(3, &["INCONCLUSIVE", "a pass needs 200 cases"]);
}

#[test]
#[ignore = "slow"]
fn without_a_full_size_case_there_is_no_pass() {
    let body =
        r#"input=$(cat); case $input in *"4 12 15"*) sleep 60;; esac; echo "$input" | right"#;
    script(&Sandbox::new(), "--time 500ms", body)
        .gives(3, &["0 of them at full size", "1 timed file did not finish before"]);
}

#[test]
#[ignore = "slow"]
fn compiling_does_not_count_against_the_search() {
    let here = Sandbox::new();
    here.write(
        "slow/g++",
        "#!/bin/sh\ncase \" $* \" in *\" -O2 \"*) sleep 11;; esac\nPATH=${PATH#*:} exec g++ \"$@\"",
    )
    .write("a.cpp", solution("faulty/bricks-memo-on-heights.cpp"));
    let slowed = r#"sh -c 'chmod +x slow/g++; PATH=$PWD/slow:$PATH exec "$@"' sh"#;
    Ran::from(here.wrapped(slowed, "check bricks a.cpp").output().unwrap())
        .gives(1, &["Wrong answer"]);
}

/// Exits with code 4 if the first case's header ends in a space.
const UNTRIMMED: &str =
    r#"input=$(cat); echo "$input" | sed -n 2p | grep -q ' $' && exit 4; echo "$input" | right"#;

#[test]
fn a_solution_that_breaks_on_a_space_after_a_header_is_told_so() {
    let here = Sandbox::new();
    script(&here, "--time 2s", UNTRIMMED).gives(
        0,
        &["to review: spaced headers", "exit code 4, when a case's header ends in a space"],
    );
    here.write("in.txt", "1\n1 3 2 \n2 0 0\n1 1 1\n");
    script(&here, "--input in.txt", UNTRIMMED).gives(1, &["header of this case ends in a space"]);
    assert_eq!(here.findings()[0]["input"], "1\n1 2 2 \n0 0\n0 0\n");
}

#[test]
fn a_failure_on_the_users_layout_counts_only_if_the_judge_could_give_that() {
    let here = Sandbox::new();
    let strict = r#"input=$(cat); echo "$input" | grep -qv '^[0-9 ][0-9 ]*$' && exit 4; echo "$input" | right"#;
    let blank_line = BOARD.replacen('\n', "\n\n", 1);
    here.write("blank.txt", &blank_line).write("comment.txt", format!("// mine\n{BOARD}"));
    script(&here, "--input blank.txt", strict).gives(1, &["This input has blank lines"]);
    assert_eq!(here.findings()[0]["input"], blank_line);
    script(&here, "--input comment.txt", strict)
        .gives(0, &["to review: the input's layout", "exit code 4, on comment.txt"]);
}

#[test]
fn a_wrong_answer_is_saved_when_first_seen_and_outlives_any_stop() {
    for (stop, code) in [("TERM", 1), ("KILL", -1)] {
        let here = Sandbox::new();
        here.write("in.txt", BOARD);
        let stalls = "[ -e seen ] && exec sleep 60; touch seen; echo '#1 7'";
        let mut command = here.command(&script_line(&here, "--input in.txt", stalls));
        let quiet = std::process::Stdio::null;
        command.env("TMPDIR", here.path("")).stdout(quiet()).stderr(quiet());
        let child = command.spawn().unwrap();
        wait_until(|| !saved_findings(&here).is_empty());
        signal(stop, child.id());
        Ran::from(child).gives(code, &[]);
        let [saved] = &saved_findings(&here)[..] else { panic!("one finding is to be left") };
        assert_eq!(
            ["input.txt", "actual.txt"].map(|it| here.read(saved.join(it))),
            [BOARD, "#1 7\n"]
        );
    }
}

#[test]
fn a_wrong_answer_counts_though_the_run_never_ends_and_shrinking_stops_in_time() {
    let here = Sandbox::new();
    let phrases = ["prints 777", "when the run was cut off", "Shrinking was cut short"];
    script(&here, "--time 1s", "cat >/dev/null; echo '#1 777'; sleep 60").gives(1, &phrases);
    assert_eq!((here.kinds(), saved_findings(&here).len()), (vec!["wrong-answer".into()], 1));
}

#[test]
fn what_went_to_standard_error_is_shown() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    let caught = r"printf 'java.lang.ArithmeticException: / by zero\n\tat A.main(A.java:3)\n' >&2";
    script(&here, "--input in.txt", caught).gives(1, &["ends with ArithmeticException", "by zero"]);
    script(&here, "--input in.txt", &format!("{caught}; echo '#1 7'"))
        .gives(1, &["#1 7", "also wrote ArithmeticException to standard error"]);
    script(&here, "--input in.txt", "echo gave up >&2").gives(1, &["it wrote: gave up"]);
}
