//! What is written to `--out`.

mod support;

use std::process::{Command, Stdio};

use serde_json::json;
use support::{Ran, Sandbox, signal, wait_until};

/// Reports as each released format wrote them. Add a folder for a new format; never edit one.
fn stored(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/stored/format-1/{name}.json",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// A solution that answers 7 to everything.
const SEVENS: &str =
    r##"check bricks -- sh -c 'read count; for t in $(seq $count); do echo "#$t 7"; done'"##;

#[test]
fn stored_reports_open_whole() {
    for name in ["verify", "check", "gate"] {
        let here = Sandbox::new();
        here.write("old/report.json", stored(name)).run("report old").gives(1, &["FAIL"]);
        assert_eq!(here.report("banrye-out"), here.report("old"), "{name}");
        assert!(here.read("banrye-out/report.md").starts_with("## FAIL"));
    }
}

#[test]
fn a_report_of_an_unknown_format_is_refused() {
    let future = stored("check").replace("\"format\": 1", "\"format\": 99");
    Sandbox::new()
        .write("new/report.json", future)
        .run("report new")
        .gives(2, &["its format is 99"]);
}

#[test]
fn merging_keeps_one_finding_for_each_bug() {
    let here = Sandbox::new();
    for (index, input) in [(1, "1\n1 3 2\n0 0 0\n1 1 1\n"), (2, "1\n1 2 2\n0 0\n1 1\n")] {
        let mut report: serde_json::Value = serde_json::from_str(&stored("verify")).unwrap();
        report["shard"] = serde_json::json!({ "index": index, "count": 2 });
        report["findings"][0]["input"] = input.into();
        here.write(&format!("{index}/report.json"), report.to_string());
    }
    here.run("report 1 2").gives(1, &["1 finding", "banrye replay bricks banrye-out/findings/"]);
    assert_eq!(here.findings()[0]["input"], "1\n1 2 2\n0 0\n1 1\n");
}

#[test]
fn an_unwritable_folder_is_refused_before_any_work() {
    Sandbox::new()
        .write("file", "")
        .run("verify --out file/out")
        .gives(2, &["cannot write to file/out"]);
}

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
fn an_error_leaves_no_earlier_verdict_in_place_and_loses_none() {
    for line in [
        "check bricks missing.c",
        "check bricks --input missing.txt -- cat",
        "gate",
        "fuzz",
        "report nowhere",
    ] {
        let here = Sandbox::new();
        here.write("old/report.json", stored("verify")).run("report old").gives(1, &[]);
        here.run(line).gives(2, &[]);
        here.run(line).gives(2, &[]);
        assert!(
            ["json", "html", "md"]
                .iter()
                .all(|form| !here.path(format!("banrye-out/report.{form}")).exists()),
            "{line}"
        );
        assert_eq!(here.report("banrye-out/previous"), here.report("old"));
    }
    let here = Sandbox::new();
    here.write("banrye-out/report.json", stored("verify"))
        .run("report banrye-out nowhere")
        .gives(2, &[]);
    assert_eq!(here.read("banrye-out/report.json"), stored("verify"));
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
fn fuzz_runs_merge_whether_or_not_they_stored_their_numbers() {
    let here = Sandbox::new();
    let mut old: serde_json::Value = serde_json::from_str(&stored("gate")).unwrap();
    for (field, value) in
        [("command", json!("fuzz")), ("verdict", json!("pass")), ("speed", json!([]))]
    {
        old[field] = value;
    }
    old["steps"] = json!([{ "name": "pinball", "status": "passed", "detail": "1,200 runs, 40 a second, 7 inputs in the corpus" }]);
    let mut new = old.clone();
    let at = |commit: &str| json!([{ "command": "banrye fuzz", "date": commit, "revision": { "commit": commit, "dirty": false }, "cpu": "", "threads": 2, "back_ends": [] }]);
    new["runs"] = at("abc");
    new["searches"] = json!([{ "name": "pinball", "seconds": 30.0, "runs": 34, "edges": 5, "features": 6, "corpus": 7, "quiet_seconds": 1.0, "growth": [] }]);
    here.write("old/report.json", old.to_string()).write("new/report.json", new.to_string());
    here.run("report old new")
        .gives(0, &["no findings in 1,234 runs", "pinball in old", "pinball in new"]);
    here.run("report new new").gives(2, &["the same run"]);
    new["runs"] = at("def");
    here.write("newer/report.json", new.to_string())
        .run("report new newer")
        .gives(2, &["mixed commits", "--against"]);
    here.run("report newer --against new")
        .gives(0, &["commit abc", "commit def", "pinball: edges"]);
}

const MARKUP: &str = "<img src=x id=injected></pre><script>document.title='injected'</script>";

#[test]
#[ignore = "needs chromium"]
fn the_page_draws_a_full_table_and_shows_hostile_output_as_text() {
    let here = Sandbox::new();
    let mut report: serde_json::Value = serde_json::from_str(&stored("gate")).unwrap();
    report["findings"] =
        serde_json::from_str::<serde_json::Value>(&stored("check")).unwrap()["findings"].take();
    report["findings"][0]["input"] =
        here.run("gen pinball --shape pinball-typical --cases 1").stdout.into();
    report["findings"][0]["puzzle"] = "pinball".into();
    for field in ["actual", "summary", "reproduce", "kind"] {
        report["findings"][0][field] = MARKUP.into();
    }
    here.write("old/report.json", report.to_string()).run("report old").gives(1, &[]);

    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
        "--dump-dom",
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    // Chromium refuses to run as root with its sandbox on.
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium
        .arg(format!("--user-data-dir={}", here.path("profile").display()))
        .arg(here.path("banrye-out/report.html"));
    let page = String::from_utf8(chromium.output().unwrap().stdout).unwrap();

    assert!(
        page.split("<body>").nth(1).unwrap().trim_start().starts_with("<h1><span class=\"FAIL\">"),
        "{page:.2000}"
    );
    assert!(
        page.matches("<polygon class=\"block\"").count() > 1800 && page.contains("Speed chart")
    );
    assert!(
        page.contains("<tr class=\"FAIL\">")
            && page.contains(">100</text>")
            && page.contains("class=\"rule\"")
    );
    assert_eq!(page.matches("&lt;img src=x id=injected&gt;").count(), 3);
    assert!(!page.contains("<img") && !page.contains("<script"));
}
