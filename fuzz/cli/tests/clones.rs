//! `gate` and installing, in throw-away clones. These take minutes each and time things,
//! so run them alone: `cargo test --release --test clones -- --ignored --test-threads 1`.

mod support;

use std::process::Command;

use support::manual::assert_page_shows;
use support::{Ran, Sandbox};

const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

fn gate(clone: &Sandbox, options: &str) -> Ran {
    gate_with(clone, options, &[])
}

fn gate_with(clone: &Sandbox, options: &str, variables: &[(&str, &str)]) -> Ran {
    let state = || {
        ["status --porcelain", "diff", "ls-files --stage", "for-each-ref"]
            .map(|line| clone.git(line))
    };
    let before = state();
    let mut gate = clone.command(&format!("gate --base main --cache '{CACHE}/gate' {options}"));
    let ran = Ran::from(gate.envs(variables.iter().copied()).output().unwrap());
    assert_eq!(state(), before, "the gate must leave the checkout alone");
    println!("{}", ran.stdout);
    ran
}

fn patched(name: &str) -> Sandbox {
    let clone = Sandbox::clone_of_checkout();
    clone.git(&format!("apply fuzz/faults/{name}.patch"));
    clone
}

const SEARCH: &str = "core/src/bricks/search.rs";

#[test]
#[ignore = "slow"]
fn a_comment_passes_every_time_whatever_git_does_to_line_ends() {
    let clone = Sandbox::clone_of_checkout();
    clone.git("config core.autocrlf true");
    clone.write("Cargo.toml", clone.read("Cargo.toml").replace('\n', "\r\n"));
    clone.edit(SEARCH, "//! The search over shots.", "//! The search\n//! over shots.");
    for _ in 0..5 {
        assert!(
            !gate(&clone, "").gives(0, &["this change may merge"]).stdout.contains("to review")
        );
    }
}

#[test]
#[ignore = "slow"]
fn each_known_wrong_patch_fails_with_a_shrunk_board() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../faults/known")).unwrap();
    let names: Vec<String> = folder
        .filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".patch")?.into()))
        .collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let clone = patched(&format!("known/{name}"));
        let ran = gate(&clone, "").gives(1, &["do not merge", "wrong-answer"]);
        if name == "bricks-twin-strikes-corner" {
            assert_page_shows("README.md", "gate", &ran.stdout);
        }
        assert_eq!(clone.findings()[0]["minimal"], true, "{name}");
    }
}

#[test]
#[ignore = "slow; needs LLVM's tools"]
fn a_sound_patch_passes_as_faster_and_an_unreachable_line_shows() {
    let clone = Sandbox::clone_of_checkout();
    clone.git("apply --reverse docs/examples/twin-strikes.patch");
    clone.commit_all();
    clone.git("apply docs/examples/twin-strikes.patch");
    gate(&clone, "").gives(
        0,
        &[
            "may merge\n",
            "faster on",
            "bricks-hard (portable)",
            "all run by",
            "runs of bricks_answers",
        ],
    );
    clone.edit(
        SEARCH,
        "search.best.solution(shots)",
        "if shots > 4 {\nsearch.aim(0, 0);\n}\nsearch.best.solution(shots)",
    );
    gate(&clone, "").gives(0, &["may merge; 1 changed line never ran", "NEVER"]);
}

