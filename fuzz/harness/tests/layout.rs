//! Rules about the workspace itself.

use std::collections::BTreeSet;
use std::fs;

use banrye_harness::Puzzle;
use banrye_puzzles::{Bricks, Pinball, Target};

#[test]
fn the_core_the_reference_and_the_search_library_share_no_code() {
    for folder in ["../../core", "../../reference", "../search", "../runtime"] {
        let manifest = fs::read_to_string(format!("{folder}/Cargo.toml")).unwrap();
        // The runtime knows no puzzle either.
        let dependencies = manifest.split_once("[lints]").unwrap().1.replace("banrye-runtime", "");
        assert!(!dependencies.contains("banrye") && !dependencies.contains("path"), "{folder}");
    }
}

#[test]
fn the_steered_search_knows_no_puzzle() {
    for folder in ["steer", "marking", "process", "report"] {
        let manifest = fs::read_to_string(format!("../{folder}/Cargo.toml")).unwrap();
        for puzzled in ["core", "reference", "probe", "harness", "puzzles", "subjects"] {
            assert!(!manifest.contains(&format!("banrye-{puzzled}")), "{folder}");
        }
    }
}

#[test]
fn cargo_run_knows_which_program_to_start() {
    let refusal = std::process::Command::new(env!("CARGO"))
        .args(["run", "--offline", "--target", "no-such-target"])
        .current_dir("../..")
        .output();
    // Cargo chooses the program before it looks at the target, and so nothing is built.
    let message = String::from_utf8(refusal.unwrap().stderr).unwrap();
    assert!(message.contains("no-such-target"), "{message}");
}

#[test]
fn the_table_of_fuzz_targets_is_complete() {
    let stem = |entry: std::io::Result<fs::DirEntry>| {
        entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()
    };
    let files: BTreeSet<String> = fs::read_dir("../fuzz_targets").unwrap().map(stem).collect();
    assert_eq!(
        files,
        Target::all().map(|(name, _)| name).chain(["planted"]).map(String::from).collect()
    );
}

#[test]
fn the_solver_that_users_run_is_the_last_engine() {
    fn names<P: Puzzle>() -> Vec<&'static str> {
        P::engines().iter().map(|engine| engine.name).collect()
    }
    assert_eq!(names::<Bricks>()[..4], ["spec", "blog-recursive", "blog-dfs", "blog-bfs"]);
    assert_eq!(names::<Pinball>()[..2], ["spec", "blog-loop"]);
    assert_eq!(names::<Bricks>().pop(), Some(banrye_probe::back_ends::DEFAULT));
    let table = fs::read_to_string("../probe/src/back_ends.rs").unwrap();
    for puzzle in ["bricks", "pinball"] {
        let last = table.rsplit_once(&format!("{puzzle}::Solver::")).unwrap().1;
        assert!(last.starts_with("new()"), "{puzzle}");
    }
}
