//! `banrye check` against the judge's time and memory. The programs sleep, so that these can run together.
//! The slowest runs on request: `cargo test --test check_limits -- --ignored`.

mod support;

use support::{BOARD, Ran, Sandbox, solution};

/// Checks the correct C++ solution, with a statement that it runs before solving each case.
fn bricks_with(here: &Sandbox, statement: &str, options: &str) -> Ran {
    let source =
        solution("correct/bricks.cpp").replace("Board b{};", &format!("{statement}\nBoard b{{}};"));
    here.write(
        "a.cpp",
        format!("#include <cstdlib>\n#include <sys/stat.h>\n#include <unistd.h>\n{source}"),
    );
    here.run(&format!("check bricks a.cpp {options}"))
}

#[test]
#[ignore = "waits for the clock; .ci/run runs it"]
fn an_endless_loop_on_the_largest_boards_is_over_the_time_limit() {
    let here = Sandbox::new();
    let phrases =
        ["Time limit: a.cpp takes over 2 s", "endless loop", "`4 12 15`", "whole in findings/"];
    let ran = bricks_with(&here, "while (n * w * h == 720) sleep(1);", "--time-limit 1s")
        .gives(1, &phrases);
    assert!(ran.stdout.lines().count() < 60, "{}", ran.stdout);
    let finding = &here.findings()[0];
    assert!(
        finding["kind"] == "time-limit" && finding["input"].as_str().unwrap().starts_with("50\n")
    );
    assert!(finding["reproduce"].as_str().unwrap().contains("--time-limit 1s"));
}

#[test]
#[ignore = "waits for the clock; .ci/run runs it"]
fn time_that_grows_with_the_size_is_only_slow() {
    let slow =
        "if (n == 4 && w > 9) for (int i = 0; i < 10; i++) usleep(w * w * w * w * w * h / 30);";
    bricks_with(&Sandbox::new(), slow, "--time-limit 1s")
        .gives(1, &["Time limit", "only slow", "The slowest is case"]);
}

#[test]
#[ignore = "slow"]
fn on_a_given_input_twice_the_limit_is_no_finding() {
    let here = Sandbox::new();
    here.write("in.txt", format!("1 4 12 2 {}", "0 ".repeat(24)));

    bricks_with(&here, "if (n * w == 48) sleep(60);", "--input in.txt")
        .gives(3, &["Slow: it did not finish"]);
}

#[test]
fn large_boards_that_were_cancelled_count_as_left_out() {
    let stall = "if (cases == 10) sleep(60);";
    bricks_with(&Sandbox::new(), stall, "--time 2s")
        .gives(0, &["all large boards; all worst-case boards"]);
}

#[test]
#[ignore = "waits for the clock; .ci/run runs it"]
fn memory_is_reported_as_memory() {
    let hoard = "for (int i = 0; i < 300; i++) for (volatile char *p = (char *)malloc(1 << 20), *end = p + (1 << 20); p < end; p += 512) *p = 1;";
    for afterwards in ["", "for (;;) sleep(1);"] {
        let here = Sandbox::new();
        here.write("in.txt", "1\n1 2 2\n0 0\n0 0\n");
        bricks_with(&here, &format!("{hoard}{afterwards}"), "--input in.txt")
            .gives(1, &["Out of memory: a.cpp uses over 256 MB"]);
    }
}

#[test]
#[cfg(unix)]
fn a_crash_that_comes_and_goes_once_shrunk_is_shown_where_it_is_steady() {
    let here = Sandbox::new();
    here.write("in.txt", format!("2 1 2 15 {} 1 2 2 0 0 0 0", "0 ".repeat(30)));
    // On smaller boards every other run crashes, much as at the edge of the stack.
    let toggle = here.path("toggle");
    let toggle = format!("(rmdir({toggle:?}) == 0 || mkdir({toggle:?}, 0700))");
    bricks_with(&here, &format!("if (h == 15 || (h > 2 && {toggle})) abort();"), "--input in.txt")
        .gives(1, &["\nCrash: ", "\n1 2 15\n"]);
}

#[test]
fn what_the_judge_refuses_is_a_note() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    bricks_with(
        &here,
        "[] { if (false) fopen(\"a\", \"r\"); }(); std::clamp(n, 1, 4);",
        "--input in.txt",
    )
    .gives(0, &["; the judge would refuse opening a file (line ", "), C++17 (line "]);
}

#[test]
#[cfg(unix)]
fn over_the_limit_is_never_a_pass() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    support::script(&here, "--input in.txt --time-limit 1s", "sleep 1.4; right")
        .gives(3, &["no result: time and memory", "It is over the time limit"]);
}

#[test]
#[cfg(unix)]
fn a_flood_on_the_timed_file_is_not_called_slow() {
    let here = Sandbox::new();
    // Only the timed file has a case of full size at its very end.
    let body = r#"input=$(cat); echo "$input" | tail -n 16 | grep -q '^4 12 15$' && head -c 70000000 /dev/zero >&2; echo "$input" | right"#;
    support::script(&here, "--time 1s", body).gives(1, &["writes over 64 MB to standard error"]);
    assert_eq!(here.kinds(), ["hang"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_input_takes_memory_in_proportion_while_it_shrinks() {
    use wait4::Wait4;
    let here = Sandbox::new();
    let input = here.run("gen pinball --shape pinball-typical --cases 100").stdout;
    let wrong =
        format!("'{}' solve pinball | sed 's/^#100 /#100 1/'", env!("CARGO_BIN_EXE_banrye"));
    here.write("in.txt", &input).write("try.sh", wrong);
    let usage = here
        .command("check pinball --input in.txt --time 4s -- sh try.sh")
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap()
        .wait4()
        .unwrap();
    assert_eq!(usage.status.code(), Some(1));
    assert!(usage.rusage.maxrss < 10 * input.len() as u64 + 100_000_000, "{}", usage.rusage.maxrss);
}
