//! Prints this build's CPU time as a share of another commit's: `BANRYE_BASE`, or else `main`.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use banrye_core::text;
use banrye_harness::{Puzzle, Role};
use banrye_puzzles::{Bricks, Pinball};
use banrye_report::Report;
use support::{BANRYE, generated, medians, run, solve};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/against-base");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const ROUNDS: usize = 21;
/// The copies of a worst case in its input.
const COPIES: usize = 500;

fn main() {
    let base = std::env::var("BANRYE_BASE").unwrap_or("main".into());
    let old = build(&base);
    // This build's `slowest` searches the core of whichever checkout it runs in.
    let hybrid = unpack("hybrid", "HEAD", &base);
    println!("| Work | {base}, µs a case | This build | Share |\n|---|--:|--:|--:|");
    verify(&old);
    compare::<Bricks>(&old, &hybrid, 10_000);
    compare::<Pinball>(&old, &hybrid, 1000);
}

/// A checkout with one commit's harness and another's core.
fn unpack(name: &str, harness: &str, core: &str) -> PathBuf {
    let script = r#"set -e; rm -rf "$0"; mkdir -p "$0"
        git archive "$1" . ':!core' | tar -xmC "$0"; git archive "$2" core | tar -xmC "$0"
        cd "$0"; git init --quiet; git add --all"#;
    let folder = Path::new(FOLDER).join(name);
    run(Command::new("sh")
        .args(["-c", script])
        .arg(&folder)
        .args([harness, core])
        .current_dir(ROOT));
    folder
}

fn build(commit: &str) -> PathBuf {
    let arguments = ["build", "--quiet", "--release", "--target-dir", "../target"];
    run(Command::new("cargo").args(arguments).current_dir(unpack("old", commit, commit)));
    Path::new(FOLDER).join("target/release/banrye")
}

fn row(work: &str, [old, new]: [f64; 2], cases: [usize; 2]) {
    let [old, new] = [1e6 * old / cases[0] as f64, 1e6 * new / cases[1] as f64];
    println!("| {work} | {old:.1} | {new:.1} | {:.2} |", new / old);
}

fn verify(old: &Path) {
    let folders = ["old-out", "new-out"].map(|name| Path::new(FOLDER).join(name));
    let [mut old, mut new] =
        [(old, &folders[0]), (BANRYE.as_ref(), &folders[1])].map(|(binary, out)| {
            let mut verify = Command::new(binary);
            verify.args(["verify", "--out"]).arg(out).stderr(Stdio::null());
            verify
        });
    let nothing = tempfile::NamedTempFile::new().expect("a temporary file");
    let times = medians(3, [(&mut old, nothing.path()), (&mut new, nothing.path())]);
    let answers = folders.map(|out| {
        let report = Report::load(&out).expect("verify wrote it");
        report.puzzles.values().map(|tally| tally.full_size() as usize).sum()
    });
    row("`verify`, for each full-size answer", times, answers);
}

fn compare<P: Puzzle>(old: &Path, hybrid: &Path, cases: usize) {
    let engines: Vec<_> = P::engines().into_iter().filter(|it| it.role == Role::Core).collect();
    let time = |engine: &str, inputs: [&Path; 2]| {
        let [mut old, mut new] = [old, BANRYE.as_ref()].map(|it| solve(it, P::NAME, engine));
        medians(ROUNDS, [(&mut old, inputs[0]), (&mut new, inputs[1])])
    };
    let searches = [(hybrid, "old-worst"), (ROOT.as_ref(), "new-worst")].map(|(checkout, name)| {
        let (out, mut slowest) = (Path::new(FOLDER).join(name), Command::new(BANRYE));
        run(slowest
            .current_dir(checkout)
            .args(["slowest", P::NAME, "--out"])
            .arg(&out)
            .stdout(Stdio::null())
            .stderr(Stdio::null()));
        out
    });
    for engine in engines.iter().rev().map(|engine| engine.name) {
        for workload in P::WORKLOADS {
            let input = generated(FOLDER.as_ref(), P::NAME, workload.name, cases);
            row(&format!("{}, {engine}", workload.name), time(engine, [&input; 2]), [cases; 2]);
        }
        // A search may be unlucky, so each version meets what both have found.
        let [ours, theirs] = searches.each_ref().map(|out| {
            let found = fs::read(out.join(format!("slowest-{}-{engine}.txt", P::NAME)));
            let case: P::Case =
                text::read(&found.expect("it was saved")).expect("an input").remove(0);
            fs::write(out.join("copies"), text::write(&vec![case; COPIES])).expect("room for it");
            time(engine, [&out.join("copies"); 2])
        });
        let worst = [0, 1].map(|side| ours[side].max(theirs[side]));
        row(&format!("Worst case of {}, {engine}", P::NAME), worst, [COPIES; 2]);
    }
}
