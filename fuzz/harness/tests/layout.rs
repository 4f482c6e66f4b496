//! Rules about the workspace itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use banrye_harness::run::targets::TARGETS;
use banrye_harness::{Bricks, Pinball, Puzzle};

#[test]
fn the_core_the_reference_and_the_search_library_share_no_code() {
    for folder in ["../../core", "../../reference", "../search"] {
        let manifest = fs::read_to_string(format!("{folder}/Cargo.toml")).unwrap();
        let dependencies = manifest.split_once("[lints]").unwrap().1;
        assert!(!dependencies.contains("banrye") && !dependencies.contains("path"), "{folder}");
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
        TARGETS.iter().map(|target| target.name).chain(["planted"]).map(String::from).collect()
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

/// Each source file of a crate, by its module's path.
fn modules(folder: &str) -> BTreeMap<Vec<String>, String> {
    let module = |file: std::path::PathBuf| {
        let path = file.strip_prefix(folder).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
        let source = fs::read_to_string(&file).unwrap();
        let code = source.split("\nmod tests {").next().unwrap().to_owned();
        (parts.filter(|part| part != "mod" && part != "lib").collect(), code)
    };
    glob::glob(&format!("{folder}/**/*.rs")).unwrap().flatten().map(module).collect()
}

#[test]
fn only_the_runner_starts_programs_and_only_the_cli_prints() {
    let rules = [
        ("../cli/src", &["process::Command", "Command::new"][..]),
        ("src", &["process::Command", "Command::new", "println!", "print!", "dbg!", "stderr()"]),
        ("../search/src", &["process::", "println!", "print!", "dbg!", "static ", "set_hook"]),
        ("../runner/src", &["println!", "print!", "stderr()", "stdout()"]),
    ];
    for (folder, forbidden) in rules {
        assert!(modules(folder).len() > 10);
        for (module, code) in modules(folder) {
            let code = code.replace("'static ", "");
            assert!(!forbidden.iter().any(|word| code.contains(word)), "{folder}: {module:?}");
        }
    }
}

/// The files that a file's `use` lines lead to.
fn imports<'m>(module: &[String], all: &'m BTreeMap<Vec<String>, String>) -> Vec<&'m Vec<String>> {
    let mut paths = Vec::new();
    for import in all[module].split("use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (prefix, names) = import.split_once('{').unwrap_or((import, ""));
        for name in names.split(',') {
            let mut path = module.to_vec();
            for part in format!("{prefix}{}", name.trim_matches([' ', '\n', '}'])).split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(part.into()),
                }
            }
            paths.extend(all.keys().rfind(|file| path.starts_with(file)));
        }
    }
    paths
}

#[test]
fn no_two_files_of_the_runner_or_the_cli_import_each_other() {
    for all in ["../runner/src", "../cli/src"].map(modules) {
        let mut edges = 0;
        for module in all.keys() {
            for other in imports(module, &all).into_iter().filter(|other| *other != module) {
                assert!(!imports(other, &all).contains(&module), "{module:?} and {other:?}");
                edges += 1;
            }
        }
        assert!(edges > all.len());
    }
}

#[test]
fn each_folder_of_the_harness_uses_only_those_below_it() {
    const LAYERS: [&str; 7] =
        ["outcome", "puzzle", "shrink", "generate", "oracle", "puzzles", "run"];
    let layer = |name: &str| {
        let folder = match name {
            "Puzzle" | "Standing" => "puzzle",
            "Bricks" | "Pinball" | "with_puzzle" => "puzzles",
            folder => folder,
        };
        LAYERS.iter().position(|&layer| layer == folder).unwrap_or_else(|| panic!("crate::{name}"))
    };
    let mut arrows = 0;
    for (module, code) in modules("src").iter().filter(|(module, _)| !module.is_empty()) {
        let code: String = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
        assert!(!code.contains(&"super::".repeat(module.len())), "{module:?} leaves its folder");
        for path in code.split("crate::").skip(1) {
            let names = match path.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap().split(',').collect(),
                None => vec![path],
            };
            for name in names {
                let name = name.trim().split(|c: char| c != '_' && !c.is_alphanumeric()).next();
                assert!(layer(name.unwrap()) <= layer(&module[0]), "{module:?} uses {name:?}");
                arrows += 1;
            }
        }
    }
    assert!(arrows > 200);
}

#[test]
fn no_files_of_a_puzzle_import_each_other_in_a_circle() {
    let all = modules("src");
    let mut left: Vec<_> =
        all.keys().filter(|file| file.len() > 2 && file[0] == "puzzles").collect();
    assert!(left.len() > 30);
    let is_free = |file: &Vec<String>, left: &[&Vec<String>]| {
        imports(file, &all).iter().all(|&other| other == file || !left.contains(&other))
    };
    while let Some(free) = left.iter().position(|file| is_free(file, &left)) {
        left.remove(free);
    }
    assert!(left.is_empty(), "{left:?}");
}
