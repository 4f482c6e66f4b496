//! `banrye check` on source files. The whole catalogue of solutions is in `solutions.rs`.

mod support;

use support::{Ran, Sandbox, solution};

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

    let again = first[0]["reproduce"].as_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/");
    here.run(again.strip_prefix("banrye ").unwrap()).gives(1, &[]);
    assert_eq!(here.findings()[0]["id"], first[0]["id"]);
}

#[test]
fn a_state_leak_keeps_both_cases() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("faulty/pinball-stale-black-hole.cpp"))
        .run("check pinball a.cpp")
        .gives(1, &["case 2 is right alone"]);
    assert_eq!(here.kinds(), ["state-leak"]);
}

#[test]
#[cfg(unix)]
fn undefined_behaviour_is_found_behind_right_answers() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("faulty/bricks-read-before-check.cpp"))
        .run("check bricks a.cpp --time 3s")
        .gives(1, &["Undefined behaviour at a.cpp:"]);
    assert_eq!(here.kinds(), ["undefined-behaviour"]);
    assert_eq!(here.findings()[0]["actual"], here.findings()[0]["expected"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizer_that_cannot_start_is_no_pass() {
    let here = Sandbox::new();
    here.write("a.cpp", solution("faulty/bricks-heap-overread.cpp"))
        .write("in.txt", support::BOARD);
    let line = "check bricks a.cpp --input in.txt";
    let cramped = here.wrapped(r#"sh -c 'ulimit -v 8000000; exec "$@"' sh"#, line).output();
    Ran::from(cramped.unwrap()).gives(3, &["no result: ASan and UBSan", "AddressSanitizer"]);
    Ran::from(here.command(line).env("LD_PRELOAD", "libm.so.6").output().unwrap())
        .gives(1, &["a.cpp:31: heap-buffer-overflow"]);
}

#[test]
fn the_search_tries_rows_that_end_in_a_space() {
    let here = Sandbox::new();
    here.write("a.py", solution("faulty/bricks-split-on-space.py"));
    let phrases = ["a.py ends with ValueError at line 22", "rows of this input end in a space"];
    assert!(!here.run("check bricks a.py").gives(1, &phrases).stdout.contains("launcher"));
    assert_eq!(here.findings()[0]["input"], "1\n1 2 2\n0 0 \n0 0 \n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_finding_is_saved_before_the_sanitizer_is_asked_about_it() {
    let here = Sandbox::new();
    let source = format!(
        "#include <stdlib.h>\nint main(void) {{\n#ifdef __SANITIZE_ADDRESS__\nsystem(\"cd {}; ls banrye-out/findings >> listed\");\n#endif\nreturn 4; }}",
        here.path("").display()
    );
    here.write("a.c", source)
        .write("in.txt", support::BOARD)
        .run("check bricks a.c --input in.txt")
        .gives(1, &[]);
    assert!(here.read("listed").starts_with("bricks-crash-"));
}

#[test]
#[ignore = "waits for the clock; .ci/run runs it"]
fn a_hang_and_endless_output_are_cut_off() {
    for (stuck, cause) in [
        ("for (;;) sleep(1);", "Hang: a.c"),
        (
            "for (;;) puts(\"still going, and going, and going, and going\");",
            "a.c writes over 64 MB to standard output",
        ),
    ] {
        let here = Sandbox::new();
        here.write(
            "a.c",
            format!("#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ {stuck} }}"),
        )
        .write("in.txt", "1\n1 2 2\n0 0\n0 1\n");
        here.run("check bricks a.c --input in.txt").gives(1, &[cause]);
        assert_eq!(here.findings()[0]["input"], "1\n1 2 2\n0 0\n0 0\n");
    }
}

#[test]
fn what_cannot_be_built_or_run_is_inconclusive() {
    let here = Sandbox::new();
    here.write("my.cpp", "int main() {\n  oops;\n}")
        .run("check bricks my.cpp")
        .gives(3, &["my.cpp:2:", "oops"]);
    Ran::from(
        here.command("check bricks my.cpp").env("PATH", "").env_remove("CXX").output().unwrap(),
    )
    .gives(3, &["cannot run g++"]);
    here.run("check bricks -- ./missing").gives(3, &["cannot run ./missing"]);
    here.run("check bricks missing.c").gives(2, &["cannot read missing.c"]);
    here.write("a.js", "").run("check bricks a.js").gives(2, &["-- COMMAND"]);
}
