//! `gate` and installing, in throw-away clones. These take minutes each and time things,
//! so run them alone: `cargo test --release --test clones -- --ignored --test-threads 1`.

mod support;

use std::process::Command;

use support::clone::BUILDS;
use support::manual::assert_page_shows;
use support::{Ran, Sandbox};

/// A clone with a patch from `fuzz/faults/`, on the core that its set is for.
fn patched(name: &str) -> Sandbox {
    let clone = Sandbox::clone_with_core_of(name.split_once('/').unwrap().0);
    clone.git(&format!("apply fuzz/faults/{name}.patch"));
    clone
}

/// A clone with one of the manual's patches, on today's core.
fn with_example(name: &str) -> Sandbox {
    let clone = Sandbox::clone_of_checkout();
    clone.git(&format!("apply {name}.patch"));
    clone
}

/// Room for any noise.
const HASTY: &str = "--threshold 200";
const CORNER: &str = "docs/examples/top-right-corner";
const SEARCH: &str = "core/src/bricks/search.rs";

/// `.ci/run` runs this one. Compiling is most of its time, so it optimizes only what solves cases,
/// and does without cargo-fuzz.
#[test]
#[ignore = "slow"]
fn one_refusal_and_one_pass_in_a_folder_of_a_larger_repository() {
    let clone = Sandbox::repository_around("tools/banrye/");
    let project = clone.inside("tools/banrye");
    let settings = "alias.fuzz = 'absent'
        profile.release.opt-level = 0
        [profile.release.package]
        banrye-core.opt-level = 3
        banrye-reference.opt-level = 3
        banrye-harness.opt-level = 1
        banrye-puzzles.opt-level = 1";
    project.write(".cargo/config.toml", settings);
    clone.commit_all();
    let options = format!("{HASTY} --time 100ms");
    project.plant("bricks", "assert!(case.cells().last() != Some(&7));");
    project.gate(&options).gives(1, &["do not merge", "Finding bricks-panic"]);
    project.git("restore core");
    project.write("core/src/bricks/notes.txt", "");
    clone.write("elsewhere.txt", "");
    let ran = project.gate(&options).gives(0, &["this change may merge", "cannot reach pinball"]);
    assert!(!ran.stdout.contains("elsewhere.txt"));
}

#[test]
#[ignore = "slow"]
fn a_comment_passes_every_time_whatever_git_does_to_line_ends() {
    let clone = Sandbox::clone_of_checkout();
    clone.git("config core.autocrlf true");
    clone.write("Cargo.toml", clone.read("Cargo.toml").replace('\n', "\r\n"));
    clone.write("core/src/lib.rs", clone.read("core/src/lib.rs") + "// A comment.\n");
    for _ in 0..5 {
        assert!(!clone.gate("").gives(0, &["this change may merge"]).stdout.contains("to review"));
    }
}

