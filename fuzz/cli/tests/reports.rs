//! What is written to `--out`.

mod support;

use std::process::{Command, Stdio};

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
    assert_eq!(page.matches("&lt;img src=x id=injected&gt;").count(), 3);
    assert!(!page.contains("<img") && !page.contains("<script"));
}
