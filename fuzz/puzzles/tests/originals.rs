//! The ports against the blog's own programs, which this repository does not hold.
//!
//! `recorded/` has cases of our making, and what each compiled program printed on them. The ignored
//! tests run the programs again: `BANRYE_SHARED` names a folder with the blog's C++ in `blog/`, and
//! inputs with answers in `samples/` and `faults/`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_core::text;
use banrye_harness::{Oracles, Puzzle, Rules, Scale, shape};
use banrye_puzzles::{Bricks, Pinball};
use banrye_reference::Grid;
use banrye_report::judge_output;
use banrye_search::Dice;
use rayon::prelude::*;

fn shared() -> PathBuf {
    std::env::var_os("BANRYE_SHARED").expect("set BANRYE_SHARED to the folder of originals").into()
}

fn recorded(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/recorded/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn recorded_cases<P: Puzzle>() -> Vec<P::Case> {
    text::read(recorded(P::NAME).as_bytes()).unwrap()
}

/// One case's output, and then the lines of the source that went out of bounds.
fn row(output: &str, lines: BTreeSet<u32>) -> String {
    format!("{} {lines:?}", output.trim_end())
}

fn rows_of_port<P: Puzzle>(port: &str, cases: &[P::Case]) -> Vec<String> {
    let port = P::engines().into_iter().find(|engine| engine.name == port).unwrap();
    let solve = |case| {
        let solved = port.start().solve(case);
        row(&judge_output(&[solved.answer]), solved.strays.iter().map(|it| it.line).collect())
    };
    cases.par_iter().map(solve).collect()
}

/// Each case has a process of its own.
fn rows_of_original<P: Puzzle>(source: &str, cases: &[P::Case]) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    let binary = scratch.path().join("original");
    let mut compile = Command::new("g++");
    compile.args(["-O0", "-w", "-fsanitize=bounds-strict", "-o"]).arg(&binary);
    assert!(compile.arg(shared().join("blog").join(source)).status().unwrap().success());
    let solve = |case: &P::Case| {
        let folder = tempfile::tempdir_in(&scratch).unwrap();
        let path = folder.path().join("input.txt");
        fs::write(&path, text::write(std::slice::from_ref(case))).unwrap();
        let mut original = Command::new(&binary);
        let run = original.current_dir(&folder).stdin(File::open(path).unwrap()).output().unwrap();
        let [stdout, stderr] = [run.stdout, run.stderr].map(|it| String::from_utf8(it).unwrap());
        let reports = stderr.lines().filter(|line| line.contains("runtime error"));
        let line = |report: &str| report.split(".cpp:").nth(1)?.split(':').next()?.parse().ok();
        row(&stdout, reports.map(|report| line(report).unwrap()).collect())
    };
    cases.par_iter().map(solve).collect()
}

#[track_caller]
fn assert_same<P: Puzzle>(port: &str, cases: &[P::Case], originals: &[String]) {
    assert_eq!(cases.len(), originals.len());
    for ((ours, theirs), case) in rows_of_port::<P>(port, cases).iter().zip(originals).zip(cases) {
        assert_eq!(ours, theirs, "{port} on\n{}", text::write_case(case));
    }
}

#[test]
fn each_port_gives_what_its_original_printed() {
    let rows = |port: &str| recorded(port).lines().map(String::from).collect::<Vec<_>>();
    for port in ["blog-recursive", "blog-dfs", "blog-bfs"] {
        assert_same::<Bricks>(port, &recorded_cases::<Bricks>(), &rows(port));
    }
    assert_same::<Pinball>("blog-loop", &recorded_cases::<Pinball>(), &rows("blog-loop"));
    for defect in Bricks::DEFECTS {
        let is_met = |row: &String| {
            row.split_once('{')
                .unwrap()
                .1
                .split([',', ' ', '}'])
                .any(|line| line == defect.line.to_string())
        };
        assert!(
            defect.engines.iter().all(|port| rows(port).iter().any(is_met)),
            "{}",
            defect.name()
        );
    }
}

/// The original must still print what is recorded, and agree with its port on further cases.
fn compare<P: Puzzle>(source: &str, port: &str, further: &[P::Case]) {
    let rows = rows_of_original::<P>(source, &recorded_cases::<P>());
    let printed = Path::new(env!("CARGO_TARGET_TMPDIR")).join(port).with_extension("txt");
    fs::write(&printed, rows.join("\n") + "\n").unwrap();
    assert!(recorded(port).lines().eq(&rows), "the record differs from {}", printed.display());
    assert_same::<P>(port, further, &rows_of_original::<P>(source, further));
}

fn cases<P: Puzzle>() -> Vec<P::Case> {
    let case = |number| {
        let dice = &mut Dice::seeded(1, number);
        let scale = if number % 100 == 0 { Scale::Heavy } else { Scale::cheap(dice) };
        shape::mixed::<P>(dice, scale)
    };
    (0..900).map(case).collect()
}

#[test]
#[ignore = "needs BANRYE_SHARED"]
fn the_bricks_ports_give_the_originals_answers_and_faulting_lines() {
    let mut boards = cases::<Bricks>();
    for board in boards.iter_mut().step_by(3) {
        let grid = Bricks::grid(board);
        let tall = Grid::from_fn(15, grid.width(), |(row, column)| {
            grid.get((row + grid.height() - 15, column)).unwrap_or(0)
        });
        *board = Bricks::with_grid(board, &tall).unwrap();
    }
    for program in ["recursive", "dfs", "bfs"] {
        compare::<Bricks>(&format!("bricks-{program}.cpp"), &format!("blog-{program}"), &boards);
    }
}

#[test]
#[ignore = "needs BANRYE_SHARED"]
fn the_pinball_port_gives_the_originals_answers() {
    compare::<Pinball>("pinball.cpp", "blog-loop", &cases::<Pinball>());
}

fn check_answers<P: Puzzle>(answers: &Path) {
    let cases: Vec<P::Case> =
        text::read(&fs::read(answers.with_extension("txt")).unwrap()).unwrap();
    for engine in P::engines().into_iter().chain([P::core()]) {
        let mut solver = engine.start();
        let output =
            judge_output(&cases.iter().map(|case| solver.solve(case).answer).collect::<Vec<_>>());
        assert_eq!(
            output.trim(),
            fs::read_to_string(answers).unwrap().trim(),
            "{} on {answers:?}",
            engine.name
        );
    }
}

#[test]
#[ignore = "needs BANRYE_SHARED"]
fn every_engine_gives_the_recorded_answers() {
    let files = ["samples", "faults"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(shared().join(folder)).unwrap());
    let answers: Vec<PathBuf> = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "ans")
        .collect();
    assert!(answers.len() >= 2);
    for path in answers {
        let is_bricks = path.file_name().unwrap().to_str().unwrap().starts_with("bricks");
        if is_bricks { check_answers::<Bricks>(&path) } else { check_answers::<Pinball>(&path) }
    }
}