#[test]
#[ignore = "slow"]
fn the_bases_harness_and_its_binary_each_catch_a_change_that_guts_its_own_checks() {
    let clone = patched("known/bricks-twin-strikes-corner");
    clone.edit("fuzz/harness/src/outcome/journal.rs", "self.keep(Saved", "drop(Saved");
    clone.edit(".ci/run", "cargo test\n", "").edit(
        "core/src/bricks/avx2.rs",
        "#[test]",
        "#[test] #[ignore]",
    );
    gate(&clone, "").gives(
        1,
        &[
            "failed: the base's harness",
            "Finding bricks-",
            "changed  .ci/run",
            "tests in core/src/bricks/avx2.rs",
        ],
    );

    clone.edit("core/src/bricks/solver.rs", "fn shoot(", "fn fire(").edit(
        "fuzz/harness/src/puzzles/bricks/engines.rs",
        "self.0.shoot(board",
        "self.0.fire(board",
    );
    gate(&clone, "").gives(1, &["COULD NOT RUN", "--accept-api-change"]);
    gate(&clone, "--accept-api-change")
        .gives(1, &["failed: base against candidate", "Finding bricks-wrong-answer"]);
    assert_eq!(clone.findings()[0]["minimal"], true);
}

#[test]
#[ignore = "slow"]
fn correcting_the_base_is_no_failure() {
    let clone = patched("known/bricks-twin-strikes-corner");
    clone.commit_all();
    clone.git("apply --reverse fuzz/faults/known/bricks-twin-strikes-corner.patch");
    gate(&clone, "--threshold 200 --fuzz-time 2s").gives(0, &["it corrects the base on"]);
}

#[test]
#[ignore = "slow"]
fn a_slowdown_of_eight_percent_fails() {
    let clone = Sandbox::clone_of_checkout();
    // One board in eight is solved twice, and the second time is the quicker.
    let line = "dispatch!(self.backend, kernel => search::solve(kernel, board))";
    let twice = format!(
        "let times = 1 + usize::from(board.cells().iter().map(|&cell| cell as u32).sum::<u32>() % 8 == 0);\n(0..times).map(|_| {{ let board = std::hint::black_box(board); std::hint::black_box({line}) }}).last().unwrap()"
    );
    clone.edit("core/src/bricks/solver.rs", line, &twice);
    gate(&clone, "--fuzz-time 2s").gives(1, &["failed: speed", "SLOWER"]);
}

#[test]
#[ignore = "slow"]
fn another_tie_break_is_summed_up_and_no_variable_hides_it() {
    let clone = Sandbox::clone_of_checkout();
    clone.git("apply docs/examples/last-of-equals.patch");
    let hiding = [
        ("INSTA_UPDATE", "always"),
        ("INSTA_GLOB_FILTER", "none"),
        ("INSTA_SNAPSHOT_UPDATE", "always"),
    ];
    gate_with(&clone, "--fuzz-time 2s --threshold 200", &hiding).gives(
        1,
        &[
            "failed: snapshots",
            "answers unchanged; ",
            "best plays differ, all as good",
            "cargo insta review",
        ],
    );
    assert!(clone.read("banrye-out/report.html").contains("<mark>"));
}

#[test]
#[ignore = "slow"]
fn snapshots_that_no_test_compares_do_not_pass() {
    let clone = Sandbox::clone_of_checkout();
    clone.edit("snapshots/tests/snapshots.rs", "#[test]", "#[test] #[ignore]");
    gate(&clone, "--fuzz-time 2s --threshold 200")
        .gives(3, &["could not run: snapshots", "0 tests passed"]);
}

#[test]
#[ignore = "slow"]
fn it_installs_from_git_without_a_cpp_compiler_and_runs_anywhere() {
    let (clone, elsewhere) = (Sandbox::clone_of_checkout(), Sandbox::new());
    let mut install = Command::new("cargo");
    install
        .args(["install", "--locked", "banrye", "--git"])
        .arg(format!("file://{}", clone.path("").display()));
    install
        .arg("--root")
        .arg(elsewhere.path(""))
        .env("CXX", "/bin/false")
        .env("CARGO_TARGET_DIR", elsewhere.path("target"));
    assert!(install.status().unwrap().success());
    drop(clone);
    let mut verify = Command::new(elsewhere.path("bin/banrye"));
    Ran::from(
        verify.args(["verify", "--cases", "100"]).current_dir(elsewhere.path("")).output().unwrap(),
    )
    .gives(0, &["breakWall2:74"]);
}
