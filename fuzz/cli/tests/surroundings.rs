//! The gate builds what it should, whatever cargo and git are set to. A toy workspace stands in for
//! banrye, so that each build takes a moment. Its command fails, and says how it was built.

mod support;

use support::{Ran, Sandbox};

const MAIN: &str = r#"fn main() { eprintln!("flagged: {}, checked: {}, core {}, the {} harness, data {:?}", cfg!(flagged), cfg!(debug_assertions), solvers::VERSION, include_str!("../fuzz/side"), include_str!("../fuzz/data.txt")); std::process::exit(3) }"#;

fn toy() -> Sandbox {
    let here = Sandbox::new();
    here.write("Cargo.toml", "[package]\nname = 'banrye'\nedition = '2024'\n[lib]\nname = 'solvers'\npath = 'core/src/lib.rs'\n[[bin]]\nname = 'banrye'\npath = 'core/main.rs'")
        .write("core/main.rs", MAIN).write("core/src/lib.rs", "pub const VERSION: u8 = 1;")
        .write("fuzz/data.txt", "a\n").write("fuzz/side", "old").write("fuzz/fuzz_targets/a", "")
        .write(".gitignore", "/target\n/banrye-out\n/Cargo.lock");
    here.commit_all();
    // So the base's harness is built too.
    here.write("fuzz/side", "new");
    here
}

/// What the base's harness and the candidate's say.
fn binaries(here: &Sandbox, cache: &Sandbox, variables: &[(&str, &str)]) -> [String; 2] {
    let mut gate = here.command("gate");
    gate.env("XDG_CACHE_HOME", cache.path("")).envs(variables.iter().copied());
    // Files get their times from a coarser clock, so this one is taken from a file too.
    let changed = |file: &std::path::PathBuf| file.metadata().unwrap().modified().unwrap();
    let started = changed(&cache.write("started", "now").path("started"));
    Ran::from(gate.output().unwrap()).gives(3, &[]);
    let exhibits = here.report("banrye-out")["exhibits"].as_array().unwrap().clone();
    let log = |step: &str| {
        exhibits.iter().find(|exhibit| exhibit["title"] == format!("Log of {step}")).unwrap()["text"].as_str().unwrap().to_owned()
    };
    // The base's is the first that this run has built or used.
    let kept = banrye_report::files_under(&here.path("target/gate/stage/binaries")).unwrap();
    let base = kept.into_iter().filter(|file| changed(file) > started).min_by_key(changed).unwrap();
    let said = std::process::Command::new(base).output().unwrap().stderr;
    [String::from_utf8(said).unwrap(), log("regression cases and verify")]
}

#[test]
fn the_base_does_not_inherit_the_candidates_cargo_settings() {
    let (here, cache) = (toy(), Sandbox::new());
    here.write(".cargo/config.toml", "[build]\nrustflags = ['--cfg', 'flagged']");
    let [base, candidate] = binaries(&here, &cache, &[]);
    assert!(
        base.contains("flagged: false") && candidate.contains("flagged: true"),
        "{base} {candidate}"
    );
    assert!(here.read("banrye-out/report.md").contains("added    .cargo/config.toml"));
}

#[test]
fn no_stale_binary_is_used_when_the_settings_change() {
    let (here, cache) = (toy(), Sandbox::new());
    assert!(binaries(&here, &cache, &[])[0].contains("flagged: false, checked: false"));
    assert!(
        binaries(&here, &cache, &[("CARGO_BUILD_RUSTFLAGS", "--cfg flagged")])[0]
            .contains("flagged: true")
    );
    assert!(
        binaries(&here, &cache, &[("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true")])[0]
            .contains("checked: true")
    );
    here.edit("core/src/lib.rs", "1", "2");
    let [base, candidate] = binaries(&here, &cache, &[("CARGO_BUILD_TARGET", "host-tuple")]);
    assert!(base.contains("2, the old") && candidate.contains("2, the new"), "{base} {candidate}");
}

