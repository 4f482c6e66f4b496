//! Stored reports, and the forms that they are shown in.

mod support;

use serde_json::json;
use support::{Sandbox, stored};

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
    std::fs::rename(here.path("banrye-out"), here.path("both")).unwrap();
    here.run("report both old").gives(2, &["both and old hold the same run"]);
    here.run("report new both").gives(2, &["new and both hold the same run"]);
    old["steps"][0]["detail"] = "1,000 runs".into();
    here.write("other/report.json", old.to_string())
        .run("report both other")
        .gives(0, &["no findings in 2,234 runs"]);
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

    let mut chromium = std::process::Command::new("chromium");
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
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium
        .arg(format!("--user-data-dir={}", here.path("profile").display()))
        .arg(here.path("banrye-out/report.html"));
    let shown = chromium.output().unwrap();
    assert!(shown.status.success(), "{}", String::from_utf8_lossy(&shown.stderr));
    let page = String::from_utf8(shown.stdout).unwrap();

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
