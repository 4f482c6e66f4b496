//! `banrye check` on shell scripts, which show each kind of fault in a line.
#![cfg(unix)]

mod support;

use std::process::{Command, Stdio};

use support::{CTRL_C_WORKS, Ran, Sandbox, script, signal, wait_until};

#[test]
fn a_correct_program_passes_and_is_told_what_was_tried() {
    script(&Sandbox::new(), "--time 2s", "right").gives(
        0,
        &[
            "PASS",
            "cases in",
            "spaced headers   passed",
            "shots 1-4",
            "s of CPU time (the limit is 15 s)",
        ],
    );
}

#[test]
fn inputs_are_as_the_judge_gives_them() {
    let here = Sandbox::new();
    script(&here, "--time 2s", "tee $(mktemp ./seen.XXXXXX) | right").gives(0, &[]);
    let seen = std::fs::read_dir(here.path("")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<String> = seen
        .filter(|path| path.file_stem().unwrap() == "seen")
        .map(|path| here.read(path))
        .collect();
    assert!(inputs.iter().any(|input| input.contains("4 12 15\n")));
    let has_spaced_header = |input: &&String| input.lines().take(2).any(|line| line.ends_with(' '));
    assert_eq!(inputs.iter().filter(has_spaced_header).count(), 1, "only the file that tries that");
    let mut floating = 0;
    for input in inputs.iter().filter(|input| !input.is_empty()) {
        let boards: Vec<banrye_core::bricks::Board> =
            banrye_core::text::read(input.as_bytes()).unwrap();
        assert_eq!(banrye_core::text::write(&boards), input.replace(" \n", "\n"));
        assert!(boards.len() <= 50 && boards.iter().all(banrye_core::text::Case::is_official));
        floating += usize::from(!boards.iter().all(|board| board.is_settled()));
    }
    assert_eq!(floating, 1, "only the file that tries the open corner");
}

#[test]
fn a_given_input_goes_whole_to_one_process_byte_for_byte() {
    let (here, case) = (Sandbox::new(), "1 2 2\n1 1 \n1 1\n");
    let input = format!("\u{feff}60\n{}", case.repeat(60)).replace('\n', "\r\n");
    here.write("in.txt", &input);
    script(&here, "--input in.txt", "tee -a seen | right").gives(0, &["60 cases in 1 file"]);
    assert_eq!(here.read("seen"), input);
    script(&here, "--input in.txt", "right | sed 's/^#51 .*/#51 99/'").gives(1, &["case 51"]);
}

#[test]
fn answers_that_change_from_run_to_run_are_unsteady() {
    let here = Sandbox::new();
    script(&here, "", "right | sed \"3s/ .*/ 1$$/\"").gives(1, &["does not do the same each time"]);
    assert_eq!(here.kinds(), ["unsteady"]);
}

#[test]
fn a_program_that_never_reads_is_told_so() {
    script(&Sandbox::new(), "", "echo '#1 2'").gives(1, &["never reads its input"]);
    let reads = script(&Sandbox::new(), "", "cat > /dev/null; echo '#1 2'").gives(1, &[]);
    assert!(!reads.stdout.contains("never reads"));
}

#[test]
fn two_solutions_with_one_finding_each_get_a_line_to_reproduce_it() {
    let here = Sandbox::new();
    for name in ["a.sh", "b.sh", "a.sh"] {
        here.write(name, "exit 4").run(&format!("check bricks -- sh {name}")).gives(1, &[]);
        assert!(here.findings()[0]["reproduce"].as_str().unwrap().ends_with(name));
    }
    let id = here.findings()[0]["id"].as_str().unwrap().to_owned();
    let lines = here.read(format!("banrye-out/findings/{id}/reproduce.txt"));
    assert_eq!(
        lines.lines().map(|line| &line[line.len() - 4..]).collect::<Vec<_>>(),
        ["a.sh", "b.sh"]
    );
}

#[test]
fn a_process_that_the_user_started_lives_on() {
    let here = Sandbox::new();
    here.write("try.sh", "exit 4");
    let sorted = r#"bash -c 'exec "$@" > >(sort > log)' bash"#;
    Ran::from(here.wrapped(sorted, "check bricks -- sh try.sh").output().unwrap()).gives(1, &[]);
    wait_until(|| here.read("log").contains("FAIL"));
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

    assert_eq!(here.kinds(), ["output-format", "wrong-answer"]);
}

#[test]
fn a_failure_in_a_corner_is_a_note_unless_corners_are_asked_for() {
    let here = Sandbox::new();
    let hates_full = format!(
        "input=$(cat); echo \"$input\" | '{0}' explain pinball | grep -q 'no empty' && exit 9; echo \"$input\" | '{0}' solve pinball",
        env!("CARGO_BIN_EXE_banrye")
    );
    here.write("full.sh", hates_full);
    here.run("check pinball --time 2s -- sh full.sh")
        .gives(0, &["fails on a case with no empty cell"]);
    here.run("check pinball --corners -- sh full.sh").gives(1, &["Corner case (no empty cell)"]);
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
    let is_running = |pid: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !matches!(state.trim_ascii(), [] | [b'Z', ..])
    };
    wait_until(|| !here.read("pids").lines().any(is_running));
}
