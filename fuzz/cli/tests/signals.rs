//! What signals do to a campaign.
#![cfg(unix)]

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use support::{CTRL_C_WORKS, Ran, Sandbox, signal};

/// A long campaign under a wrapper that sets what its signals do, and the lines of its progress.
fn campaign(
    here: &Sandbox,
    wrapper: &str,
    options: &str,
) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut command = here.wrapped(wrapper, &format!("verify --time 3m {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    (child, lines.filter(|line| line.contains("cases")))
}

#[test]
fn ctrl_c_ends_a_campaign_with_a_report_that_says_so_and_cannot_make_a_merge_pass() {
    let here = Sandbox::new();
    for shard in [1, 2] {
        let (child, mut progress) =
            campaign(&here, CTRL_C_WORKS, &format!("--shard {shard}/2 --out {shard}"));
        assert!(progress.next().is_some());
        signal("INT", child.id());
        Ran::from(child.wait_with_output().unwrap()).gives(
            3,
            &[
                "INCONCLUSIVE: cut short; no findings",
                "less than a default run",
                "was interrupted after",
            ],
        );
    }
    here.write(
        "2/report.json",
        here.read("2/report.json").replace("\"interrupted\": true", "\"interrupted\": false"),
    );
    here.run("report 1 2").gives(3, &["INCONCLUSIVE: cut short in 1; no findings"]);
}

#[test]
#[ignore = "waits for the clock; .ci/run runs it"]
fn a_hang_up_does_not_stop_a_campaign_under_nohup() {
    let here = Sandbox::new();
    let (child, mut progress) = campaign(&here, "nohup", "");
    assert!(progress.next().is_some());
    signal("HUP", child.id());
    assert!(progress.any(|line| line.contains("features, corpus")));
    signal("TERM", child.id());
    Ran::from(child.wait_with_output().unwrap()).gives(3, &["INCONCLUSIVE", "cut short"]);
}

#[test]
fn a_stored_pass_that_was_cut_short_needs_a_default_runs_cases() {
    let mut report: serde_json::Value = serde_json::from_str(&support::stored("verify")).unwrap();
    (report["verdict"], report["interrupted"]) = ("pass".into(), true.into());
    report["findings"].as_array_mut().unwrap().clear();
    for (cases, code) in [(10, 3), (1_000_000, 0)] {
        for tally in report["puzzles"].as_object_mut().unwrap().values_mut() {
            tally["suites"]["shapes"] = cases.into();
        }
        Sandbox::new().write("v/report.json", report.to_string()).run("report v").gives(code, &[]);
    }
}

#[test]
fn ctrl_c_ends_slowest_with_the_slowest_case_so_far() {
    let here = Sandbox::new();
    let mut command = here.wrapped(CTRL_C_WORKS, "slowest pinball --time 10m");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().is_some());
    signal("INT", child.id());
    Ran::from(child).gives(0, &["in a search that was cut short", "Best play:"]);
    here.run("solve pinball banrye-out/slowest-pinball-core-portable.txt").gives(0, &["#1 "]);
}
