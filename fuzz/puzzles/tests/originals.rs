//! Tests against other people's work, which this repository does not hold. `BANRYE_SHARED` names a
//! folder with the blog's C++ in `blog/`, and inputs with answers in `samples/` and `faults/`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use banrye_core::text;
use banrye_harness::{Puzzle, Rules, Scale, shape};
use banrye_puzzles::{Bricks, Pinball};
use banrye_reference::Grid;
use banrye_report::judge_output;
use banrye_search::Dice;
use rayon::prelude::*;

fn shared() -> PathBuf {
    std::env::var_os("BANRYE_SHARED").expect("set BANRYE_SHARED to the folder of originals").into()
}

/// Runs the original on each case in a process of its own. Returns every line that faulted.
fn compare<P: Puzzle>(source: &str, port: &str, cases: &[P::Case]) -> BTreeSet<u32> {
    let scratch = tempfile::tempdir().unwrap();
    let binary = scratch.path().join("original");
    let mut compile = Command::new("g++");
    compile
        .args(["-O0", "-w", "-fsanitize=bounds-strict", "-o"])
        .arg(&binary)
        .arg(shared().join("blog").join(source));
    assert!(compile.status().unwrap().success());

    let port = P::engines().into_iter().find(|engine| engine.name == port).unwrap();
    let faulting_lines = |case: &P::Case| {
        let (folder, input) =
            (tempfile::tempdir_in(&scratch).unwrap(), text::write(std::slice::from_ref(case)));
        let path = folder.path().join("input.txt");
        fs::write(&path, &input).unwrap();
        let run = Command::new(&binary)
            .current_dir(&folder)
            .stdin(File::open(path).unwrap())
            .output()
            .unwrap();
        let stderr = String::from_utf8(run.stderr).unwrap();
        let reports = stderr.lines().filter(|line| line.contains("runtime error"));
        let lines: BTreeSet<u32> = reports
            .map(|line| {
                line.split(".cpp:").nth(1).unwrap().split(':').next().unwrap().parse().unwrap()
            })
            .collect();

        let solved = port.start().solve(case);
        assert_eq!(
            String::from_utf8(run.stdout).unwrap(),
            judge_output(&[solved.answer]),
            "{input}"
        );
        assert_eq!(lines, solved.strays.iter().map(|stray| stray.line).collect(), "{input}");
        lines
    };
    cases.par_iter().flat_map(faulting_lines).collect()
}

fn cases<P: Puzzle>() -> Vec<P::Case> {
    let case = |number| {
        let dice = &mut Dice::seeded(1, number);
        let scale = if number % 100 == 0 { Scale::Heavy } else { Scale::cheap(dice) };
        shape::mixed::<P>(dice, scale)
    };
    (0..1200).map(case).collect()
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
    assert_eq!(
        compare::<Bricks>("bricks-recursive.cpp", "blog-recursive", &boards),
        [132, 185].into()
    );
    assert_eq!(compare::<Bricks>("bricks-dfs.cpp", "blog-dfs", &boards), [33, 104].into());
    assert_eq!(compare::<Bricks>("bricks-bfs.cpp", "blog-bfs", &boards), [59, 74, 104, 155].into());
}

#[test]
#[ignore = "needs BANRYE_SHARED"]
fn the_pinball_port_gives_the_originals_answers() {
    assert_eq!(compare::<Pinball>("pinball.cpp", "blog-loop", &cases::<Pinball>()), [].into());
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
