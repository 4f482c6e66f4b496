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
        Ran::from(child.wait_with_output().unwrap())
            .gives(0, &["PASS: cut short; no findings", "was interrupted after"]);
    }
    here.write(
        "2/report.json",
        here.read("2/report.json").replace("\"interrupted\": true", "\"interrupted\": false"),
    );
    here.run("report 1 2").gives(3, &["INCONCLUSIVE: cut short in 1; no findings"]);
}

#[test]
fn a_hang_up_does_not_stop_a_campaign_under_nohup() {
    let here = Sandbox::new();
    let (child, mut progress) = campaign(&here, "nohup", "");
    assert!(progress.next().is_some());
    signal("HUP", child.id());
    assert!(progress.any(|line| line.contains("features, corpus")));
    signal("TERM", child.id());
    Ran::from(child.wait_with_output().unwrap()).gives(3, &["INCONCLUSIVE", "cut short"]);
}
