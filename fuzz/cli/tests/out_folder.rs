//! What is written to `--out` while a shell script is checked, and when things go wrong.
#![cfg(unix)]

mod support;

use std::process::{Command, Stdio};

use support::{Ran, Sandbox, signal, stored, wait_until};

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
    let saved = || std::fs::read_dir(here.path("banrye-out/findings")).ok()?.next()?.ok();
    wait_until(|| saved().is_some());
    signal("KILL", child.id());
    child.wait().unwrap();
    assert_eq!(here.read(saved().unwrap().path().join("actual.txt")), "#1 0\ndebug\n");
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
