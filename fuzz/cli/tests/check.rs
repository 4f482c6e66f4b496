//! `banrye check` on each kind of fault. The whole catalogue of solutions is in `solutions.rs`.

mod support;

use std::process::Stdio;

use support::{CTRL_C_WORKS, Ran, Sandbox, signal, solution, wait_until};

/// Checks a shell script, in which `right` prints the right answers.
fn script(here: &Sandbox, options: &str, body: &str) -> Ran {
    here.write(
        "try.sh",
        format!("right() {{ '{}' solve bricks \"$@\"; }}\n{body}", env!("CARGO_BIN_EXE_banrye")),
    );
    here.run(&format!("check bricks {options} -- sh try.sh"))
}

fn kinds(here: &Sandbox) -> Vec<String> {
    here.findings().iter().map(|finding| finding["kind"].as_str().unwrap().into()).collect()
}

#[test]
fn a_correct_program_passes_and_is_told_what_was_tried() {
    script(&Sandbox::new(), "--time 1s", "right")
        .gives(0, &["PASS", "cases in", "Left out for lack of time", "shots 1-4"]);
}

#[test]
fn inputs_are_as_the_judge_gives_them() {
    let here = Sandbox::new();
    script(&here, "--time 1s", "tee $(mktemp ./seen.XXXXXX) | right").gives(0, &[]);
    let seen = std::fs::read_dir(here.path("")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<String> = seen
        .filter(|path| path.file_stem().unwrap() == "seen")
        .map(|path| here.read(path))
        .collect();
    assert!(!inputs.is_empty());
    for input in inputs.iter().filter(|input| !input.is_empty()) {
        let boards: Vec<banrye_core::bricks::Board> =
            banrye_core::text::read(input.as_bytes()).unwrap();
        assert_eq!(&banrye_core::text::write(&boards), input);
        assert!(
            boards.len() <= 50
                && boards
                    .iter()
                    .all(|board| board.is_settled() && banrye_core::text::Case::is_official(board))
        );
    }
}

#[test]
fn a_wrong_answer_is_shrunk_explained_and_repeatable() {
    let here = Sandbox::new();
    here.write("내 풀이.c", solution("faulty/pinball-start-into-wall.c"));
    let phrases = [
        "Wrong answer: 내 풀이.c prints 0, but the answer is 1",
        "Likely mistake: the ball is never launched straight at a wall",
        "Best play",
    ];
    here.run("check 5650 '내 풀이.c'").gives(1, &phrases);
    let first = here.findings();
    assert!(
        first[0]["input"].as_str().unwrap().starts_with("1\n5\n") && first[0]["minimal"] == true
    );
    assert!(here.read("banrye-out/report.html").contains("Wrong answer: 내 풀이.c"));

    here.run(first[0]["reproduce"].as_str().unwrap().strip_prefix("banrye ").unwrap())
        .gives(1, &[]);
    assert_eq!(here.findings()[0]["id"], first[0]["id"]);
}

#[test]
fn a_state_leak_keeps_both_cases() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("faulty/pinball-stale-black-hole.cpp"))
        .run("check pinball a.cpp")
        .gives(1, &["case 2 is right alone"]);
    assert_eq!(kinds(&here), ["state-leak"]);
}

#[test]
fn undefined_behaviour_is_found_behind_right_answers() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("faulty/bricks-read-before-check.cpp"))
        .run("check bricks a.cpp --time 3s")
        .gives(1, &["Undefined behaviour at a.cpp:"]);
    assert_eq!(kinds(&here), ["undefined-behaviour"]);
}

#[test]
fn a_crash_is_pinned_on_its_case() {
    let here = Sandbox::new();
    script(
        &here,
        "",
        r#"input=$(cat); case $input in *9*) kill -SEGV $$;; esac; echo "$input" | right"#,
    )
    .gives(1, &["segmentation fault"]);
    assert_eq!(here.findings()[0]["input"], "1\n1 2 2\n0 0\n9 0\n");
}

