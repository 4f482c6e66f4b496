//! What is written to `--out` while a shell script is checked, and when things go wrong.
#![cfg(unix)]

mod support;

use std::process::{Command, Stdio};

use support::{BOARD, Ran, Sandbox, script, script_line, signal, stored, wait_until};

/// A solution that answers 7 to everything.
const SEVENS: &str =
    r##"check bricks -- sh -c 'read count; for t in $(seq $count); do echo "#$t 7"; done'"##;

#[test]
fn a_full_disk_leaves_nothing_damaged_and_still_shows_the_finding() {
    let here = Sandbox::new();
    here.write("old/report.json", stored("check"));
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 0; exec \"$0\" report old",
            env!("CARGO_BIN_EXE_banrye"),
        ])
        .current_dir(here.path(""));
    Ran::from(limited.output().unwrap())
        .gives(1, &["could not be saved", "cannot write the report", "Expected:"]);
    let left = |folder: &str| std::fs::read_dir(here.path(folder)).unwrap().count();
    assert_eq!((left("banrye-out"), left("banrye-out/findings")), (1, 0));
}

#[test]
fn runs_that_share_a_folder_keep_each_others_findings() {
    let here = Sandbox::new();
    let lines = [SEVENS.to_owned(), SEVENS.to_owned(), SEVENS.replace('7', "8")];
    let children = lines.map(|line| {
        here.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for child in children {
        Ran::from(child.wait_with_output().unwrap()).gives(1, &["Wrong answer"]);
    }
    assert_eq!(std::fs::read_dir(here.path("banrye-out/findings")).unwrap().count(), 2);
    assert!(
        here.read("banrye-out/report.html").contains(here.findings()[0]["id"].as_str().unwrap())
    );
}

#[test]
fn of_two_runs_at_once_both_reports_are_kept() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    let waits = "touch started; until [ -e go ]; do sleep 0.05; done; right";
    let first = here.start(&script_line(&here, "--input in.txt", waits));
    wait_until(|| here.path("started").exists());
    // A pause keeps the first run's wait from counting as a hang.
    signal("STOP", first.id());
    here.run("check bricks --input in.txt -- echo '#1 7'").gives(1, &[]);
    here.write("go", "");
    signal("CONT", first.id());
    Ran::from(first).gives(0, &[]);
    let verdicts =
        ["banrye-out", "banrye-out/previous"].map(|it| here.report(it)["verdict"].clone());
    assert_eq!(verdicts, ["pass", "fail"]);
}

#[test]
fn report_changes_no_folder_that_it_reads() {
    let here = Sandbox::new();
    here.write("in.txt", BOARD);
    script(&here, "--input in.txt --out a", "echo '#1 7'").gives(1, &[]);
    script(&here, "--input in.txt --out a", "right").gives(0, &[]);
    let forms = || {
        ["a", "a/previous"]
            .map(|it| ["json", "html", "md"].map(|form| here.read(format!("{it}/report.{form}"))))
    };
    let before = forms();
    here.run("report a --against a/previous --out a").gives(0, &["PASS", "was not saved"]);
    here.run("report a/previous --out ./a/").gives(1, &["#1 7", "was not saved"]);
    here.run("report a/previous --against nowhere --out a").gives(2, &["nowhere"]);
    assert_eq!(forms(), before);
}

#[test]
fn a_closed_pipe_does_not_hide_a_finding() {
    let here = Sandbox::new();
    let mut child =
        here.command(SEVENS).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(here.findings().len(), 1);
}

#[test]
fn a_finding_is_saved_before_the_run_ends() {
    let here = Sandbox::new();
    let line = format!(
        r#"check bricks --time 1h -- sh -c '"$0" solve bricks; echo debug' {}"#,
        env!("CARGO_BIN_EXE_banrye")
    );
    let mut child =
        here.command(&line).stderr(Stdio::null()).env("TMPDIR", here.path("")).spawn().unwrap();
    let is_shrunk = |entry: std::fs::DirEntry| {
        !entry.file_name().to_string_lossy().contains("draft")
            && here.read(entry.path().join("actual.txt")) == "#1 0\ndebug\n"
    };
    let saved = || std::fs::read_dir(here.path("banrye-out/findings")).into_iter().flatten();
    wait_until(|| saved().flatten().any(is_shrunk));
    signal("KILL", child.id());
    child.wait().unwrap();
    assert!(saved().flatten().any(is_shrunk));
}

#[test]
fn a_report_says_what_was_typed_and_where() {
    let here = Sandbox::new();
    here.run(SEVENS).gives(1, &["banrye check bricks -- sh -c 'read count;", "core-portable"]);
    let run = &here.report("banrye-out")["runs"][0];
    assert_eq!(
        shlex::split(run["command"].as_str().unwrap()),
        shlex::split(&format!("banrye {SEVENS}"))
    );
    assert!(
        humantime::parse_rfc3339(run["date"].as_str().unwrap()).is_ok() && run["cpu"] != "",
        "{run}"
    );
    assert_eq!(run["revision"]["commit"].as_str(), option_env!("BANRYE_COMMIT"));
}

#[test]
fn no_form_of_a_report_holds_a_control_character() {
    let here = Sandbox::new();
    here.run(r"check bricks --time 1s -- printf '\033[31m\007\000#1 7'").gives(1, &[]);
    for form in ["json", "html", "md"] {
        assert!(
            !here.read(format!("banrye-out/report.{form}")).contains(['\x1b', '\x07', '\0']),
            "{form}"
        );
    }
}

#[test]
fn a_file_that_banrye_did_not_write_is_never_moved_or_replaced() {
    let line = "check bricks --input in.txt --out . -- echo '#1 2'";
    for name in ["report.md", "report.json", "report.html", "previous/report.md"] {
        let here = Sandbox::new();
        here.write("in.txt", BOARD).write(name, "## PASS: mine");
        for line in [line, line, "check bricks missing.c --out ."] {
            here.run(line).gives(2, &[&format!("{name} is not as banrye wrote it")]);
        }
        assert_eq!(here.read(name), "## PASS: mine");
    }
    let here = Sandbox::new();
    for _ in 0..6 {
        here.write("in.txt", BOARD).run(line).gives(0, &[]);
    }
    let annotated = here.read("report.md") + "My own notes.\n";
    here.write("report.md", &annotated).run(line).gives(2, &["report.md is not as"]);
    assert_eq!(here.read("report.md"), annotated);
}

#[test]
fn a_folder_with_no_ledger_still_works() {
    let here = Sandbox::new();
    for _ in 0..3 {
        here.write("in.txt", BOARD).run("check bricks --input in.txt -- echo '#1 2'").gives(0, &[]);
        std::fs::remove_file(here.path("banrye-out/.banrye-files")).unwrap();
    }
}

#[test]
fn a_saved_input_replaces_only_banryes_own() {
    let here = Sandbox::new();
    here.write("bricks.txt", "mine");
    for seed in [1, 2] {
        here.run(&format!("verify --puzzle bricks --cases 8 --shard 1/40 --seed {seed} --keep ."))
            .gives(0, &["are in ./bricks-2.txt"]);
    }
    assert_eq!(here.read("bricks.txt"), "mine");
}
