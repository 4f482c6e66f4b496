//! `gate` and installing, in throw-away clones. These take minutes each and time things,
//! so run them alone: `cargo test --release --test clones -- --ignored --test-threads 1`.

mod support;

use std::process::Command;

use support::{Ran, Sandbox};

const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

fn gate(clone: &Sandbox, options: &str) -> Ran {
    let state = || {
        [
            clone.git("status --porcelain"),
            clone.git("diff"),
            clone.git("ls-files --stage"),
            clone.git("for-each-ref"),
        ]
    };
    let before = state();
    let ran = clone.run(&format!("gate --base main --cache '{CACHE}/gate' {options}"));
    assert_eq!(state(), before, "the gate must leave the checkout alone");
    println!("{}", ran.stdout.lines().take(2).collect::<Vec<_>>().join("; "));
    ran
}

/// Takes a strike in the tenth column to commute with every later one.
fn prune_unsoundly(clone: &Sandbox) {
    clone.edit(
        "core/src/bricks/search.rs",
        "self.repeats.without(affected)",
        "self.repeats.without(Columns(affected.0 & !(1 << 9)))",
    );
}

#[test]
#[ignore = "slow"]
fn a_comment_passes_every_time() {
    let clone = Sandbox::clone_of_checkout();
    clone.edit(
        "core/src/bricks/search.rs",
        "//! The search over shots.",
        "//! The search\n//! over shots.",
    );
    for _ in 0..10 {
        gate(&clone, "").gives(0, &["this change may merge"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_rarely_wrong_pruning_rule_fails_even_with_the_oracles_gutted() {
    let clone = Sandbox::clone_of_checkout();
    prune_unsoundly(&clone);
    gate(&clone, "").gives(1, &["do not merge", "Finding bricks-"]);
    assert!(clone.findings().iter().all(|finding| finding["minimal"] == true));

    clone.edit(
        "fuzz/harness/src/oracle/panel.rs",
        "if !trial.complaints.is_empty() {",
        "if false {",
    );
    gate(&clone, "").gives(
        1,
        &[
            "failed: the base's harness",
            "Finding bricks-",
            "changed  fuzz/harness/src/oracle/panel.rs",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn a_slowdown_of_a_fifth_fails() {
    let clone = Sandbox::clone_of_checkout();
    let solve_again = "if board.cells().iter().map(|&cell| cell as u32).sum::<u32>() % 4 == 0 { std::hint::black_box(solve_once(kernel, std::hint::black_box(board))); }";
    let header = "pub fn solve(kernel: impl Kernel, board: &Board) -> Solution {";
    let slower = format!(
        "{header} {solve_again} solve_once(kernel, board) }}\n#[inline(always)]\n{}",
        header.replace("pub fn solve", "fn solve_once")
    );
    clone.edit("core/src/bricks/search.rs", header, &slower);
    println!("{}", gate(&clone, "").gives(1, &["failed: speed", "SLOWER"]).stdout);
}

#[test]
#[ignore = "slow"]
fn a_changed_drawing_shows_its_diff() {
    let clone = Sandbox::clone_of_checkout();
    clone.edit("fuzz/cli/src/render/draw/text.rs", "\" . \"", "\" _ \"");
    let phrases = [
        "failed: snapshots",
        "2 snapshots changed",
        "cargo insta review",
        "-  1 |[3] . [2] .  .",
        "+  1 |[3] _ [2] _  _",
    ];
    gate(&clone, "--fuzz-time 4s").gives(1, &phrases);
}

#[test]
#[ignore = "slow"]
fn a_core_that_the_base_cannot_check_needs_consent() {
    let clone = Sandbox::clone_of_checkout();
    clone.edit("core/src/bricks/solver.rs", "fn shoot(", "fn fire(").edit(
        "fuzz/harness/src/puzzles/bricks/engines.rs",
        "self.0.shoot(board",
        "self.0.fire(board",
    );
    gate(&clone, "--fuzz-time 4s")
        .gives(3, &["could not run: the base's harness", "--accept-api-change"]);
    gate(&clone, "--fuzz-time 4s --accept-api-change").gives(0, &["skipped: the base's harness"]);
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