#[test]
fn line_ends_are_no_edit_and_a_workflow_is() {
    let (here, cache) = (toy(), Sandbox::new());
    here.git("config core.autocrlf true");
    here.write("Cargo.toml", here.read("Cargo.toml").replace('\n', "\r\n"))
        .write(".github/workflows/gate.yml", "");
    binaries(&here, &cache, &[]);
    assert!(
        here.read("banrye-out/report.md")
            .contains("```text\nadded    .github/workflows/gate.yml\nchanged  fuzz/side\n```")
    );
}

#[test]
fn a_repository_that_git_distrusts_is_explained_in_gits_words() {
    let here = toy();
    let mut gate = here.command("gate");
    gate.envs([
        ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"),
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ("GIT_CONFIG_NOSYSTEM", "1"),
        ("LC_ALL", "C"),
    ]);
    Ran::from(gate.output().unwrap()).gives(2, &["dubious ownership", "safe.directory"]);
}

#[test]
fn a_shared_build_folder_does_not_make_one_build_of_both_sides() {
    let (here, cache) = (toy(), Sandbox::new());
    let shared = cache.path("shared");
    let settings = [("CARGO_BUILD_BUILD_DIR", shared.to_str().unwrap())];
    binaries(&here, &cache, &settings);
    assert!(!shared.exists());
    here.edit("core/src/lib.rs", "1", "2");
    let [base, candidate] = binaries(&here, &cache, &settings);
    assert!(base.contains("2, the old") && candidate.contains("2, the new"), "{base} {candidate}");
}

#[test]
#[cfg(unix)]
fn a_binary_of_another_core_stops_the_gate_and_a_compiler_cache_does_not() {
    let (here, cache) = (toy(), Sandbox::new());
    // The first is as sccache. The second compiles the checkout's core, whichever it is given.
    let wrappers = "[ \"$CARGO_INCREMENTAL\" != 1 ] || exit 1\n[ ! \"$SWAP\" ] || cp \"$SWAP\" core/src/lib.rs\nexec \"$@\"";
    cache
        .write("wrapper", format!("#!/bin/sh\n{wrappers}"))
        .shell("cp wrapper runnable; chmod +x runnable");
    let (wrapper, core) = (cache.path("runnable"), here.path("core/src/lib.rs"));
    let wrapped = ("RUSTC_WRAPPER", wrapper.to_str().unwrap());
    assert!(binaries(&here, &cache, &[wrapped])[0].contains("core 1"));
    here.edit("core/src/lib.rs", "1", "2");
    let mut gate = here.command("gate");
    gate.env("XDG_CACHE_HOME", cache.path("")).envs([wrapped]).env("SWAP", core);
    Ran::from(gate.output().unwrap())
        .gives(3, &["could not run: building", "is not built from the core in"]);
}

#[test]
fn test_data_keeps_its_line_ends() {
    let (here, cache) = (toy(), Sandbox::new());
    here.write("fuzz/data.txt", "a\r\n");
    let [base, candidate] = binaries(&here, &cache, &[]);
    assert!(base.contains(r#""a\n""#) && candidate.contains(r#""a\r\n""#), "{base} {candidate}");
}

#[test]
fn a_missing_main_is_answered_with_the_branch_that_there_is() {
    let here = toy();
    here.git("branch --move master");
    here.run("gate").gives(2, &["no revision `main`; try `--base master`"]);
}

#[test]
fn in_a_git_hook_the_tests_leave_the_users_repository_alone() {
    let users = toy();
    let state = || ["for-each-ref", "status --porcelain"].map(|it| users.git(it));
    let before = state();
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    tests
        .arg("a_missing_main")
        .env("GIT_DIR", users.path(".git"))
        .env("GIT_INDEX_FILE", users.path(".git/index"));
    Ran::from(tests.output().unwrap()).gives(0, &["1 passed"]);
    assert_eq!(state(), before);
}

#[test]
fn no_workflow_saves_its_builds_for_each_commit() {
    let workflow = support::manual::project_file(".github/workflows/gate.yml");
    let keys: Vec<_> = workflow.lines().filter(|line| line.trim().starts_with("key:")).collect();
    assert!(keys.len() == 2 && keys.iter().all(|key| !key.contains("github.")), "{keys:?}");
}