#[test]
fn a_format_fault_does_not_hide_a_wrong_answer() {
    let here = Sandbox::new();
    script(&here, "", "echo debug; right | sed 's/ 60$/ 4/'")
        .gives(1, &["prints 4, but the answer is 60", "format is wrong too"]);
    assert_eq!(kinds(&here), ["output-format", "wrong-answer"]);
}

#[test]
fn corners_come_only_on_request_and_are_labelled() {
    let here = Sandbox::new();
    let hates_full = format!(
        "input=$(cat); echo \"$input\" | '{0}' explain pinball | grep -q 'no empty' && exit 9; echo \"$input\" | '{0}' solve pinball",
        env!("CARGO_BIN_EXE_banrye")
    );
    here.write("full.sh", hates_full);
    here.run("check pinball --time 1s -- sh full.sh").gives(0, &[]);
    here.run("check pinball --corners -- sh full.sh").gives(1, &["Corner case (no empty cell)"]);
}

#[test]
fn a_hang_and_endless_output_are_cut_off() {
    for stuck in
        ["for (;;) sleep(1);", "for (;;) puts(\"still going, and going, and going, and going\");"]
    {
        let here = Sandbox::new();
        here.write(
            "a.c",
            format!("#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ {stuck} }}"),
        )
        .write("in.txt", "1\n1 2 2\n0 0\n0 1\n");
        here.run("check bricks a.c --input in.txt").gives(1, &["Hang: a.c"]);
        assert_eq!(here.findings()[0]["input"], "1\n1 2 2\n0 0\n0 0\n");
    }
}

#[test]
fn slowness_on_large_boards_is_a_note() {
    let body =
        r#"input=$(cat); echo "$input" | grep -q '^4 12 15$' && sleep 60; echo "$input" | right"#;
    script(&Sandbox::new(), "--time 8s", body).gives(0, &["Slow: a file of"]);
}

#[test]
fn a_given_input_that_is_only_slow_is_neither_a_hang_nor_a_pass() {
    let here = Sandbox::new();
    let slow_at_full_size = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int t, n, w, h; scanf(\"%d %d %d %d\", &t, &n, &w, &h); if (n * w == 48) sleep(4); puts(\"#1 0\"); }";
    here.write("a.c", slow_at_full_size).write("in.txt", format!("1 4 12 2 {}", "0 ".repeat(24)));
    here.run("check bricks a.c --input in.txt").gives(3, &["Slow: the input took over 3 s"]);
}

#[test]
fn the_judges_memory_limit_applies() {
    let hog = "#include <stdlib.h>\nint main(void) { volatile char *p = malloc(300 << 20); for (int i = 0; i < 300 << 20; i += 4096) p[i] = 1; }";
    let here = Sandbox::new();
    here.write("a.c", hog)
        .write("in.txt", "1\n1 2 2\n0 0\n0 0\n")
        .run("check bricks a.c --input in.txt")
        .gives(1, &["over 256 MB"]);
}

#[test]
fn no_child_outlives_ctrl_c() {
    let here = Sandbox::new();
    here.write("try.sh", "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; wait");
    let child = here
        .wrapped(CTRL_C_WORKS, "check bricks -- sh try.sh")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| here.path("pids").exists() && here.read("pids").lines().count() >= 2);
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap()).gives(3, &["interrupted"]);
    assert!(here.read("pids").lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists()));
}

#[test]
fn what_cannot_be_built_or_run_is_inconclusive() {
    let here = Sandbox::new();
    here.write("my.cpp", "int main() {\n  oops;\n}")
        .run("check bricks my.cpp")
        .gives(3, &["my.cpp:2:", "oops"]);
    Ran::from(here.command("check bricks my.cpp").env("PATH", "").output().unwrap())
        .gives(3, &["cannot run g++"]);
    here.run("check bricks -- ./missing").gives(3, &["cannot run ./missing"]);
    here.run("check bricks missing.c").gives(2, &["cannot read missing.c"]);
    here.write("a.js", "").run("check bricks a.js").gives(2, &["-- COMMAND"]);
}
