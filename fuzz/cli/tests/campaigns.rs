//! `fuzz`, `corpus`, `coverage` and a hanging `verify`, in throw-away clones. These build for minutes:
//! `cargo test --release --test campaigns -- --ignored --test-threads 1`.

mod support;

use support::clone::BUILDS;
use support::{Ran, Sandbox};

fn run(clone: &Sandbox, line: &str) -> Ran {
    let ran = Ran::from(clone.command(line).env("CARGO_TARGET_DIR", BUILDS).output().unwrap());
    println!("{}", ran.stdout);
    ran
}

/// Makes the bricks solver do something on boards whose last cell is 7 and that are over two wide.
fn plant(clone: &Sandbox, deed: &str) {
    clone.plant(
        "bricks",
        &format!("if case.width() > 2 && case.cells().last() == Some(&7) {{ {deed} }}"),
    );
}

fn assert_shrunk(clone: &Sandbox, kind: &str) {
    let finding = &clone.findings()[0];
    assert_eq!([&finding["kind"], &finding["input"]], [kind, "1\n1 3 2\n0 0 0\n0 0 7\n"]);
    assert_eq!(finding["minimal"], true);
}

#[test]
#[ignore = "slow; needs cargo-fuzz"]
fn a_fault_in_the_core_is_one_small_fuzz_finding() {
    let clone = Sandbox::clone_with_core_of("known");
    clone.edit(
        "core/src/bricks/position.rs",
        "(powers >> 1 | powers >> 2 | powers >> 3)",
        "(powers >> 1 | powers >> 3)",
    );
    run(&clone, "fuzz bricks_answers --time 20s")
        .gives(1, &["1 finding", "with uncommitted changes"]);
    let finding = &clone.findings()[0];
    assert!(
        finding["minimal"] == true && finding["input"].as_str().unwrap().starts_with("1\n1 2 2\n"),
        "{finding}"
    );
}

#[test]
#[ignore = "slow; needs cargo-fuzz"]
fn a_stack_overflow_is_a_finding_with_its_board() {
    let clone = Sandbox::clone_of_checkout();
    plant(
        &clone,
        "fn down(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(down(n + 1)) + 1 } } std::hint::black_box(down(1));",
    );
    run(&clone, "fuzz bricks_answers --time 60s").gives(1, &["stack overflow"]);
    assert_shrunk(&clone, "crash");
}

#[test]
#[ignore = "slow"]
fn a_hang_in_verify_is_shrunk() {
    let clone = Sandbox::clone_of_checkout();
    plant(&clone, "loop { std::thread::park() }");
    clone
        .shell("cargo run --release -- verify")
        .gives(1, &["does not finish", "The run ended there"]);
    assert_shrunk(&clone, "hang");
}

#[test]
#[ignore = "slow; needs cargo-fuzz"]
fn the_readers_crash_is_minimized_though_the_path_has_a_space() {
    let clone = Sandbox::clone_with_core_of("known");
    let line = "read_text(&to_ascii_compatible(input), &mut visit)";
    clone.edit(
        "core/src/text/reader.rs",
        line,
        &format!("assert!(!input.contains(&b'-')); {line}"),
    );
    let mut fuzz = clone.command("fuzz reader --time 10s");
    fuzz.env("CARGO_TARGET_DIR", format!("{BUILDS} too")).env("TMPDIR", clone.path(""));
    Ran::from(fuzz.output().unwrap()).gives(1, &[]);
    assert_eq!(clone.findings()[0]["input"], "-");
}

#[test]
#[ignore = "slow; needs cargo-fuzz"]
fn two_runs_merge_into_one_report_and_one_smaller_corpus() {
    let clone = Sandbox::clone_of_checkout();
    for name in ["a", "b"] {
        run(&clone, &format!("fuzz bricks_answers --time 4s --corpus corpus-{name} --out {name}"))
            .gives(0, &[]);
    }
    run(&clone, "report a b")
        .gives(0, &["bricks_answers in a", "bricks_answers in b", "2 runs merged"]);
    let table = run(&clone, "corpus corpus-a corpus-b").gives(0, &[]).stdout.replace(',', "");
    let counts: Vec<u64> = table.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(counts[1] < counts[0] && counts[3] >= counts[2] && counts[2] > 1000, "{table}");
    assert!(clone.path("fuzz/corpus/bricks_answers/regression-0").exists());
}

#[test]
#[ignore = "slow; needs LLVM's tools"]
fn coverage_lists_a_line_that_never_runs() {
    let clone = Sandbox::clone_of_checkout();
    plant(&clone, "if case.shots() > 4 {\nstd::hint::black_box(\"out of reach\");\n}");
    let listing = run(&clone, "coverage").gives(0, &["Never ran:"]).stdout;
    // The terminal shows only the first few lines.
    assert!(clone.read("banrye-out/report.html").contains("out of reach"));
    let search = listing.lines().find(|row| row.contains("core/src/bricks/search.rs "));
    assert!(search.unwrap().ends_with(" 0"), "{listing}");
}
