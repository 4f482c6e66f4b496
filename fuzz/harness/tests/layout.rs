//! Rules about the workspace itself.

use std::collections::BTreeSet;
use std::fs;

use banrye_harness::targets::TARGETS;
use banrye_harness::{Bricks, Pinball, Puzzle};

#[test]
fn the_core_and_the_reference_share_no_code() {
    for folder in ["../../core", "../../reference"] {
        let manifest = fs::read_to_string(format!("{folder}/Cargo.toml")).unwrap();
        let dependencies = manifest.split_once("[lints]").unwrap().1;
        assert!(!dependencies.contains("banrye") && !dependencies.contains("path"), "{folder}");
    }
}

#[test]
fn the_table_of_fuzz_targets_is_complete() {
    let stem = |entry: std::io::Result<fs::DirEntry>| {
        entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()
    };
    let files: BTreeSet<String> = fs::read_dir("../fuzz_targets").unwrap().map(stem).collect();
    assert_eq!(
        files,
        TARGETS.iter().map(|target| target.name).chain(["planted"]).map(String::from).collect()
    );
}

#[test]
fn the_registries_are_complete() {
    let mut bricks = vec!["spec", "blog-recursive", "blog-dfs", "blog-bfs", "core-portable"];
    #[cfg(target_arch = "x86_64")]
    bricks.extend(
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"))
            .then_some("core-avx2"),
    );
    assert_eq!(Bricks::engines().iter().map(|engine| engine.name).collect::<Vec<_>>(), bricks);
    assert_eq!(
        Pinball::engines().iter().map(|engine| engine.name).collect::<Vec<_>>(),
        ["spec", "blog-loop", "core-portable"]
    );
}
