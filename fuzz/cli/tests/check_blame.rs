//! `banrye check` does not blame a solution for its surroundings.
#![cfg(unix)]

mod support;

use support::{BOARD, Ran, Sandbox, script, script_line, signal, wait_until};

fn with_board() -> Sandbox {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    here
}

#[test]
fn an_emptied_temporary_folder_gives_no_verdict() {
    let here = with_board();
    here.write("a.py", "import os\nos.remove(__file__)\nraise OSError")
        .run("check bricks a.py --input in.txt")
        .gives(3, &["solution.py is gone"]);
}

#[test]
fn a_temporary_folder_that_takes_no_more_gives_no_verdict() {
    let here = with_board();
    let cramped = r#"sh -c 'trap "" XFSZ; ulimit -f 8; exec "$@"' sh"#;
    let line = script_line(&here, "--input in.txt", "exit 1");
    Ran::from(here.wrapped(cramped, &line).output().unwrap())
        .gives(3, &["temporary folder", "is full"]);
}

#[test]
fn a_crash_is_not_the_solutions_if_a_trivial_program_crashes_too() {
    let here = with_board();
    // It breaks the interpreter for every run after the one that checks the syntax.
    let breaks = "import os\nif 'BANRYE_INPUT' in os.environ: os._exit(1)";
    here.write("site/sitecustomize.py", breaks).write("a.py", "print('#1 2')");
    let mut command = here.command("check bricks a.py --input in.txt");
    Ran::from(command.env("PYTHONPATH", here.path("site")).output().unwrap())
        .gives(3, &["so does a trivial program"]);
}

#[test]
fn settings_that_the_judge_does_not_have_are_left_out() {
    let here = with_board();
    here.write("a.py", "import warnings\nwarnings.warn('old')\nprint('#' + input(), 2)");
    let mut command = here.command("check bricks a.py --input in.txt");
    command.envs([("PYTHONWARNINGS", "error"), ("PYTHONIOENCODING", "utf-16")]);
    Ran::from(command.output().unwrap()).gives(0, &[]);

    let plain = r#"[ -z "$FORCE_COLOR" ] && [ "$PYTHON_COLORS" = 0 ] && right"#;
    let mut command = here.command(&script_line(&here, "--input in.txt", plain));
    Ran::from(command.env("FORCE_COLOR", "1").output().unwrap()).gives(0, &[]);
}

#[test]
fn a_command_that_never_starts_gives_no_verdict() {
    let here = with_board();
    here.run("check bricks -- 'sh try.sh'").gives(3, &["leave out the quotes"]);
    here.run("check bricks -- sh missing.sh").gives(3, &["did not start", "missing.sh"]);
    script(&here, "", "no-such-interpreter a.js").gives(3, &["did not start"]);
}

#[test]
fn a_crash_that_does_not_recur_is_neither_a_finding_nor_a_pass() {
    let here = with_board();
    script(&here, "--input in.txt", "mkdir once 2>/dev/null && kill -KILL $$; right")
        .gives(3, &["seen once, and not again", "SIGKILL"]);
}

#[test]
#[ignore = "slow"]
fn a_time_limit_that_does_not_recur_is_no_finding() {
    let here = Sandbox::new();
    script(&here, "--time-limit 100ms", "sleep 0.3; right").gives(1, &["Time limit"]);
    here.write("in.txt", here.findings()[0]["input"].as_str().unwrap());
    let slow_once = "mkdir once 2>/dev/null && sleep 60; right";
    script(&here, "--input in.txt --time-limit 1s", slow_once).gives(0, &["running it again"]);
}

#[test]
fn a_pause_is_not_the_solutions_time() {
    let here = with_board();
    let body = "echo $$ > pid.new; mv pid.new pid; until [ -e go ]; do :; done; right";
    let check = here.start(&script_line(&here, "--input in.txt", body));
    wait_until(|| here.path("pid").exists());
    let processes = [check.id(), here.read("pid").trim().parse().unwrap()];
    processes.into_iter().for_each(|process| signal("STOP", process));
    // Longer than a small board may take.
    std::thread::sleep(std::time::Duration::from_millis(3500));
    signal("CONT", processes[0]);
    std::thread::sleep(std::time::Duration::from_millis(200));
    here.write("go", "");
    signal("CONT", processes[1]);
    Ran::from(check).gives(0, &["PASS: no findings in 1 case\n"]);
}
