//! Prints the table in `docs/figures.md`: the CPU time per case of `banrye solve` and of the
//! blog's C++ at `-O2`, each as a whole process that reads standard input. banrye is timed
//! on thousands of cases, and on the blog's own few, where starting up is most of its time.
//!
//! `BANRYE_SHARED` names a folder with the blog's programs in `blog/`. Without it, the ports stand in.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use banrye_harness::{Bricks, Pinball, Puzzle};
use wait4::Wait4;

const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");
const ROUNDS: usize = 7;

fn main() {
    println!(
        "| Workload | Blog, µs a case | banrye, µs a case | Speed-up | On the blog's own file |\n|---|--:|--:|--:|--:|"
    );
    compare::<Bricks>("bricks-recursive.cpp", "blog-recursive", 10_000);
    compare::<Pinball>("pinball.cpp", "blog-loop", 1000);
}

fn compare<P: Puzzle>(original: &str, port: &str, our_cases: usize) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let solve = |engine: &str| {
        let mut banrye = Command::new(BANRYE);
        banrye.args(["solve", P::NAME, "--engine", engine]);
        banrye
    };
    let (mut blog, mut ours, mut ours_again) = (solve(port), solve("core"), solve("core"));
    if let Some(shared) = std::env::var_os("BANRYE_SHARED") {
        let binary = scratch.path().join("blog");
        run(Command::new("g++")
            .args(["-O2", "-w", "-o"])
            .arg(&binary)
            .arg(Path::new(&shared).join("blog").join(original)));
        blog = Command::new(binary);
    } else {
        eprintln!("BANRYE_SHARED is not set, so the blog's side is the port {port}.");
    }

    for workload in P::WORKLOADS {
        let blog_cases = if workload.name.ends_with("snake") { 3 } else { 50 };
        let mut sides =
            [(&mut blog, blog_cases), (&mut ours, our_cases), (&mut ours_again, blog_cases)].map(
                |(command, cases)| {
                    let input = scratch.path().join(cases.to_string());
                    let arguments =
                        ["gen", P::NAME, "--shape", workload.name, "--cases", &cases.to_string()];
                    run(Command::new(BANRYE)
                        .args(arguments)
                        .stdout(File::create(&input).expect("a new file")));
                    (command, cases, input, Vec::new())
                },
            );
        for _ in 0..ROUNDS {
            for (command, cases, input, times) in &mut sides {
                let seconds = run(command
                    .stdin(File::open(input).expect("just written"))
                    .stdout(Stdio::null()));
                times.push(1e6 * seconds / *cases as f64);
            }
        }
        let [blog, ours, on_few] = sides.map(|(.., mut times)| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!(
            "| {} | {blog:.0} | {ours:.1} | {:.0}× | {:.0}× |",
            workload.name,
            blog / ours,
            blog / on_few
        );
    }
}

/// The CPU seconds that the command takes.
fn run(command: &mut Command) -> f64 {
    let usage = command.spawn().and_then(|mut child| child.wait4()).expect("the command starts");
    assert!(usage.status.success(), "{command:?} failed");
    (usage.rusage.utime + usage.rusage.stime).as_secs_f64()
}