#[test]
#[ignore = "slow"]
fn the_readmes_refusal_is_true() {
    let ran = with_example(CORNER).gate("").gives(1, &["do not merge"]);
    assert_page_shows("README.md", "gate", &ran.stdout);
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
        clone.gate("").gives(1, &["do not merge", "wrong-answer"]);
        assert_eq!(clone.findings()[0]["minimal"], true, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn the_steered_search_refuses_what_verify_misses() {
    let clone = patched("blind-4/pinball-five-hops");
    clone.gate(HASTY).gives(1, &["failed: steered search", "Finding pinball-wrong-answer"]);
    let line = clone.findings()[0]["reproduce"].as_str().unwrap().to_owned();
    clone.shell(&line).gives(1, &[]);
    clone.git("restore core");
    clone.shell(&line).gives(0, &[]);
}

#[test]
#[ignore = "slow"]
fn changes_with_right_answers_are_refused_by_the_step_for_their_kind() {
    for (name, phrase) in [
        ("pinball-overread", "; unsafe code to review at core/src/pinball/"),
        ("pinball-narrow-score", "failed: steered search"),
        ("pinball-recursive-rewind", "stack overflow"),
        ("bricks-wild-read", "Finding bricks-"),
        ("pinball-straight-cliff", "failed: worst cases"),
    ] {
        patched(&format!("known-changes/{name}")).gate(HASTY).gives(1, &[phrase]);
    }
    for (name, phrase) in [
        ("blind-unsafe/bricks-wave-queue", "Finding bricks-"),
        ("blind-unsafe/text-carriage-return-peek", "failed: checked build"),
        ("blind-unsafe/text-recursive-blank-lines", "stack overflow"),
        ("blind-unsafe/pinball-reserved-runs", "Finding pinball-"),
        ("blind-slow/bricks-floating-memo", "failed: memory"),
        ("blind-slow/pinball-small-table-memo", "failed: memory"),
    ] {
        patched(name).gate(HASTY).gives(1, &[phrase]);
    }
    patched("sound/pinball-kept-owners").gate(HASTY).gives(0, &["may merge"]);
}

#[test]
#[ignore = "slow"]
fn each_kind_of_finding_has_a_line_that_fails_until_the_core_is_mended() {
    let clone = Sandbox::clone_of_checkout();
    let unsafely = |code: &str| format!("#[allow(unsafe_code)] unsafe {{ keep({code}); }}");
    let recursion = "fn down(n: u64) -> u64 { keep(down(keep(n))) + 1 } keep(down(1));";
    let deeds = [
        ("panic", "panic!()".into()),
        ("panic", "keep(keep(255_u8) + 1);".into()),
        ("undefined-behaviour", unsafely("*case.cells().as_ptr().add(case.cells().len())")),
        ("crash", unsafely("keep(8 as *const u64).read_volatile()")),
        ("crash", "std::process::abort()".into()),
        ("crash", recursion.into()),
        ("crash", "loop { std::mem::forget(keep(Vec::<u8>::with_capacity(1 << 28))) }".into()),
        ("hang", "loop { std::thread::park() }".into()),
        ("slowdown", "if case.shots() == 1 { (0..2_000_000).for_each(|n| _ = keep(n)) }".into()),
        ("memory-growth", "std::mem::forget(keep(Vec::<u8>::with_capacity(1 << 12)));".into()),
    ];
    for (kind, deed) in deeds {
        let is_rare = "case.width() > 2 && case.cells().last() == Some(&7)";
        clone.plant(
            "bricks",
            &format!("use std::hint::black_box as keep; if {is_rare} {{ {deed} }}"),
        );
        clone.gate(HASTY).gives(1, &["do not merge"]);
        assert_eq!(clone.kinds(), [kind], "{deed}");
        let line = clone.findings()[0]["reproduce"].as_str().unwrap().to_owned();
        clone.shell(&line).gives(1, &[]);
        clone.git("restore core");
        clone.shell(&line).gives(0, &[]);
    }
}

#[test]
#[ignore = "slow"]
fn a_counter_that_wraps_after_65536_cases_is_a_finding() {
    let clone = Sandbox::clone_with_core_of("known");
    let solver = "core/src/pinball/solver.rs";
    clone.edit(solver, "tracks: Tracks,", "tracks: Tracks, age: u16,").edit(
        solver,
        "self.tracks.reset(table);",
        "self.age = self.age.wrapping_add(1); if self.age == 0 { return best; } self.tracks.reset(table);",
    );
    clone.gate(HASTY).gives(1, &["failed: regression cases and verify"]);
    let line = clone.findings()[0]["reproduce"].as_str().unwrap().to_owned();
    clone.shell(&line).gives(1, &[]);
    clone.git("restore core");
    clone.shell(&line).gives(0, &[]);
}

#[test]
#[ignore = "slow"]
fn a_sound_patch_passes_as_faster_and_an_unreachable_line_is_no_pass() {
    let clone = Sandbox::clone_of_checkout();
    clone.git("apply --reverse docs/examples/twin-strikes.patch");
    clone.commit_all();
    clone.git("apply docs/examples/twin-strikes.patch");
    // It changes the order of the search, so on some boards the best play comes later.
    clone.gate("--accept-slowdown --fuzz-time 2s").gives(
        0,
        &[
            "may merge",
            "faster on",
            "bricks-hard (portable)",
            "of code ran",
            "runs of bricks_answers",
        ],
    );
    clone.edit(
        SEARCH,
        "search.best.solution(shots)",
        "if shots > 4 {\nsearch.aim(0, 0);\n}\nsearch.best.solution(shots)",
    );
    let remark = "`shots > 4` was never true; the nearest was 4 against 4";
    clone.gate("--accept-slowdown").gives(3, &["1 changed line never ran", "NEVER", remark]);
    clone
        .gate("--accept-slowdown --accept-unreached")
        .gives(0, &["may merge", "never ran, which was accepted"]);
}

#[test]
#[ignore = "slow"]
fn the_bases_harness_and_the_search_each_catch_a_change_that_guts_its_own_checks() {
    let clone = with_example(CORNER);
    clone.edit("fuzz/report/src/journal.rs", "self.keep(Saved", "drop(Saved");
    clone.edit(".ci/run", "cargo test\n", "").edit(
        "core/src/bricks/avx2.rs",
        "#[test]",
        "#[test] #[ignore]",
    );
    clone.gate("").gives(
        1,
        &[
            "failed: the base's harness",
            "Finding bricks-",
            "changed  .ci/run",
            "tests in core/src/bricks/avx2.rs",
        ],
    );

    clone.edit("core/src/bricks/solver.rs", "fn shoot(", "fn fire(").edit(
        "fuzz/puzzles/src/bricks/engines.rs",
        "self.0.shoot(board",
        "self.0.fire(board",
    );
    clone.gate("").gives(1, &["COULD NOT RUN", "--accept-api-change"]);
    clone
        .gate("--accept-api-change")
        .gives(1, &["failed: steered search", "Finding bricks-wrong-answer"]);
    assert_eq!(clone.findings()[0]["minimal"], true);
}

#[test]
#[ignore = "slow"]
fn correcting_the_base_is_no_failure() {
    let clone = with_example(CORNER);
    clone.commit_all();
    clone.git(&format!("apply --reverse {CORNER}.patch"));
    clone.gate(HASTY).gives(0, &["it corrects the base on"]);
}

#[test]
#[ignore = "slow"]
fn a_slowdown_of_eight_percent_fails() {
    let clone = Sandbox::clone_with_core_of("known");
    // One board in four is solved twice, and the second time is the quicker.
    let line = "dispatch!(self.backend, kernel => search::solve(kernel, board))";
    let twice = format!(
        "let times = 1 + usize::from(board.cells().iter().map(|&cell| cell as u32).sum::<u32>() % 4 == 0);\n(0..times).map(|_| {{ let board = std::hint::black_box(board); std::hint::black_box({line}) }}).last().unwrap()"
    );
    clone.edit("core/src/bricks/solver.rs", line, &twice);
    clone.gate("").gives(1, &["failed: speed", "SLOWER"]);
}

#[test]
#[ignore = "slow"]
fn another_tie_break_is_summed_up_and_no_variable_hides_it() {
    let clone = with_example("docs/examples/last-of-equals");
    let hiding = [
        ("INSTA_UPDATE", "always"),
        ("INSTA_GLOB_FILTER", "none"),
        ("INSTA_SNAPSHOT_UPDATE", "always"),
    ];
    clone.gate_with(HASTY, |gate| gate.envs(hiding)).gives(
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
    clone.gate(HASTY).gives(3, &["could not run: snapshots", "0 tests passed"]);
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

#[test]
#[ignore = "slow"]
fn a_new_default_back_end_that_no_table_names_is_checked() {
    let fault = "back-ends/bricks-new-back-end";
    let clone = patched(fault);
    clone.gate(HASTY).gives(1, &["do not merge", "Finding bricks-wrong-answer"]);
    assert_eq!(clone.findings()[0]["minimal"], true);
    clone
        .shell(&format!("cargo run --release -- replay bricks fuzz/faults/{fault}.txt"))
        .gives(1, &["core: answers 5, but spec says 6"]);
}

#[test]
#[ignore = "slow"]
fn counted_work_leads_to_the_same_slowest_case_on_every_run() {
    let clone = Sandbox::clone_of_checkout();
    let [first, second] = ["first", "second"].map(|out| {
        let mut slowest = clone.command(&format!("slowest pinball --out {out}"));
        Ran::from(slowest.env("CARGO_TARGET_DIR", BUILDS).output().unwrap()).gives(0, &["edges"]);
        clone.read(format!("{out}/slowest-pinball-core-portable.txt"))
    });
    assert_eq!(first, second);
}
