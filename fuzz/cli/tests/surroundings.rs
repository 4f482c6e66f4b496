//! The gate builds what it should, whatever cargo and git are set to. A toy workspace stands in for
//! banrye, so that each build takes a moment. Its command fails, and says how it was built.

mod support;

use support::{Ran, Sandbox};

const MAIN: &str = r#"fn main() { eprintln!("flagged: {}, checked: {}, version 1", cfg!(flagged), cfg!(debug_assertions)); std::process::exit(3) }"#;

fn toy() -> Sandbox {
    let here = Sandbox::new();
    here.write("Cargo.toml", "[package]\nname = 'banrye'\nedition = '2024'\n[[bin]]\nname = 'banrye'\npath = 'core/main.rs'")
        .write("core/main.rs", MAIN)
        .write("fuzz/fuzz_targets/a", "")
        .write(".gitignore", "/target\n/banrye-out\n/Cargo.lock");
    here.commit_all();
    here
}

/// What the base's binary and the candidate's say.
fn binaries(here: &Sandbox, cache: &Sandbox, variables: &[(&str, &str)]) -> [String; 2] {
    let mut gate = here.command("gate");
    gate.env("XDG_CACHE_HOME", cache.path("")).envs(variables.iter().copied());
    Ran::from(gate.output().unwrap()).gives(3, &[]);
    let exhibits = here.report("banrye-out")["exhibits"].as_array().unwrap().clone();
    let log = |step: &str| {
        exhibits.iter().find(|exhibit| exhibit["title"] == format!("Log of {step}")).unwrap()["text"].as_str().unwrap().to_owned()
    };
    [log("base against candidate"), log("regression cases and verify")]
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
    here.edit("core/main.rs", "version 1", "version 2");
    let [base, candidate] = binaries(&here, &cache, &[("CARGO_BUILD_TARGET", "host-tuple")]);
    assert!(base.contains("version 1") && candidate.contains("version 2"), "{base} {candidate}");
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
            .contains("```text\nadded    .github/workflows/gate.yml\n```")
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
